//! A board, kinds of pieces and rules. A tiling is the case with no rules but counts.

mod attacks;
mod blocks;
mod colouring;
mod demands;
mod model;
mod most;
mod needs;
mod proofs;
mod quotas;
mod size;
mod stock;
mod symmetry;
mod why;

use std::collections::{BTreeMap, BTreeSet};

use dlx::text::Diagnostic;
use dlx_chessboard::transform::{Point, cell, plus};
use dlx_chessboard::{Board, Cell};

use crate::Error;
pub(crate) use needs::Need;
pub(crate) use quotas::{Group, Quotas};
pub(crate) use stock::{Cost, Rules, Stock, Targets};

/// Pieces to be placed on the free cells of a board, no two on the same cell.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) stocks: Vec<Stock>,
    /// How many copies the kinds with the count `max` have in all, once that is known.
    pub(crate) most_copies: Option<u32>,
    pub(crate) fill: bool,
    /// The cells that do not just follow `fill`.
    pub(crate) needs: BTreeMap<Cell, Need>,
    /// The cells that are exempt from `fill`, which `needs` no longer shows once they have a given.
    pub(crate) optional: BTreeSet<Cell>,
    /// For each cell in reading order, its region; empty if there are no regions.
    pub(crate) region_of: Vec<Option<u32>>,
    pub(crate) region_names: Vec<String>,
    /// On the pieces of all kinds together.
    pub(crate) quotas: Quotas,
    pub(crate) dominate: bool,
    /// The cells that are exempt from `dominate`. Only the search for a reason has any.
    undominated: BTreeSet<Cell>,
    pub(crate) walls: bool,
    pub(crate) torus: bool,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// One piece in one place. Its [`Puzzle`] knows its name and its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    kind: u16,
    orientation: u8,
    corner: Point,
}

impl Placed {
    /// The number of its kind, from 0 in the order in which they were added.
    pub fn kind(self) -> usize {
        self.kind.into()
    }
}

impl Puzzle {
    /// A puzzle without pieces, in which cells may stay empty.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            stocks: Vec::new(),
            most_copies: None,
            fill: false,
            needs: BTreeMap::new(),
            optional: BTreeSet::new(),
            region_of: Vec::new(),
            region_names: Vec::new(),
            quotas: Quotas::default(),
            dominate: false,
            undominated: BTreeSet::new(),
            walls: false,
            torus: false,
            warnings: Vec::new(),
        }
    }

    /// Whether every free cell must be covered, as in a tiling.
    pub fn fill(self, fill: bool) -> Self {
        Self { fill, ..self }
    }

    /// Takes a cell off the board.
    ///
    /// # Errors
    ///
    /// If it is outside the board.
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        Ok(self.board.block(cell)?)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of the cell's region, from 0 in reading order, if it is in one.
    pub fn region(&self, cell: Cell) -> Option<usize> {
        let index = self.board.contains(cell).then(|| self.index(cell))?;
        Some((*self.region_of.get(index)?)? as usize)
    }

    /// The cells that a piece of this puzzle covers.
    ///
    /// # Panics
    ///
    /// It may, if the piece is from another puzzle.
    pub fn cells(&self, piece: Placed) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let shape = &self.stocks[piece.kind()].orientations[usize::from(piece.orientation)];
        shape.points().iter().map(move |&point| cell(plus(point, piece.corner)))
    }

    /// Whether any kind has a cost.
    pub fn has_costs(&self) -> bool {
        self.stocks.iter().any(|stock| stock.rules.cost.is_some())
    }

    /// What a piece of this puzzle costs where it stands.
    ///
    /// # Panics
    ///
    /// It may, if the piece is from another puzzle.
    pub fn cost(&self, piece: Placed) -> u64 {
        match &self.stocks[piece.kind()].rules.cost {
            None => 0,
            Some(Cost::Each(cost)) => *cost,
            Some(Cost::ByCell(costs)) => {
                self.cells(piece).map(|cell| costs[self.index(cell)]).sum()
            }
        }
    }

    pub(crate) fn sides(&self) -> [usize; 3] {
        [self.board.rows(), self.board.columns(), self.board.layers()]
    }

    /// The place of a cell of the board in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.layer() * self.board.rows() + cell.row()) * self.board.columns() + cell.column()
    }

    /// Every cell, free or blocked, in reading order.
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, columns, layers] = self.sides();
        (0..rows * columns * layers).map(move |index| {
            Cell::new(index / columns % rows, index % columns).on_layer(index / columns / rows)
        })
    }
}
