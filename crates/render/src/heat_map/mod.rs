//! Which panels the heat map of a subject has.

mod grid;
mod panel;
mod scale;

use dlx::{Count, OptionId};
use dlx_grid::transform::{plus, point};
use dlx_grid::{Board, Cell};
use dlx_puzzles::{Entry, Placed, Puzzle, Sudoku};
use dlx_query::{Cover, Frequencies, Parts};

use crate::drawing::Drawing;
use crate::figure::Figure;
use grid::Grid;

/// More bars than these do not fit a screen.
const MOST_BARS: usize = 100;
/// With more kinds or cells than these, the kinds get no panels of their own, because viewers would be slow.
const MOST_KINDS: usize = 128;
const MOST_CELLS_OF_KINDS: usize = 1_000_000;

/// Without a solution there are no shares to show, and so no panels.
pub(crate) fn panels(found: &Frequencies) -> Vec<Figure> {
    match &found.parts {
        _ if found.solutions.is_zero() => Vec::new(),
        Parts::Options(cover, options) => vec![options_panel(found, cover, options)],
        Parts::Cells(placement, _) => {
            vec![cells_panel("A piece is here", placement.board(), found)]
        }
        Parts::Pieces(puzzle, pieces) => puzzle_panels(found, puzzle, pieces),
        Parts::Entries(sudoku, entries) => sudoku_panels(found, sudoku, entries),
    }
}

/// Shows the frequencies of the options on the free cells, in reading order.
fn cells_panel(title: &str, board: &Board, found: &Frequencies) -> Figure {
    let blank = Drawing::new(board, "");
    let mut grid = Grid::new(&blank);
    board.free_cells().zip(&found.of_options).for_each(|(cell, count)| grid.add(cell, count));
    grid.panel(title, &found.solutions)
}

fn options_panel(found: &Frequencies, cover: &Cover, options: &[OptionId]) -> Figure {
    let total = found.of_options.len();
    if total > MOST_BARS {
        // Options past the most cells of a board are left out.
        let columns = total.isqrt().next_multiple_of(10);
        let rows = total.div_ceil(columns).min(dlx_grid::MAX_CELLS / columns);
        let mut board = Board::new(rows, columns).expect("the board is within the limit");
        (total..rows * columns)
            .for_each(|index| _ = board.block(Cell::new(rows - 1, index % columns)));
        return cells_panel(&format!("The option is used ({columns} a row)"), &board, found);
    }
    let mut labels = vec![String::from("(skipped)"); total];
    options.iter().for_each(|&option| labels[cover.number(option) - 1] = cover.line(option));
    panel::bars("The option is used", &labels, &found.of_options, &found.solutions)
}

/// The panels of a puzzle, without those that would be the same on every cell.
fn puzzle_panels(found: &Frequencies, puzzle: &Puzzle, pieces: &[Placed]) -> Vec<Figure> {
    let (board, solutions) = (puzzle.board(), &found.solutions);
    let blank = &Drawing::new(board, "");
    let (mut covered, mut joined) = (Grid::new(blank), Grid::new(blank));
    let (kinds, cells) = (puzzle.names().len(), board.cell_count());
    let shows_kinds = (2..=MOST_KINDS).contains(&kinds) && kinds * cells <= MOST_CELLS_OF_KINDS;
    let mut of_kinds = vec![Grid::new(blank); if shows_kinds { kinds } else { 0 }];
    for (&piece, count) in pieces.iter().zip(found.of_parts()).filter(|of| !of.1.is_zero()) {
        let cells: Vec<Cell> = puzzle.cells(piece).collect();
        for grid in of_kinds.get_mut(piece.kind()).into_iter().chain([&mut covered]) {
            cells.iter().for_each(|&cell| grid.add(cell, count));
        }
        joined.join(&cells, count);
    }
    let mut panels = Vec::from_iter(links_panel(found, puzzle, pieces));
    if !joined.joins.is_empty() {
        let dots = if board.layers() > 1 { " (a dot: with the next layer)" } else { "" };
        panels.push(joined.panel(&format!("Neighbours are in one piece{dots}"), solutions));
    }
    let has_gaps = board.free_cells().any(|cell| covered.count(cell) != solutions);
    let has_cover = board.free_cells().any(|cell| !covered.count(cell).is_zero());
    if (has_gaps && (has_cover || panels.is_empty())) || (panels.is_empty() && !shows_kinds) {
        panels.push(covered.panel("The cell is covered", solutions));
    }
    let of_kind = |(grid, name): (&Grid, _)| grid.panel(&format!("Piece {name}"), solutions);
    let is_link = |name: &str| puzzle.points().is_some() && name == "link";
    panels.extend(of_kinds.iter().zip(puzzle.names()).filter(|of| !is_link(of.1)).map(of_kind));
    panels
}

/// Shows each point as a cell, and each link as a bar between two. A second link between them is left out.
fn links_panel(found: &Frequencies, puzzle: &Puzzle, parts: &[Placed]) -> Option<Figure> {
    let blank = Drawing::new(puzzle.points()?, "");
    let mut grid = Grid::new(&blank);
    for (link, count) in parts
        .iter()
        .zip(found.of_parts())
        .filter_map(|(&of, count)| Some((puzzle.link(of)?, count)))
    {
        grid.joins
            .entry((link.ends[0], plus(point(link.ends[0]), link.step)))
            .or_insert(count.clone());
    }
    Some(grid.panel("The points are linked", &found.solutions))
}

fn sudoku_panels(found: &Frequencies, sudoku: &Sudoku, entries: &[Entry]) -> Vec<Figure> {
    let blank = crate::sudoku::drawing(sudoku, &[]);
    let mut grids = vec![Grid::new(&blank); sudoku.size()];
    let mut add = |cell, value: u8, count: &Count| grids[usize::from(value) - 1].add(cell, count);
    for (cell, &given) in blank.board.free_cells().zip(sudoku.values()).filter(|of| *of.1 > 0) {
        add(cell, given, &found.solutions);
    }
    for (entry, count) in entries.iter().zip(found.of_parts()) {
        add(entry.cell(), entry.value(), count);
    }
    let title = |value| format!("Value {}", sudoku.symbol(value));
    (1..).zip(grids).map(|(value, grid)| grid.panel(&title(value), &found.solutions)).collect()
}
