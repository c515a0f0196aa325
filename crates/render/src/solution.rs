//! Picks the form in which each kind of solution is written.

use dlx_grid::Lattice;
use dlx_query::{Parts, Solution};

use crate::clues::Overlay;
use crate::drawing::Drawing;
use crate::figure::Figure;
use crate::json::{push_array, push_cells, push_number};
use crate::page::Page;
use crate::templates::Templates;
use crate::{board, comparison, cover, puzzle, sudoku};

/// A solution as plain text, without a final line end.
pub fn text(solution: Solution<'_>) -> String {
    to_string(|out| write_text(solution, false, true, out))
}

/// Where the solutions that this one stands for differ, as plain text: a drawing with `?`, or the
/// undecided options of a bare exact cover.
pub fn difference(solution: Solution<'_>) -> String {
    let (document, is_matrix, options) = match solution.undecided() {
        Some(Parts::Options(document, options)) => (document, false, options),
        Some(Parts::Rows(document, options)) => (document, true, options),
        _ => return text(solution),
    };
    to_string(|out| cover::write_text((document, is_matrix), options, solution.shared(), out))
}

fn to_string(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    write(&mut text);
    String::from_utf8_lossy(&text).trim_end_matches('\n').into()
}

/// The solution as a grid of tiles, unless it is of a bare exact cover.
pub(super) fn drawing(solution: Solution<'_>) -> Option<Drawing> {
    let mut drawing = match solution.parts() {
        Parts::Options(..) | Parts::Rows(..) => return None,
        Parts::Cells(placement, cells) => board::drawing(placement, cells),
        Parts::Pieces(puzzle, pieces) => puzzle::drawing(puzzle, pieces, solution.shared()),
        Parts::Entries(sudoku, entries) => sudoku::drawing(sudoku, entries),
    };
    if let Some(undecided) = solution.undecided() {
        comparison::mark(&mut drawing, undecided);
    }
    Some(drawing)
}

/// The drawing for SVG, which also shows a puzzle's clues.
pub(super) fn figure(solution: Solution<'_>, mut drawing: Drawing) -> Figure {
    if solution.is_unsolved() {
        drawing.whiten();
    }
    match solution.parts() {
        Parts::Pieces(puzzle, pieces) => {
            let overlay =
                solution.shared::<Templates>().overlay.get_or_init(|| Overlay::new(puzzle));
            Page::new(puzzle, overlay, drawing).draw((!solution.is_unsolved()).then_some(pieces))
        }
        Parts::Entries(of, _) if solution.is_unsolved() => sudoku::unsolved_figure(of, &drawing),
        _ => drawing.to_figure(),
    }
}

/// Appends lines of text, none of them blank.
pub(super) fn write_text(
    solution: Solution<'_>,
    in_colour: bool,
    sudoku_as_grid: bool,
    out: &mut Vec<u8>,
) {
    match solution.parts() {
        Parts::Options(of, options) => {
            cover::write_text((of, false), options, solution.shared(), out)
        }
        Parts::Rows(of, options) => cover::write_text((of, true), options, solution.shared(), out),
        Parts::Cells(placement, cells)
            if !in_colour
                && solution.undecided().is_none()
                && placement.board().lattice() == Lattice::Square =>
        {
            board::write_text(placement, cells, solution.shared(), out);
        }
        Parts::Entries(of, _) if solution.is_unsolved() && of.has_pencil_marks() => {
            out.extend(of.to_input(true).bytes());
        }
        Parts::Entries(sudoku, entries) if !sudoku_as_grid => {
            let mut line = format!("{}\n", sudoku.with(entries.iter().copied()));
            if solution.undecided().is_some() {
                line = line.replace(&sudoku.symbol(0).to_string(), comparison::UNDECIDED);
            }
            out.extend(line.bytes());
        }
        _ => {
            let Some(mut drawing) = drawing(solution) else { return };
            if let Parts::Pieces(puzzle, pieces) = solution.parts() {
                puzzle::show_marks(puzzle, pieces, &mut drawing);
            }
            drawing.write_text(in_colour, out);
            solution.cost().inspect(|cost| out.extend(format!("cost: {cost}\n").bytes()));
        }
    }
}

/// Appends the fields of a JSON object.
pub(super) fn write_fields(solution: Solution<'_>, out: &mut Vec<u8>) {
    if let Some(undecided) = solution.undecided() {
        return comparison::write_fields(solution, undecided, out);
    }
    match solution.parts() {
        Parts::Options(document, options) | Parts::Rows(document, options) => {
            out.extend_from_slice(br#""options":"#);
            let numbers = options.iter().map(|&option| *document.problem().payload(option));
            push_array(out, numbers, push_number);
        }
        Parts::Cells(placement, cells) => push_cells(out, cells, placement.board().layers()),
        Parts::Pieces(puzzle, pieces) => {
            puzzle::write_fields(puzzle, pieces, solution.shared(), out)
        }
        Parts::Entries(sudoku, entries) => {
            out.extend_from_slice(br#""grid":"#);
            sudoku::push_grid(sudoku, entries, out);
        }
    }
    solution.cost().inspect(|cost| out.extend(format!(r#","cost":{cost}"#).bytes()));
}
