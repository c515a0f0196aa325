//! A sudoku as a drawing, with its boxes outlined and its givens in bold, as input, or as JSON.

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

/// The sudoku as the reader takes it: a line, or a grid whose bars show the boxes.
pub(crate) fn as_input(sudoku: &Sudoku, is_grid: bool) -> String {
    if !is_grid {
        return format!("{sudoku}\n");
    }
    let (size, (box_rows, box_columns)) = (sudoku.size(), sudoku.box_sides());
    let symbols: Vec<_> = sudoku.values().iter().map(|&of| sudoku.symbol(of).to_string()).collect();
    let width = sudoku.symbol(size as u8).to_string().len();
    let symbols: Vec<_> = symbols.iter().map(|symbol| format!("{symbol:>width$}")).collect();
    let row = |row: &[String]| {
        Vec::from_iter(row.chunks(box_columns).map(|of| of.join(" "))).join(" | ") + "\n"
    };
    let band = |band: &[String]| band.chunks(size).map(row).collect::<String>();
    let rule = vec!["-".repeat(box_columns * (width + 1) - 1); box_rows].join("-+-") + "\n";
    Vec::from_iter(symbols.chunks(size * box_rows).map(band)).join(&rule)
}

/// A cell without a value is 0.
pub(super) fn push_grid(sudoku: &Sudoku, entries: &[Entry], out: &mut Vec<u8>) {
    let solved = sudoku.with(entries.iter().copied());
    push_array(out, solved.values().chunks(solved.size()), |out, row| {
        push_array(out, row.iter().map(|&value| value.into()), push_number);
    });
}
