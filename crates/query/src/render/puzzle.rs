//! The pieces of a tiling or a puzzle as a drawing, or as JSON.

use dlx_chessboard::Cell;
use dlx_puzzles::{Placed, Puzzle};

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::json::{push_array, push_cells};
use crate::solution::Templates;

pub(super) fn drawing(puzzle: &Puzzle, pieces: &[Placed], templates: &Templates) -> Drawing {
    let has_shapes = pieces.iter().any(|&piece| puzzle.cells(piece).len() > 1);
    let mut canvases = templates.canvases.borrow_mut();
    let canvas =
        canvases[usize::from(has_shapes)].get_or_insert_with(|| Canvas::new(puzzle, has_shapes));
    canvas.draw(puzzle, pieces).clone()
}

pub(super) fn write_fields(
    puzzle: &Puzzle,
    pieces: &[Placed],
    templates: &Templates,
    out: &mut Vec<u8>,
) {
    push_cells_of(puzzle, pieces, &mut Vec::new(), out);
    out.extend_from_slice(br#","pieces":"#);
    push_pieces(puzzle, pieces, templates, out);
}

pub(super) fn push_pieces(
    puzzle: &Puzzle,
    pieces: &[Placed],
    templates: &Templates,
    out: &mut Vec<u8>,
) {
    let mut cells = Vec::new();
    push_array(out, pieces, |out, &piece| push_piece(puzzle, piece, templates, &mut cells, out));
}

pub(super) fn push_piece(
    puzzle: &Puzzle,
    piece: Placed,
    templates: &Templates,
    cells: &mut Vec<Cell>,
    out: &mut Vec<u8>,
) {
    let quoted = || puzzle.names().map(|name| serde_json::Value::from(name).to_string()).collect();
    out.extend_from_slice(br#"{"name":"#);
    out.extend_from_slice(templates.json_names.get_or_init(quoted)[piece.kind()].as_bytes());
    out.push(b',');
    push_cells_of(puzzle, &[piece], cells, out);
    out.push(b'}');
}

/// `cells` is only room to sort them in.
fn push_cells_of(puzzle: &Puzzle, pieces: &[Placed], cells: &mut Vec<Cell>, out: &mut Vec<u8>) {
    cells.clear();
    pieces.iter().for_each(|&piece| cells.extend(puzzle.cells(piece)));
    cells.sort_unstable();
    push_cells(out, cells, puzzle.board().layers());
}
