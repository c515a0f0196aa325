//! Bounds on how many cells of a row, a column or a region are covered.
//!
//! An option covers an item only once, but a shape may cover several cells of a row. So where
//! shapes are counted, each cell gets one more option, "not covered", and the quota bounds those.

use std::collections::BTreeMap;

use dlx::ItemId;
use dlx_chessboard::Cell;

use super::Puzzle;
use super::model::Model;
use crate::Error;
use crate::kind::Bounds;

/// Rows and columns are numbered through all the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Row(usize),
    Column(usize),
    Region(usize),
}

/// Shared by the kinds of a set.
pub(crate) type Quotas = std::sync::Arc<BTreeMap<Group, Bounds>>;

impl Puzzle {
    fn groups(&self, cell: Cell) -> impl Iterator<Item = Group> + use<> {
        let row = Group::Row(cell.layer() * self.board.rows() + cell.row());
        let column = Group::Column(cell.layer() * self.board.columns() + cell.column());
        [row, column].into_iter().chain(self.region(cell).map(Group::Region))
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
}

/// The items of the quotas on one kind, or on all together.
pub(super) struct QuotaItems {
    kind: Option<usize>,
    groups: BTreeMap<Group, ItemId>,
    /// Where shapes are counted: each cell is covered by one of them, or by its "not covered" option.
    decided: Option<BTreeMap<Cell, ItemId>>,
}

impl QuotaItems {
    pub fn declare(puzzle: &Puzzle, kind: Option<usize>, model: &mut Model) -> Result<Self, Error> {
        let (quotas, name, stocks) = match kind.map(|kind| &puzzle.stocks[kind]) {
            Some(stock) => (&stock.rules.quotas, &*stock.name, std::slice::from_ref(stock)),
            None => (&puzzle.quotas, "", &*puzzle.stocks),
        };
        let mut decided = stocks.iter().any(|stock| stock.area > 1).then(BTreeMap::new);
        let mut groups = BTreeMap::new();
        for (group, cells) in puzzle.members(quotas) {
            let ((least, most), size) = (quotas[&group], cells.len() as u32);
            let (bounds, gaps) = match decided {
                _ if least > size => (size + 1..=size + 1, ""),
                Some(_) => (size.saturating_sub(most)..=size - least, "-gaps"),
                None => (least..=most.min(size), ""),
            };
            let place = match group {
                Group::Row(row) => format!("row{}", row + 1),
                Group::Column(column) => format!("column{}", column + 1),
                Group::Region(region) => format!("region({})", puzzle.region_names[region]),
            };
            groups.insert(group, model.primary_between(format!("{name}@{place}{gaps}"), bounds)?);
            if let Some(decided) = &mut decided {
                for cell in cells {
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
