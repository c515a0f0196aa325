//! The cells of a puzzle's board: their order, neighbours, regions and marks.

use dlx_chessboard::{Piece, Placement};
use dlx_grid::{Board, Cell, block};

use super::Puzzle;
use crate::Error;
use crate::kind::{Group, check_name};

impl Puzzle {
    /// Takes a cell off the board.
    ///
    /// # Errors
    ///
    /// If it is outside the board.
    pub fn block(&mut self, cell: Cell) -> Result<(), Error> {
        Ok(self.board.block(cell)?)
    }

    /// Puts cells in the region with this name, and so takes them out of any other.
    ///
    /// # Errors
    ///
    /// If a cell is outside the board.
    pub fn add_region(
        &mut self,
        name: impl ToString,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Error> {
        let (name, cells) = (name.to_string(), Vec::from_iter(cells));
        cells.iter().try_for_each(|&cell| self.check_cell(cell))?;
        let known = self.region_names.iter().position(|known| *known == name);
        let region = known.unwrap_or(self.region_names.len()) as u32;
        self.region_names.extend(known.is_none().then_some(name));
        self.region_of.resize(self.board.cell_count(), None);
        for cell in cells {
            let index = self.board.index(cell);
            self.region_of[index] = Some(region);
        }
        Ok(())
    }

    /// The number of the cell's region, if it is in one. Regions count from 0 in the order in which
    /// they were added, which for a file is reading order.
    pub fn region(&self, cell: Cell) -> Option<usize> {
        let index = self.board.contains(cell).then(|| self.board.index(cell))?;
        Some((*self.region_of.get(index)?)? as usize)
    }

    /// Lets a cell take only a piece's cell with this [mark](crate::Kind::marks).
    ///
    /// # Errors
    ///
    /// If the cell is outside the board, or the mark would not do as the name of a piece.
    pub fn set_mark(&mut self, cell: Cell, mark: impl ToString) -> Result<(), Error> {
        let mark = mark.to_string();
        self.check_cell(cell).and(check_name(&mark, "a mark"))?;
        let index = self.board.index(cell);
        self.mark_of.resize(self.board.cell_count(), None);
        self.mark_of[index] = Some(mark.into());
        Ok(())
    }

    /// The mark of a cell of the board.
    pub(crate) fn mark(&self, cell: Cell) -> Option<&str> {
        self.mark_of.get(self.board.index(cell))?.as_deref()
    }

    pub(crate) fn check_cell(&self, cell: Cell) -> Result<(), Error> {
        let outside = dlx_chessboard::Error::OutsideBoard(cell);
        if self.board.contains(cell) { Ok(()) } else { Err(outside.into()) }
    }

    /// A piece that moves on `board` as this puzzle's pieces do.
    pub(crate) fn mover(&self, board: &Board, piece: &Piece) -> Placement {
        Placement::new(board.clone(), piece.clone()).walls(self.walls)
    }

    pub(crate) fn row_name(&self, cell: Cell) -> String {
        self.group_name(self.row_of(cell))
    }

    pub(crate) fn column_name(&self, cell: Cell) -> String {
        self.group_name(self.column_of(cell))
    }

    pub(crate) fn row_of(&self, cell: Cell) -> Group {
        Group::Row(cell.layer() * self.board.rows() + cell.row())
    }

    /// A column of triangles has both of each rhombus, so that it hangs together as a row does.
    pub(crate) fn column_of(&self, cell: Cell) -> Group {
        let number = cell.layer() * self.board.columns() + cell.column();
        Group::Column(number / self.board.layout().kinds())
    }

    /// Every cell of the rows, columns and layers in reading order, even those that the board lacks.
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        block(Cell::new(0, 0), self.board.sides())
    }
}
