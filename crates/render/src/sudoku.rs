//! A sudoku as a drawing, with its boxes outlined and its givens in bold.

use dlx_grid::Board;
use dlx_grid::plane::Point;
use dlx_puzzles::{Entry, Sudoku};

use super::drawing::{Drawing, Ink, Tile};
use super::figure::{Figure, PLAIN};
use crate::colour::Ground;

pub(super) fn drawing(sudoku: &Sudoku, entries: &[Entry]) -> Drawing {
    let (solved, size) = (sudoku.with(entries.iter().copied()), sudoku.size());
    let (box_rows, box_columns) = solved.box_sides();
    let board = Board::new(size, size).expect("a sudoku is small");
    let mut drawing = Drawing::new(&board, "#");
    for ((cell, &value), &given) in board.free_cells().zip(solved.values()).zip(sudoku.values()) {
        let (band, stack) = (cell.row() / box_rows, cell.column() / box_columns);
        *drawing.tile(cell) = Tile {
            label: drawing.add_label(solved.symbol(value)),
            ink: match (given, value) {
                (1.., _) => Ink::Bold,
                (0, 1..) => Ink::Plain,
                (0, 0) => Ink::Faint,
            },
            ground: if (band + stack).is_multiple_of(2) { Ground::Light } else { Ground::Dark },
            area: (band * size + stack) as u32,
        };
    }
    drawing
}

/// The drawing of an unsolved sudoku, with any pencil marks in three rows in each empty cell.
pub(super) fn unsolved_figure(sudoku: &Sudoku, drawing: &Drawing) -> Figure {
    let (mut figure, size) = (drawing.to_figure(), sudoku.size());
    let is_marked = |&cell: &usize| sudoku.has_pencil_marks() && sudoku.values()[cell] == 0;
    for cell in (0..size * size).filter(is_marked) {
        let corner = Point::new((cell % size) as f64 + 0.22, (cell / size) as f64 + 0.22);
        for value in sudoku.candidates(cell) {
            let place = Point::new(((value - 1) % 3).into(), ((value - 1) / 3).into());
            figure.text(&value.to_string(), corner + place * 0.28, 0.26, PLAIN);
        }
    }
    figure
}
