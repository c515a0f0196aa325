//! Frequencies as an SVG picture: one or more panels, each with a title and a legend.

mod bars;
mod grid;
mod panel;
mod scale;

use dlx::Count;
use dlx_grid::{Board, Cell};
use dlx_puzzles::{Entry, Placed, Puzzle, Sudoku};
use dlx_query::{Frequencies, Parts, option_line};

use grid::Grid;
use panel::Panel;

/// More bars than these do not fit a screen.
const MOST_BARS: usize = 100;
/// With more kinds or cells than these, the kinds get no panels of their own, because viewers would be slow.
const MOST_KINDS: usize = 128;
const MOST_CELLS_OF_KINDS: usize = 1_000_000;

/// An SVG picture of the share of the solutions that use each option, unless there is no solution.
pub fn heat_map(found: &Frequencies<'_>) -> Option<String> {
    if found.solutions().is_zero() {
        return None;
    }
    let panels = match found.parts() {
        Parts::Options(document, options) | Parts::Rows(document, options) => {
            let is_matrix = matches!(found.parts(), Parts::Rows(..));
            vec![options_panel(found, |part| option_line(document, is_matrix, options[part]))]
        }
        Parts::Cells(placement, cells) => {
            let mut grid = Grid::new(placement.board());
            cells.iter().zip(found.of_parts()).for_each(|(&cell, count)| grid.add(cell, count));
            vec![grid.panel("A piece is here", found.solutions())]
        }
        Parts::Pieces(puzzle, pieces) => puzzle_panels(found, puzzle, pieces),
        Parts::Entries(sudoku, entries) => sudoku_panels(found, sudoku, entries),
    };
    Some(panel::arrange(panels))
}

fn options_panel(found: &Frequencies<'_>, describe: impl Fn(usize) -> String) -> Panel {
    let counts = found.of_options();
    if counts.len() > MOST_BARS {
        let columns = counts.len().isqrt().next_multiple_of(10);
        let title = format!("The option is used ({columns} a row)");
        return Grid::in_rows(counts, columns).panel(&title, found.solutions());
    }
    let mut labels = vec![String::from("(skipped)"); counts.len()];
    found
        .option_indices()
        .iter()
        .enumerate()
        .for_each(|(part, &index)| labels[index] = describe(part));
    bars::panel("The option is used", &labels, counts, found.solutions())
}

/// The panels of a puzzle, without those that would be the same on every cell.
fn puzzle_panels(found: &Frequencies<'_>, puzzle: &Puzzle, pieces: &[Placed]) -> Vec<Panel> {
    let (board, solutions) = (puzzle.board(), found.solutions());
    let (mut covered, mut joined) = (Grid::new(board), Grid::new(board));
    let (kinds, cells) = (puzzle.names().len(), board.cell_count());
    let shows_kinds = (2..=MOST_KINDS).contains(&kinds) && kinds * cells <= MOST_CELLS_OF_KINDS;
    let mut of_kinds = vec![Grid::new(board); if shows_kinds { kinds } else { 0 }];
    for (&piece, count) in pieces.iter().zip(found.of_parts()).filter(|of| !of.1.is_zero()) {
        let cells: Vec<Cell> = puzzle.cells(piece).collect();
        for grid in of_kinds.get_mut(piece.kind()).into_iter().chain([&mut covered]) {
            cells.iter().for_each(|&cell| grid.add(cell, count));
        }
        joined.join(&cells, count);
    }
    let mut panels = Vec::new();
    if joined.has_joins() {
        let dots = if board.layers() > 1 { " (a dot: with the next layer)" } else { "" };
        panels.push(joined.panel(&format!("Neighbours are in one piece{dots}"), solutions));
    }
    if !covered.is_everywhere(solutions) || (panels.is_empty() && !shows_kinds) {
        panels.push(covered.panel("The cell is covered", solutions));
    }
    let of_kind = |(grid, name): (&Grid, _)| grid.panel(&format!("Piece {name}"), solutions);
    panels.extend(of_kinds.iter().zip(puzzle.names()).map(of_kind));
    panels
}

fn sudoku_panels(found: &Frequencies<'_>, sudoku: &Sudoku, entries: &[Entry]) -> Vec<Panel> {
    let board = Board::new(sudoku.size(), sudoku.size()).expect("a sudoku is small");
    let mut grids = vec![Grid::new(&board).with_boxes(sudoku.box_sides()); sudoku.size()];
    let mut add = |cell, value: u8, count: &Count| grids[usize::from(value) - 1].add(cell, count);
    for (cell, &given) in board.free_cells().zip(sudoku.values()).filter(|of| *of.1 > 0) {
        add(cell, given, found.solutions());
    }
    for (entry, count) in entries.iter().zip(found.of_parts()) {
        add(entry.cell(), entry.value(), count);
    }
    let title = |value| format!("Value {}", sudoku.symbol(value));
    (1..).zip(grids).map(|(value, grid)| grid.panel(&title(value), found.solutions())).collect()
}
