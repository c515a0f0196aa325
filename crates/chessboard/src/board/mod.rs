//! Boards, their cells, and the rotations and reflections of both.

pub(crate) mod cell;
#[doc(hidden)]
pub mod transform;

use std::str::FromStr;

use bitvec::vec::BitVec;

use crate::{Cell, Error};

/// The most cells that a board may have: 4096 × 4096.
pub const MAX_CELLS: usize = 1 << 24;

/// A rectangle or a box of cells, each free or blocked.
///
/// ```
/// # use dlx_chessboard::{Board, Cell};
/// let mut board: Board = "6x10".parse()?;
/// board.block(Cell::new(0, 0))?;
/// assert_eq!((board.rows(), board.columns(), board.free_count()), (6, 10, 59));
/// # Ok::<(), dlx_chessboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Rows, columns and layers.
    sides: [usize; 3],
    /// One bit for each cell, in reading order.
    free: BitVec,
}

impl Board {
    /// A flat board with every cell free.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBoard`] or [`Error::BoardTooLarge`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::with_layers(rows, columns, 1)
    }

    /// A box with every cell free. With one layer it is a flat board.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBoard`] or [`Error::BoardTooLarge`].
    pub fn with_layers(rows: usize, columns: usize, layers: usize) -> Result<Self, Error> {
        match rows.saturating_mul(columns).saturating_mul(layers) {
            0 => Err(Error::EmptyBoard),
            cells if cells > MAX_CELLS => Err(Error::BoardTooLarge),
            cells => Ok(Self::from_bits([rows, columns, layers], BitVec::repeat(true, cells))),
        }
    }

    pub(crate) fn from_bits(sides: [usize; 3], free: BitVec) -> Self {
        debug_assert_eq!(sides.iter().product::<usize>(), free.len());
        Self { sides, free }
    }

    /// Blocks a cell, so that no piece stands on it.
    ///
    /// # Errors
    ///
    /// [`Error::OutsideBoard`].
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        if !self.contains(cell) {
            return Err(Error::OutsideBoard(cell));
        }
        let index = self.index(cell);
        self.free.set(index, false);
        Ok(())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.sides[0]
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.sides[1]
    }

    /// The number of layers; 1 for a flat board.
    pub fn layers(&self) -> usize {
        self.sides[2]
    }

    /// The shorter side of a flat board, or the shortest of a box's three.
    pub fn shortest_side(&self) -> usize {
        self.sides[..self.dimensions()].iter().copied().fold(usize::MAX, usize::min)
    }

    /// Whether the cell is on the board, free or blocked.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.axes().iter().zip(self.sides).all(|(&axis, side)| axis < side)
    }

    /// Whether the cell is on the board and not blocked.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.free[self.index(cell)]
    }

    /// The number of free cells.
    pub fn free_count(&self) -> usize {
        self.free.count_ones()
    }

    /// The free cells, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.free_indices().map(|index| self.cell(index))
    }

    pub(crate) fn free_indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.free.iter_ones()
    }

    /// It serves the project's other packages, and is not part of the supported API.
    #[doc(hidden)]
    pub fn blocked_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.free.iter_zeros().map(|index| self.cell(index))
    }

    pub(crate) fn dimensions(&self) -> usize {
        if self.layers() == 1 { 2 } else { 3 }
    }

    pub(crate) fn sides(&self) -> [usize; 3] {
        self.sides
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.free.len()
    }

    /// The cell's place in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.layer() * self.rows() + cell.row()) * self.columns() + cell.column()
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (line, column) = (index / self.columns(), index % self.columns());
        Cell::new(line % self.rows(), column).on_layer(line / self.rows())
    }
}

/// Reads a size: `8`, `6x10` (rows × columns) or `3x4x5` (rows × columns × layers).
///
/// Text of any other form gives [`Error::Syntax`]; [`BoardFormat`](crate::BoardFormat) reads pictures.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match parse_sides(text.split(['x', 'X', '×']).map(str::trim)) {
            Some([rows, columns, layers]) => Self::with_layers(rows, columns, layers),
            None => Err(Error::syntax(text, "a board size such as 8, 6x10 or 3x4x5")),
        }
    }
}

/// One, two or three numbers as rows, columns and layers. A number too large to hold saturates.
pub(crate) fn parse_sides<'t>(parts: impl Iterator<Item = &'t str>) -> Option<[usize; 3]> {
    let side = |part: &str| {
        let is_number = !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| part.parse().unwrap_or(usize::MAX))
    };
    match *parts.take(4).map(side).collect::<Option<Vec<_>>>()? {
        [side] => Some([side, side, 1]),
        [rows, columns] => Some([rows, columns, 1]),
        [rows, columns, layers] => Some([rows, columns, layers]),
        _ => None,
    }
}
