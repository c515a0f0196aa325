//! Quotas: bounds on how many cells of a row, a column or a region are covered. Each is short for a
//! rule with a `count`, and becomes the same constraint.

use std::collections::BTreeMap;
use std::sync::Arc;

use dlx_grid::Cell;

use super::{Constraint, Selection};
use crate::kind::{Group, Quotas};
use crate::rule::Form;
use crate::{Condition, Puzzle};

impl Puzzle {
    pub(in crate::puzzle) fn groups(&self, cell: Cell) -> impl Iterator<Item = Group> + use<> {
        [self.row_of(cell), self.column_of(cell)]
            .into_iter()
            .chain(self.region(cell).map(Group::Region))
    }

    /// The free cells of each group whose quota rules anything out, in reading order.
    pub(in crate::puzzle) fn members(&self, quotas: &Quotas) -> BTreeMap<Group, Vec<Cell>> {
        let mut members: BTreeMap<_, _> = quotas.keys().map(|&group| (group, vec![])).collect();
        for cell in self.board.free_cells().take_while(|_| !quotas.is_empty()) {
            for group in self.groups(cell) {
                members.entry(group).and_modify(|cells| cells.push(cell));
            }
        }
        members
            .retain(|group, cells| quotas[group].0 > 0 || (quotas[group].1 as usize) < cells.len());
        members
    }

    /// The quotas on one kind, or on all kinds together.
    pub(in crate::puzzle) fn quotas_on(&self, kind: Option<usize>) -> &Quotas {
        kind.map_or(&self.quotas, |kind| &self.stocks[kind].rules.quotas)
    }

    /// The name of the item that counts a group's cells of one kind, or of all together.
    pub(in crate::puzzle) fn quota_item(&self, kind: Option<usize>, group: Group) -> String {
        let name = kind.map_or("", |kind| &self.stocks[kind].name);
        match group {
            Group::Row(row) => format!("{name}@row{}", row + 1),
            Group::Column(column) => format!("{name}@column{}", column + 1),
            Group::Region(region) => format!("{name}@region({})", self.region_names[region]),
        }
    }

    /// The quotas as a rule would state them.
    pub(crate) fn quota_constraints(&self) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        for kind in (0..self.stocks.len()).map(Some).chain([None]) {
            let (quotas, of) = (self.quotas_on(kind), Arc::new(Selection::covered_by(kind)));
            for (group, cells) in self.members(quotas) {
                let (id, name) = (self.quota_item(kind, group), self.group_name(group));
                let form = match group {
                    Group::Row(_) => Form::Row,
                    Group::Column(_) => Form::Column,
                    Group::Region(_) => Form::Region,
                };
                let conditions = vec![Condition::Count(quotas[&group].0..=quotas[&group].1).into()];
                constraints.push(Constraint {
                    id,
                    name,
                    form,
                    cells,
                    is_loop: false,
                    is_quota: true,
                    of: of.clone(),
                    conditions,
                });
            }
        }
        constraints
    }
}
