//! A placement as a picture, which reads back as a board file, or as JSON.

use std::cell::OnceCell;

use dlx_chessboard::{Board, Cell, Placement};

use crate::output::{push_array, push_number};

const LAYER_BREAK: &[u8] = b"---\n";

/// Every solution is a copy of the empty board with a few bytes changed.
#[derive(Default)]
pub struct BoardOutput {
    empty_board: OnceCell<Vec<u8>>,
}

impl BoardOutput {
    pub fn draw(&self, placement: &Placement, cells: &[Cell], out: &mut Vec<u8>) {
        let (board, start) = (placement.board(), out.len());
        let letter = u8::try_from(placement.piece().letter()).expect("pieces have ASCII letters");
        out.extend_from_slice(self.empty_board.get_or_init(|| draw_empty(board)));
        for cell in cells {
            let index =
                (cell.layer() * board.rows() + cell.row()) * board.columns() + cell.column();
            out[start + 2 * index + cell.layer() * LAYER_BREAK.len()] = letter;
        }
    }

    pub fn json_fields(board: &Board, cells: &[Cell], out: &mut Vec<u8>) {
        let axes = if board.layers() > 1 { 3 } else { 2 };
        out.extend_from_slice(br#""cells":"#);
        push_array(out, cells, |out, cell| {
            let from_zero = [cell.row(), cell.column(), cell.layer()];
            push_array(out, from_zero[..axes].iter().map(|axis| axis + 1), push_number);
        });
    }
}

/// Two bytes a cell: its mark, then a space or the end of the line.
fn draw_empty(board: &Board) -> Vec<u8> {
    let mut picture = Vec::new();
    for layer in 0..board.layers() {
        if layer > 0 {
            picture.extend_from_slice(LAYER_BREAK);
        }
        for row in 0..board.rows() {
            for column in 0..board.columns() {
                picture.push(if board.is_free(Cell::new(row, column).on_layer(layer)) {
                    b'.'
                } else {
                    b'X'
                });
                picture.push(if column + 1 < board.columns() { b' ' } else { b'\n' });
            }
        }
    }
    picture
}
