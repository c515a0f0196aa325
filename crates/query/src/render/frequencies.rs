//! Frequencies as text or JSON.

use dlx::Count;
use dlx_chessboard::Board;

use super::board::LAYER_BREAK;
use super::json::{push_array, push_cell, push_number};
use super::puzzle::push_piece;
use crate::frequencies::Frequencies;
use crate::solution::{Parts, Templates};

/// No screen is wider, and the indents of a long board would outgrow its numbers.
const DEEPEST_INDENT: usize = 1000;

impl Frequencies<'_> {
    pub(super) fn write_text(&self, out: &mut Vec<u8>) {
        match self.parts {
            Parts::Cells(placement, _) => write_grid(placement.board(), self.of_parts(), out),
            _ => {
                self.of_options().iter().for_each(|count| out.extend(format!("{count}\n").bytes()))
            }
        }
    }

    /// Appends the fields of a JSON object.
    pub(super) fn write_fields(&self, out: &mut Vec<u8>) {
        out.extend(format!(r#""count":"{}","frequencies":"#, self.solutions()).bytes());
        push_array(out, self.of_options(), |out, count| out.extend(format!("\"{count}\"").bytes()));
        match self.parts {
            // The position of a frequency is its option's number already.
            Parts::Options(..) | Parts::Rows(..) => {}
            Parts::Cells(placement, cells) => self.push_options(cells, out, |out, cell| {
                push_cell(out, cell, placement.board().layers());
            }),
            Parts::Pieces(puzzle, pieces) => {
                let (templates, mut cells) = (Templates::default(), Vec::new());
                self.push_options(pieces, out, |out, piece| {
                    push_piece(puzzle, piece, &templates, &mut cells, out);
                });
            }
            Parts::Entries(_, entries) => self.push_options(entries, out, |out, entry| {
                out.extend_from_slice(br#"{"cell":"#);
                push_cell(out, entry.cell(), 1);
                out.extend_from_slice(br#","value":"#);
                push_number(out, entry.value().into());
                out.push(b'}');
            }),
        }
    }

    /// Appends the field that says what each option stands for.
    fn push_options<Part: Copy>(
        &self,
        parts: &[Part],
        out: &mut Vec<u8>,
        mut push: impl FnMut(&mut Vec<u8>, Part),
    ) {
        let mut parts = self.indices.iter().zip(parts).peekable();
        out.extend_from_slice(br#","options":"#);
        push_array(out, 0..self.of_options().len(), |out, option| {
            match parts.next_if(|&(&index, _)| index == option) {
                Some((_, &part)) => push(out, part),
                None => out.extend_from_slice(b"null"),
            }
        });
    }
}

/// There is a count for each free cell, in reading order.
fn write_grid<'c>(board: &Board, mut counts: impl Iterator<Item = &'c Count>, out: &mut Vec<u8>) {
    let (layout, mut layer) = (board.layout(), 0);
    let margin = board.cells().map(|cell| layout.place(cell)).min().unwrap_or(0);
    for row in board.picture_rows() {
        if std::mem::replace(&mut layer, row[0].layer()) < layer {
            out.extend_from_slice(LAYER_BREAK);
        }
        out.resize(out.len() + (layout.place(row[0]) - margin).min(DEEPEST_INDENT), b' ');
        for cell in row {
            match board.is_free(cell).then(|| counts.next()).flatten() {
                Some(count) => out.extend(count.to_string().bytes()),
                None => out.push(b'X'),
            }
            out.push(b' ');
        }
        out.pop();
        out.push(b'\n');
    }
}
