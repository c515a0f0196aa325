//! A placement as text, which reads back as a board file, or as a drawing.

use dlx_chessboard::{Board, Cell, Placement};

use super::drawing::{Drawing, Ink};
use crate::solution::Templates;

pub(super) const LAYER_BREAK: &[u8] = b"---\n";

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
    for cell in cells {
        let index = (cell.layer() * board.rows() + cell.row()) * board.columns() + cell.column();
        out[start + 2 * index + cell.layer() * LAYER_BREAK.len()] = letter;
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
    let mut text = Vec::new();
    for layer in 0..board.layers() {
        if layer > 0 {
            text.extend_from_slice(LAYER_BREAK);
        }
        for row in 0..board.rows() {
            for column in 0..board.columns() {
                text.push(if board.is_free(Cell::new(row, column).on_layer(layer)) {
                    b'.'
                } else {
                    b'X'
                });
                text.push(if column + 1 < board.columns() { b' ' } else { b'\n' });
            }
        }
    }
    text
}
