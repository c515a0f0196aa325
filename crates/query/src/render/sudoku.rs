//! A solved sudoku as a drawing, with its boxes outlined and its givens in bold.

use dlx_chessboard::Board;
use dlx_puzzles::{Entry, Sudoku};

use super::drawing::{Drawing, Ground, Ink, Tile};

pub(super) fn drawing(sudoku: &Sudoku, entries: &[Entry]) -> Drawing {
    let (solved, size) = (sudoku.with(entries.iter().copied()), sudoku.size());
    let (box_rows, box_columns) = solved.box_sides();
    let board = Board::new(size, size).expect("a sudoku is small");
    let mut drawing = Drawing::new(&board, "#");
    for ((cell, &value), &given) in board.free_cells().zip(solved.values()).zip(sudoku.values()) {
        let (band, stack) = (cell.row() / box_rows, cell.column() / box_columns);
        *drawing.tile(cell) = Tile {
            label: drawing.add_label(solved.symbol(value)),
            ink: if given > 0 { Ink::Bold } else { Ink::Plain },
            ground: if (band + stack).is_multiple_of(2) { Ground::Light } else { Ground::Dark },
            area: (band * size + stack) as u32,
        };
    }
    drawing
}
