//! Positions on a board.

use std::fmt;

/// The most cells that a board may have: 4096 × 4096.
pub const MAX_CELLS: usize = 1 << 24;

/// A position on a board, counted from 0 at the top left of the first layer.
///
/// As text a cell is `ROW,COL` or `ROW,COL,LAYER`, counted from 1. Cells are ordered as a board
/// is read: by layer, then row, then column.
///
/// ```
/// # use dlx_grid::Cell;
/// assert_eq!("1,3".parse(), Ok(Cell::new(0, 2)));
/// assert_eq!(Cell::new(0, 2).on_layer(1).to_string(), "1,3,2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    layer: usize,
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell of the first layer in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { layer: 0, row, column }
    }

    /// The same row and column on another layer.
    pub const fn on_layer(self, layer: usize) -> Self {
        Self { layer, ..self }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The layer; 0 on a flat board.
    pub const fn layer(self) -> usize {
        self.layer
    }

    /// The row, the column and the layer.
    pub const fn axes(self) -> [usize; 3] {
        [self.row, self.column, self.layer]
    }

    /// The inverse of [`axes`](Self::axes).
    pub const fn from_axes([row, column, layer]: [usize; 3]) -> Self {
        Self { layer, row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row, column, layer] = self.axes().map(|axis| axis as u128 + 1);
        if layer == 1 { write!(f, "{row},{column}") } else { write!(f, "{row},{column},{layer}") }
    }
}

/// The cells of a box with this first corner and these sides, in reading order.
pub fn block(corner: Cell, [rows, columns, layers]: [usize; 3]) -> impl Iterator<Item = Cell> {
    (0..rows * columns * layers).map(move |index| {
        let (row, column) = (index / columns % rows, index % columns);
        Cell::new(corner.row() + row, corner.column() + column)
            .on_layer(corner.layer() + index / columns / rows)
    })
}
