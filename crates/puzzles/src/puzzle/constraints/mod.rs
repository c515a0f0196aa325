//! Constraints: what a rule or a quota asks of one group of cells in one puzzle.

mod groups;
mod quotas;
mod resolve;

use std::collections::BTreeSet;
use std::sync::Arc;

use dlx_grid::Cell;

use super::{Label, Puzzle};
use crate::rule::{Condition, Form};
pub(crate) use resolve::{Fault, suggestion};

/// What lies on a free cell: nothing, or a cell of a piece with its kind and its mark.
pub(crate) type State<'p> = Option<(usize, Option<&'p str>)>;

/// The states of a cell that count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Selection {
    pub empty: bool,
    /// Whether every covered cell counts. `kinds` and `marks` are then empty.
    pub covered: bool,
    pub kinds: BTreeSet<usize>,
    pub marks: BTreeSet<String>,
}

impl Selection {
    /// The cells that one kind covers, or that any does.
    pub fn covered_by(kind: Option<usize>) -> Self {
        Self { covered: kind.is_none(), kinds: kind.into_iter().collect(), ..Self::default() }
    }

    /// The selection with each kind replaced by its image.
    pub fn with_kinds(&self, images: &[usize]) -> Self {
        Self { kinds: self.kinds.iter().map(|&kind| images[kind]).collect(), ..self.clone() }
    }

    /// The kind whose cells count, if no other covered cell does.
    pub fn sole_kind(&self) -> Option<usize> {
        let is_sole = self.kinds.len() == 1 && !self.covered && self.marks.is_empty();
        self.kinds.first().copied().filter(|_| is_sole)
    }

    pub fn has(&self, state: State<'_>) -> bool {
        state.map_or(self.empty, |(kind, mark)| {
            self.covered
                || self.kinds.contains(&kind)
                || mark.is_some_and(|mark| self.marks.contains(mark))
        })
    }

    /// The kind and the label of each piece's cell that counts.
    pub fn counted<'p>(&self, puzzle: &'p Puzzle) -> impl Iterator<Item = (usize, Label<'p>)> {
        let states = puzzle.covered_states().filter(|&state| self.has(Some(state)));
        states.map(|(kind, mark)| (kind, puzzle.stocks[kind].label(mark)))
    }

    /// The singular and the plural for a cell that counts.
    fn nouns(&self, puzzle: &Puzzle) -> [String; 2] {
        let kinds = self.kinds.iter().map(|&kind| &*puzzle.stocks[kind].name);
        let names: BTreeSet<_> = kinds.chain(self.marks.iter().map(|mark| &**mark)).collect();
        let names = Vec::from_iter(names).join(" or ");
        ["cell", "cells"].map(|noun| match (self.covered, self.empty) {
            (true, true) => noun.into(),
            (true, false) => format!("covered {noun}"),
            (false, true) if names.is_empty() => format!("empty {noun}"),
            (false, true) => format!("{noun} of {names} or no piece"),
            (false, false) => format!("{noun} of {names}"),
        })
    }
}

/// The conditions on one group of cells.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    /// Tells the constraint from all others, in the names of its items.
    pub id: String,
    /// The group in the author's words.
    pub name: String,
    pub form: Form,
    /// The cells of the group in order, some of which may be blocked.
    pub cells: Vec<Cell>,
    /// Whether the last cell adjoins the first, for runs.
    pub is_loop: bool,
    /// Whether a quota states it, which has just one condition, a count.
    pub is_quota: bool,
    pub of: Arc<Selection>,
    pub conditions: Vec<Arc<Condition>>,
}

impl Constraint {
    pub fn free_cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        self.cells.iter().copied().filter(|&cell| puzzle.board.is_free(cell)).collect()
    }

    /// The name of the item that states a condition. Its other items add a part in brackets.
    pub fn item(&self, condition: &Condition) -> String {
        if self.is_quota { self.id.clone() } else { format!("{}.{}", self.id, condition.key()) }
    }

    pub fn describe(&self, condition: &Condition, puzzle: &Puzzle) -> String {
        let [singular, plural] = self.of.nouns(puzzle);
        let among = (*self.of != Selection::covered_by(None)).then_some(&*plural);
        condition.describe(&self.name, [&singular, &plural], among)
    }
}
