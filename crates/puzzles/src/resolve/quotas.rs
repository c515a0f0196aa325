//! Quotas: bounds on how many cells of a row, a column or a region are covered. Each is short for a
//! rule with a `count`, and becomes the same constraint.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::constraint::{Constraint, Selection};
use crate::puzzle::Puzzle;
use crate::regions::{QuotaGroup, Quotas};
use crate::rule::Form;

impl Puzzle {
    /// The quotas of each kind in turn, and last those on all kinds together.
    pub(crate) fn all_quotas(&self) -> impl Iterator<Item = &Quotas> {
        self.stocks.iter().map(|stock| &stock.traits.quotas).chain([&self.quotas])
    }

    /// The constraints of each of [`all_quotas`](Self::all_quotas).
    pub(crate) fn quota_constraints(&self) -> impl Iterator<Item = Vec<Constraint>> {
        let kinds = (0..self.stocks.len()).map(Some).chain([None]);
        self.all_quotas().zip(kinds).map(|(quotas, kind)| self.of_quotas(quotas, kind))
    }

    /// A constraint for each quota that rules anything out. The cells of one `kind` count, or else all.
    fn of_quotas(&self, quotas: &Quotas, kind: Option<usize>) -> Vec<Constraint> {
        let (board, of) = (&self.board, Arc::new(Selection::covered_by(kind)));
        let mut members = BTreeMap::from_iter(quotas.keys().map(|&group| (group, Vec::new())));
        for cell in board.free_cells().take_while(|_| !quotas.is_empty()) {
            let region = self.region(cell).map(QuotaGroup::Region);
            for group in QuotaGroup::lines_through(board, cell).into_iter().chain(region) {
                members.entry(group).and_modify(|cells| cells.push(cell));
            }
        }
        let owner = kind.map_or("", |kind| &self.stocks[kind].name);
        let constraints = members.into_iter().map(|(group, cells)| {
            let (form, id) = match group {
                QuotaGroup::Row(row) => (Form::Row, format!("row{}", row + 1)),
                QuotaGroup::Column(column) => (Form::Column, format!("column{}", column + 1)),
                QuotaGroup::Region(at) => {
                    (Form::Region, format!("region({})", self.regions.names[at]))
                }
            };
            let (id, name) = (format!("{owner}@{id}"), group.name(board, &self.regions));
            let count = Constraint::counting(cells, of.clone(), quotas[&group].clone());
            Constraint { id, name, form, is_quota: true, ..count }
        });
        constraints.filter(|of| !of.conditions[0].is_trivial(of.cells.len())).collect()
    }
}
