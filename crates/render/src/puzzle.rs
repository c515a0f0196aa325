//! The pieces of a tiling or a puzzle as a drawing, or as JSON.

use dlx_grid::Cell;
use dlx_puzzles::clues::marks;
use dlx_puzzles::{Placed, Puzzle};

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::json::{push_array, push_cells};
use crate::templates::Templates;

pub(super) fn drawing(puzzle: &Puzzle, pieces: &[Placed], templates: &Templates) -> Drawing {
    let has_shapes = pieces.iter().any(|&piece| puzzle.cells(piece).len() > 1);
    let mut canvases = templates.canvases.borrow_mut();
    let canvas =
        canvases[usize::from(has_shapes)].get_or_insert_with(|| Canvas::new(puzzle, has_shapes));
    canvas.draw(puzzle, pieces).clone()
}

/// Writes the marks of larger pieces for text. Marks alone would hide where one piece ends, so they
/// follow its letter, unless there is only one kind and it leaves cells empty.
pub(super) fn show_marks(puzzle: &Puzzle, pieces: &[Placed], drawing: &mut Drawing) {
    if pieces.iter().all(|&piece| marks(puzzle, piece).is_none()) {
        return;
    }
    let covered: usize = pieces.iter().map(|&piece| puzzle.cells(piece).len()).sum();
    let is_bare = puzzle.names().len() == 1 && covered < puzzle.board().free_count();
    for &piece in pieces.iter().filter(|&&piece| puzzle.cells(piece).len() > 1) {
        for (cell, mark) in puzzle.cells(piece).zip(marks(puzzle, piece).into_iter().flatten()) {
            let (Some(mark), letter) = (mark, drawing.tile(cell).label) else { continue };
            let letter = drawing.labels.text(letter);
            let text = if is_bare { mark.into() } else { format!("{letter}:{mark}") };
            drawing.tile(cell).label = drawing.add_label(text);
        }
    }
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
    if let Some(marks) = marks(puzzle, piece) {
        let mut marked = Vec::from_iter(puzzle.cells(piece).zip(marks));
        marked.sort_unstable();
        out.extend_from_slice(br#","marks":"#);
        push_array(out, marked, |out, (_, mark)| {
            out.extend(serde_json::Value::from(mark).to_string().bytes());
        });
    }
    out.push(b'}');
}

/// `cells` is only room to sort them in.
fn push_cells_of(puzzle: &Puzzle, pieces: &[Placed], cells: &mut Vec<Cell>, out: &mut Vec<u8>) {
    cells.clear();
    pieces.iter().for_each(|&piece| cells.extend(puzzle.cells(piece)));
    cells.sort_unstable();
    push_cells(out, cells, puzzle.board().layers());
}
