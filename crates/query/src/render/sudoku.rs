//! A solved sudoku as a drawing, with its boxes outlined and its givens in bold, or as JSON.

use dlx_chessboard::Board;
use dlx_puzzles::{Entry, Sudoku};

use super::drawing::{Drawing, Ground, Ink, Tile};
use super::json::{push_array, push_number};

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

/// A cell without a value is 0.
pub(super) fn push_grid(sudoku: &Sudoku, entries: &[Entry], out: &mut Vec<u8>) {
    let solved = sudoku.with(entries.iter().copied());
    push_array(out, solved.values().chunks(solved.size()), |out, row| {
        push_array(out, row.iter().map(|&value| value.into()), push_number);
    });
}
