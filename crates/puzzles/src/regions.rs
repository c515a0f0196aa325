//! The rows, columns and regions of a board, which are the groups that quotas can bound.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dlx_grid::{Board, Cell};
use indexmap::IndexSet;

use crate::counts::Counts;

/// Named sets of cells that do not overlap. They are numbered in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    pub names: IndexSet<String>,
    /// The region of each cell in reading order, or nothing while there are no regions.
    pub by_index: Vec<Option<u32>>,
}

impl Regions {
    /// Moves cells of the board into the region with this name.
    pub fn insert(&mut self, board: &Board, name: &str, cells: &[Cell]) {
        let (region, _) = self.names.insert_full(name.into());
        self.by_index.resize(board.cell_count(), None);
        cells.iter().for_each(|&cell| self.by_index[board.index(cell)] = Some(region as u32));
    }

    /// The region of a cell of the board.
    pub fn of(&self, board: &Board, cell: Cell) -> Option<usize> {
        Some((*self.by_index.get(board.index(cell))?)? as usize)
    }

    /// The regions that have a free cell.
    pub fn open(&self, board: &Board) -> BTreeSet<usize> {
        board.free_cells().filter_map(|cell| self.of(board, cell)).collect()
    }

    /// Those of some cells that lie in each region.
    pub fn members(&self, board: &Board, cells: impl Iterator<Item = Cell>) -> Vec<Vec<Cell>> {
        let mut members = vec![Vec::new(); self.names.len()];
        for cell in cells.take_while(|_| !self.names.is_empty()) {
            self.of(board, cell).into_iter().for_each(|region| members[region].push(cell));
        }
        members
    }
}

/// The numbers of covered cells that some groups may have.
pub(crate) type Quotas = Arc<BTreeMap<QuotaGroup, Counts>>;

/// The cells that a quota is about. Rows and columns are numbered through all the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum QuotaGroup {
    Row(usize),
    Column(usize),
    Region(usize),
}

impl QuotaGroup {
    /// The row and the column of a cell. A column of triangles has both triangles of each rhombus,
    /// so that it is connected as a row is.
    pub fn lines_through(board: &Board, cell: Cell) -> [Self; 2] {
        let column = cell.layer() * board.columns() + cell.column();
        let row = cell.layer() * board.rows() + cell.row();
        [Self::Row(row), Self::Column(column / board.layout().kinds())]
    }

    /// The group in words, such as "row 2 of layer 1".
    pub fn name(self, board: &Board, regions: &Regions) -> String {
        let line = |word: &str, number: usize, per_layer: usize| match board.layers() {
            1 => format!("{word} {}", number + 1),
            _ => format!("{word} {} of layer {}", number % per_layer + 1, number / per_layer + 1),
        };
        match self {
            Self::Row(row) => line("row", row, board.rows()),
            Self::Column(column) => line("column", column, board.columns()),
            Self::Region(region) => format!("region {}", regions.names[region]),
        }
    }
}
