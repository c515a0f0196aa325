//! A placement as text, which reads back as a board file, or as a drawing.

use dlx_chessboard::Placement;
use dlx_grid::text::{LAYER_BREAK, write_labels};
use dlx_grid::{Board, Cell};

use super::drawing::{Drawing, Ink};
use crate::templates::Templates;

/// Copies the empty board and changes a few bytes, which keeps a long listing fast.
pub(super) fn write_text(
    placement: &Placement,
    cells: &[Cell],
    templates: &Templates,
    out: &mut Vec<u8>,
) {
    let (board, start) = (placement.board(), out.len());
    let letter = u8::try_from(placement.piece().letter()).expect("pieces have ASCII letters");
    out.extend_from_slice(templates.empty_board.get_or_init(|| draw_empty(board)));
    for &cell in cells {
        out[start + 2 * board.index(cell) + cell.layer() * LAYER_BREAK.len()] = letter;
    }
}

pub(super) fn drawing(placement: &Placement, cells: &[Cell]) -> Drawing {
    let mut drawing = Drawing::new(placement.board(), "X");
    let label = drawing.add_label(placement.piece().letter());
    for &cell in cells {
        let tile = drawing.tile(cell);
        (tile.label, tile.ink) = (label, Ink::Bold);
    }
    drawing
}

/// Each cell takes two bytes: its mark, then a space or the end of the line.
fn draw_empty(board: &Board) -> Vec<u8> {
    let mark = |cell| if board.is_free(cell) { '.' } else { 'X' };
    write_labels(board, 1, mark).into_bytes()
}
