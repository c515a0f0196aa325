//! Constraints: what a rule or a quota asks of one group of cells in one puzzle.
//!
//! A rule names its groups and its kinds in words, so it is resolved against the board and the kinds
//! as they are when the constraints are needed. Past this module, quotas and rules look the same.

mod conditions;
mod groups;
mod quotas;
mod selection;

use std::sync::Arc;

use dlx_grid::{Board, Cell};

use crate::bounds::Bounds;
use crate::rule::{Condition, Form};
use crate::stock::Stock;
pub(crate) use conditions::with_conditions;
pub(crate) use groups::Collector;
pub(crate) use quotas::of_quotas;
pub(crate) use selection::{Selection, State, covered_states};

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
}

impl Constraint {
    /// A constraint without a name, which bounds the number of the cells that count.
    pub fn counting(cells: Vec<Cell>, of: Arc<Selection>, (least, most): Bounds) -> Self {
        Self {
            cells,
            of,
            conditions: vec![Condition::Count(least..=most).into()],
            ..Self::default()
        }
    }

    pub fn free_cells(&self, board: &Board) -> Vec<Cell> {
        self.cells.iter().copied().filter(|&cell| board.is_free(cell)).collect()
    }

    /// The name of the item that states a condition. The condition's other items add a part in brackets.
    pub fn item(&self, condition: &Condition) -> String {
        if self.is_quota { self.id.clone() } else { format!("{}.{}", self.id, condition.key()) }
    }

    /// One of the conditions in words.
    pub fn describe(&self, condition: &Condition, stocks: &[Stock]) -> String {
        let names = self.of.names(stocks).join(" or ");
        let [singular, plural] =
            ["cell", "cells"].map(|noun| match (self.of.covered, self.of.empty) {
                (true, true) => noun.into(),
                (true, false) => format!("covered {noun}"),
                (false, true) if names.is_empty() => format!("empty {noun}"),
                (false, true) => format!("{noun} of {names} or no piece"),
                (false, false) => format!("{noun} of {names}"),
            });
        let among = (*self.of != Selection::covered_by(None)).then_some(&*plural);
        condition.describe(&self.name, [&singular, &plural], among)
    }
}
