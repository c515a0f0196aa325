//! Constraints: what a rule or a quota asks of one group of cells in one puzzle.

mod selection;

use std::sync::Arc;

use dlx_grid::{Board, Cell};

use crate::counts::Counts;
use crate::rule::{Arrow, Condition, Form, Reach};
use crate::stock::Stock;
pub(crate) use selection::{Selection, State, covered_states};

/// The name under which links count.
pub(crate) const LINK_NAME: &str = "link";

/// The clue that stands in a picture, but says nothing.
pub(crate) const UNKNOWN_CLUE: &str = "?";

/// The conditions on one group of cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constraint {
    /// The start of the names of the constraint's items, which no other constraint has.
    pub id: String,
    /// The group in the author's words.
    pub name: String,
    /// The key under which a table of values finds the group.
    pub label: Option<String>,
    pub form: Form,
    /// The cells of the group in order, some of which may be blocked.
    pub cells: Vec<Cell>,
    /// Whether the last cell adjoins the first, so that a run may go on there.
    pub is_loop: bool,
    /// Whether a quota states the constraint, whose only condition is then a count.
    pub is_quota: bool,
    pub of: Arc<Selection>,
    pub conditions: Vec<Arc<Condition>>,
    /// The links that count, if the conditions are about links and not about the cells.
    pub links: Option<Vec<u32>>,
    /// The conditions need hold only in a solution that meets all of these.
    pub guards: Vec<Guard>,
    pub sight: Option<Sight>,
    /// If a pattern asks: for each free cell, whether a region ends between it and the one before.
    pub borders: Vec<bool>,
    /// This is `None` once the rule is resolved.
    pub spread: Spread,
}

/// A case that a solution may have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Guard {
    /// The cell is in this selection.
    Cell(Cell, Arc<Selection>),
    Link(u32),
}

/// What a clue sees. A cell of its group counts only if it is seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sight {
    /// The clue's own cell. A clue in the margin has none.
    pub eye: Option<Cell>,
    /// The cells that stop a ride. A clue on such a cell sees nothing.
    pub until: Arc<Selection>,
    /// The cells of each ride, from the clue outwards.
    pub rays: Vec<Vec<Cell>>,
    /// The cells that leaps reach, which nothing hides.
    pub leaps: Vec<Cell>,
}

/// How a group depends on the solution.
#[derive(Clone, Debug, Default)]
pub(crate) enum Spread {
    #[default]
    None,
    /// The group lies around each cell that has its label as a name.
    Pieces(Reach, Option<Arrow>),
    /// The group is its only cell, with that cell's two neighbours on a line.
    Line,
    Areas,
}

impl Constraint {
    /// A constraint without a name, which bounds the number of the cells that count.
    pub fn counting(cells: Vec<Cell>, of: Arc<Selection>, counts: Counts) -> Self {
        Self { cells, of, conditions: vec![Condition::counting(counts).into()], ..Self::default() }
    }

    /// Whether the conditions always hold, and are about all the cells of the group.
    pub fn is_plain(&self) -> bool {
        self.links.is_none() && self.guards.is_empty() && self.sight.is_none()
    }

    pub fn free_cells(&self, board: &Board) -> Vec<Cell> {
        self.cells.iter().copied().filter(|&cell| board.is_free(cell)).collect()
    }

    /// The name of the item that states a condition. The condition's other items add a part in brackets.
    pub fn item(&self, condition: &Condition) -> String {
        if self.is_quota { self.id.clone() } else { format!("{}.{}", self.id, condition.key()) }
    }

    /// The singular and the plural noun for what counts.
    pub fn nouns(&self, stocks: &[Stock]) -> [String; 2] {
        let names = self.of.names(stocks).join(" or ");
        ["", "s"].map(|ending| match (self.of.covered, self.of.empty) {
            _ if self.links.is_some() => format!("link{ending}"),
            (true, true) => format!("cell{ending}"),
            (true, false) => format!("covered cell{ending}"),
            (false, true) if names.is_empty() => format!("empty cell{ending}"),
            (false, true) => format!("cell{ending} of {names} or no piece"),
            (false, false) => format!("cell{ending} of {names}"),
        })
    }

    /// One of the conditions in words.
    pub fn describe(&self, condition: &Condition, stocks: &[Stock]) -> String {
        let [singular, plural] = self.nouns(stocks);
        let among = (*self.of != Selection::covered_by(None)).then_some(&*plural);
        condition.describe(&self.name, [&singular, &plural], among)
    }
}
