//! Bounds on how many cells of a row, a column or a region are covered.
//!
//! An option covers an item only once, but a shape may cover several cells of a row. So where
//! shapes are counted, each cell gets one more option, "not covered", and the quota bounds those.
//! In a [general](Puzzle::is_general) puzzle, a quota is a constraint instead.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dlx::{ItemId, Limits};
use dlx_grid::Cell;
use dlx_grid::transform::point;

use super::Puzzle;
use super::model::{Model, poll};
use crate::kind::Bounds;
use crate::rule::{Constraint, Form, Selection};
use crate::{Condition, Error};

/// Rows and columns are numbered through all the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Row(usize),
    Column(usize),
    Region(usize),
}

/// Shared by the kinds of a set.
pub(crate) type Quotas = Arc<BTreeMap<Group, Bounds>>;

/// A cell that one kind does not cover, or that no kind does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gap {
    pub kind: Option<usize>,
    pub cell: Cell,
}

impl Puzzle {
    fn groups(&self, cell: Cell) -> impl Iterator<Item = Group> + use<> {
        [self.row_of(cell), self.column_of(cell)]
            .into_iter()
            .chain(self.region(cell).map(Group::Region))
    }

    /// The free cells of each group whose quota rules anything out, in reading order.
    pub(super) fn members(&self, quotas: &Quotas) -> BTreeMap<Group, Vec<Cell>> {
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

    /// The quotas on one kind or on all together, and whether they count shapes and so need gaps.
    fn quotas_on(&self, kind: Option<usize>) -> (&Quotas, bool) {
        match kind.map(|kind| &self.stocks[kind]) {
            Some(stock) => (&stock.rules.quotas, stock.area > 1),
            None => (&self.quotas, self.stocks.iter().any(|stock| stock.area > 1)),
        }
    }

    /// The name of the item that counts a group's cells of one kind, or of all together.
    pub(super) fn quota_item(&self, kind: Option<usize>, group: Group) -> String {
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
            let (quotas, of) = (self.quotas_on(kind).0, Arc::new(Selection::covered_by(kind)));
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
                    of: of.clone(),
                    conditions,
                });
            }
        }
        constraints
    }

    /// What the model's "not covered" options stand for, in the order of those options.
    pub(super) fn gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for kind in (0..self.stocks.len()).map(Some).chain([None]) {
            if let (quotas, true) = self.quotas_on(kind) {
                let cells: BTreeSet<_> = self.members(quotas).into_values().flatten().collect();
                gaps.extend(cells.into_iter().map(|cell| Gap { kind, cell }));
            }
        }
        // The sort is stable, so each cell keeps its gaps in the order of the kinds.
        let rank = self.rank();
        gaps.sort_by_key(|gap| rank(&point(gap.cell)));
        gaps
    }
}

/// The items of the quotas on one kind, or on all together.
pub(super) struct QuotaItems {
    kind: Option<usize>,
    groups: BTreeMap<Group, ItemId>,
    /// Where shapes are counted: each cell is covered by one of them, or by its "not covered" option.
    decided: Option<BTreeMap<Cell, ItemId>>,
}

impl QuotaItems {
    pub fn declare(
        puzzle: &Puzzle,
        kind: Option<usize>,
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (quotas, has_gaps) = puzzle.quotas_on(kind);
        let name = kind.map_or("", |kind| &puzzle.stocks[kind].name);
        let mut decided = has_gaps.then(BTreeMap::new);
        let mut groups = BTreeMap::new();
        for (group, cells) in puzzle.members(quotas) {
            limits.check()?;
            let ((least, most), size) = (quotas[&group], cells.len() as u32);
            let (bounds, gaps) = match decided {
                _ if least > size => (size + 1..=size + 1, ""),
                Some(_) => (size.saturating_sub(most)..=size - least, "-gaps"),
                None => (least..=most.min(size), ""),
            };
            let item = puzzle.quota_item(kind, group) + gaps;
            groups.insert(group, model.primary_between(item, bounds)?);
            if let Some(decided) = &mut decided {
                for cell in cells {
                    poll(decided.len(), limits)?;
                    if let std::collections::btree_map::Entry::Vacant(slot) = decided.entry(cell) {
                        slot.insert(model.primary(format!("{name}@{cell}"))?);
                    }
                }
            }
        }
        Ok(Self { kind, groups, decided })
    }

    pub fn kind(&self) -> Option<usize> {
        self.kind
    }

    fn group_items(&self, puzzle: &Puzzle, cell: Cell) -> impl Iterator<Item = ItemId> {
        puzzle.groups(cell).filter_map(|group| self.groups.get(&group).copied())
    }

    /// What a counted piece covers for one of its cells.
    pub fn covered(&self, puzzle: &Puzzle, cell: Cell) -> impl Iterator<Item = ItemId> {
        let direct = self.decided.is_none().then(|| self.group_items(puzzle, cell));
        self.decided_item(cell).into_iter().chain(direct.into_iter().flatten())
    }

    /// The items of a cell's "not covered" option, if it has one. Its own item comes first.
    pub fn gap(&self, puzzle: &Puzzle, cell: Cell) -> Option<impl Iterator<Item = ItemId>> {
        Some([self.decided_item(cell)?].into_iter().chain(self.group_items(puzzle, cell)))
    }

    fn decided_item(&self, cell: Cell) -> Option<ItemId> {
        self.decided.as_ref()?.get(&cell).copied()
    }
}
