//! Rules: conditions that hold in groups of cells.

mod clue;
mod condition;
mod groups;
mod pattern;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use clue::Arrow;
pub use clue::{Reach, Site};
pub use condition::{Condition, Operation};
pub use groups::{Form, Groups};
pub use pattern::Pattern;

/// Conditions that hold in each of some groups of cells, as a `[[rule]]` of a puzzle file.
///
/// ```
/// use dlx_puzzles::{Board, Condition, Groups, Kind, Puzzle, Rule};
///
/// // The magic squares of order 3.
/// let mut puzzle = Puzzle::new(Board::new(3, 3)?).fill(true);
/// for number in 1..=9 {
///     puzzle.add(Kind::new("monomino".parse()?).name(number))?;
/// }
/// let lines = [Groups::Rows, Groups::Columns, Groups::Diagonals];
/// puzzle.add_rule(Rule::over(lines).require(Condition::Sum(15..=15)))?;
/// assert_eq!(puzzle.problem()?.count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rule {
    pub(crate) over: Vec<Groups>,
    pub(crate) of: Option<Vec<String>>,
    pub(crate) until: Option<Vec<String>>,
    /// Each condition under its key in a file. No two have the same key.
    pub(crate) conditions: Vec<(&'static str, Assignment)>,
}

/// Which groups have which condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assignment {
    All(Option<Arc<Condition>>),
    InOrder(Vec<Option<Arc<Condition>>>),
    ByLabel(Vec<(String, Option<Arc<Condition>>)>),
}

impl Assignment {
    pub fn conditions(&self) -> impl Iterator<Item = &Arc<Condition>> {
        let all = match self {
            Self::All(condition) => vec![condition],
            Self::InOrder(list) => list.iter().collect(),
            Self::ByLabel(table) => table.iter().map(|(_, condition)| condition).collect(),
        };
        all.into_iter().flatten()
    }
}

impl Rule {
    /// A rule about these groups, in this order, with no condition yet.
    pub fn over(groups: impl IntoIterator<Item = Groups>) -> Self {
        Self { over: groups.into_iter().collect(), of: None, until: None, conditions: Vec::new() }
    }

    /// Which cells count: those that a kind with one of these names covers, or a piece's cell with
    /// one of these marks. `.` stands for an empty cell. By default, every covered cell counts.
    ///
    /// `link` makes links count in place of cells. `clue`, `clue+1` and the like stand for a name that
    /// follows from the label of the group.
    pub fn of(self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { of: Some(names.into_iter().map(|name| name.to_string()).collect()), ..self }
    }

    /// Has each ride from a [clue](Groups::Clues) stop before a cell with one of these names. The cells
    /// that it does not reach do not count, and nor does any if the clue's own cell has such a name.
    pub fn until(self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { until: Some(names.into_iter().map(|name| name.to_string()).collect()), ..self }
    }

    /// Gives every group this condition, in place of any earlier one of the same variant.
    pub fn require(self, condition: Condition) -> Self {
        self.assign(condition.key(), Assignment::All(Some(condition.normalised().into())))
    }

    /// As [`require`](Self::require), with a condition of its own or `None` for each group in turn.
    pub fn require_each(
        mut self,
        conditions: impl IntoIterator<Item = impl Into<Option<Condition>>>,
    ) -> Self {
        let conditions = conditions.into_iter().map(|of| of.into().map(Condition::normalised));
        let conditions: Vec<_> = conditions.map(|of| of.map(Arc::new)).collect();
        for key in BTreeSet::from_iter(conditions.iter().flatten().map(|of| of.key())) {
            let with_key = |of: &Option<Arc<Condition>>| of.clone().filter(|of| of.key() == key);
            self = self.assign(key, Assignment::InOrder(conditions.iter().map(with_key).collect()));
        }
        self
    }

    /// Whether a pattern of the rule asks where regions end.
    pub(crate) fn reads_regions(&self) -> bool {
        self.conditions.iter().flat_map(|(_, of)| of.conditions()).any(|of| of.reads_regions())
    }

    pub(crate) fn assign(mut self, key: &'static str, assignment: Assignment) -> Self {
        self.conditions.retain(|(earlier, _)| *earlier != key);
        self.conditions.push((key, assignment));
        self
    }
}
