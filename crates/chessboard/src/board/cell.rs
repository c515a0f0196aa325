use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A position on a board, counted from 0 at the top left of the first layer.
///
/// As text a cell is `ROW,COL` or `ROW,COL,LAYER`, counted from 1. Cells are ordered as a board
/// is read: by layer, then row, then column.
///
/// ```
/// # use dlx_chessboard::Cell;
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

    pub(crate) const fn axes(self) -> [usize; 3] {
        [self.row, self.column, self.layer]
    }

    pub(crate) const fn from_axes([row, column, layer]: [usize; 3]) -> Self {
        Self { layer, row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row, column, layer] = self.axes().map(|axis| axis as u128 + 1);
        if layer == 1 { write!(f, "{row},{column}") } else { write!(f, "{row},{column},{layer}") }
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let axes: Option<Vec<usize>> =
            text.split(',').map(|part| part.trim().parse::<usize>().ok()?.checked_sub(1)).collect();
        match axes.as_deref() {
            Some(&[row, column]) => Ok(Self::new(row, column)),
            Some(&[row, column, layer]) => Ok(Self { layer, row, column }),
            _ => Err(Error::syntax(text, "a cell: write ROW,COL or ROW,COL,LAYER, counted from 1")),
        }
    }
}
