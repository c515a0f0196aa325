//! Gathers a picture's cells into rows and layers of equal size.

use bitvec::vec::BitVec;
use dlx::text::Diagnostic;
use dlx::text::reading::Source;

use super::up_to_last_cell;
use crate::{Board, Cell, Error, MAX_CELLS};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Free,
    Blocked,
    Placed,
}

/// The cells read so far. The first row fixes the columns, and the first layer the rows.
pub(super) struct Grid<'t> {
    source: Source<'t>,
    /// The mark of each cell so far. It takes a byte, because pushing single bits is slow.
    marks: Vec<Mark>,
    columns: Option<usize>,
    rows: Option<usize>,
    layers: usize,
    rows_in_layer: usize,
    cells_in_row: usize,
    first_excess: Option<&'t str>,
}

impl<'t> Grid<'t> {
    pub fn new(source: Source<'t>) -> Self {
        Self {
            source,
            marks: Vec::new(),
            columns: None,
            rows: None,
            layers: 0,
            rows_in_layer: 0,
            cells_in_row: 0,
            first_excess: None,
        }
    }

    pub fn columns(&self) -> Option<usize> {
        self.columns
    }

    pub fn push(&mut self, cell: &'t str, mark: Mark) -> Result<(), Diagnostic> {
        if self.marks.len() == MAX_CELLS {
            return Err(self.source.at(cell, Error::BoardTooLarge));
        }
        if Some(self.cells_in_row) == self.columns {
            self.first_excess = Some(cell);
        }
        self.marks.push(mark);
        self.cells_in_row += 1;
        Ok(())
    }

    pub fn end_row(&mut self, row: &str) -> Result<(), Diagnostic> {
        let found = std::mem::take(&mut self.cells_in_row);
        let columns = *self.columns.get_or_insert(found);
        self.rows_in_layer += 1;
        if found == columns {
            return Ok(());
        }
        let message = format!("this row has {found} cells, but the first has {columns}");
        Err(match self.first_excess {
            Some(cell) => self.source.at(cell, message),
            None => self.source.after(up_to_last_cell(row), message),
        })
    }

    pub fn end_layer(&mut self, line: &str) -> Result<(), Diagnostic> {
        let found = std::mem::take(&mut self.rows_in_layer);
        if found == 0 {
            return Ok(());
        }
        self.layers += 1;
        let rows = *self.rows.get_or_insert(found);
        if found == rows {
            return Ok(());
        }
        let message = format!("layer {} has {found} rows, but the first has {rows}", self.layers);
        Err(self.source.at(line, message).with_help("give every layer the same number of rows"))
    }

    /// The board and the placed pieces, if there was a row.
    pub fn finish(self) -> Option<(Board, Vec<Cell>)> {
        let word = |marks: &[Mark]| {
            marks.iter().rfold(0, |word, &mark| word << 1 | usize::from(mark != Mark::Blocked))
        };
        let mut free =
            BitVec::from_vec(self.marks.chunks(usize::BITS as usize).map(word).collect());
        free.truncate(self.marks.len());
        let board = Board::from_bits([self.rows?, self.columns?, self.layers], free);
        let placed = (0..self.marks.len()).filter(|&index| self.marks[index] == Mark::Placed);
        let placed = placed.map(|index| board.cell(index)).collect();
        Some((board, placed))
    }
}
