//! Frequencies as text or JSON.

use dlx::Count;
use dlx_grid::Board;
use dlx_grid::text::write_labels;
use dlx_query::{Frequencies, Parts};

use super::json::{push_array, push_cell, push_number};
use super::puzzle::push_piece;
use crate::templates::Templates;

pub(super) fn write_text(found: &Frequencies<'_>, out: &mut Vec<u8>) {
    match found.parts() {
        Parts::Cells(placement, _) => write_grid(placement.board(), found.of_parts(), out),
        _ => found.of_options().iter().for_each(|count| out.extend(format!("{count}\n").bytes())),
    }
}

/// Appends the fields of a JSON object.
pub(super) fn write_fields(found: &Frequencies<'_>, out: &mut Vec<u8>) {
    out.extend(format!(r#""count":"{}","frequencies":"#, found.solutions()).bytes());
    push_array(out, found.of_options(), |out, count| out.extend(format!("\"{count}\"").bytes()));
    match found.parts() {
        // The position of a frequency is its option's number already.
        Parts::Options(..) | Parts::Rows(..) => {}
        Parts::Cells(placement, cells) => push_options(found, cells, out, |out, cell| {
            push_cell(out, cell, placement.board().layers());
        }),
        Parts::Pieces(puzzle, pieces) => {
            let (templates, mut cells) = (Templates::default(), Vec::new());
            push_options(found, pieces, out, |out, piece| {
                push_piece(puzzle, piece, &templates, &mut cells, out);
            });
        }
        Parts::Entries(_, entries) => push_options(found, entries, out, |out, entry| {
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
    found: &Frequencies<'_>,
    parts: &[Part],
    out: &mut Vec<u8>,
    mut push: impl FnMut(&mut Vec<u8>, Part),
) {
    let mut parts = found.option_indices().iter().zip(parts).peekable();
    out.extend_from_slice(br#","options":"#);
    push_array(out, 0..found.of_options().len(), |out, option| {
        match parts.next_if(|&(&index, _)| index == option) {
            Some((_, &part)) => push(out, part),
            None => out.extend_from_slice(b"null"),
        }
    });
}

/// Writes the counts, of which there is one for each free cell in reading order, as a picture.
fn write_grid<'c>(board: &Board, mut counts: impl Iterator<Item = &'c Count>, out: &mut Vec<u8>) {
    let label = |cell| match board.is_free(cell).then(|| counts.next()).flatten() {
        Some(count) => count.to_string(),
        None => "X".into(),
    };
    out.extend(write_labels(board, 1, label).bytes());
}
