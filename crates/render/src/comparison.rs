//! Several solutions as one: what they share, and `?` where they differ.

use std::collections::{BTreeSet, HashSet};

use dlx_grid::{Board, Cell};
use dlx_query::{Parts, Solution};

use super::drawing::{Drawing, Ink};
use super::json::{push_array, push_cell_array, push_number};
use super::puzzle::push_pieces;

pub(super) const UNDECIDED: &str = "?";

/// The cells that any of the parts covers.
fn cells(parts: Parts<'_>) -> BTreeSet<Cell> {
    let mut covered = BTreeSet::new();
    match parts {
        Parts::Options(..) | Parts::Rows(..) => {}
        Parts::Cells(_, cells) => covered.extend(cells),
        Parts::Pieces(puzzle, pieces) => {
            covered.extend(pieces.iter().flat_map(|&of| puzzle.cells(of)))
        }
        Parts::Entries(_, entries) => covered.extend(entries.iter().map(|entry| entry.cell())),
    }
    covered
}

pub(super) fn mark(drawing: &mut Drawing, undecided: Parts<'_>) {
    let label = drawing.add_label(UNDECIDED);
    for cell in cells(undecided) {
        let tile = drawing.tile(cell);
        (tile.label, tile.ink) = (label, Ink::Plain);
    }
}

/// Appends the fields of a JSON object. None is named as a solution's fields are, so that a script
/// cannot take a comparison for a solution.
pub(super) fn write_fields(common: Solution<'_>, undecided: Parts<'_>, out: &mut Vec<u8>) {
    let push_other_cells = |out: &mut Vec<u8>, board: &Board| {
        let (always, sometimes) = (cells(common.parts()), cells(undecided));
        let is_empty = |cell: &Cell| !always.contains(cell) && !sometimes.contains(cell);
        out.extend_from_slice(br#","never":"#);
        push_cell_array(out, board.free_cells().filter(is_empty), board.layers());
        out.extend_from_slice(br#","undecided":"#);
        push_cell_array(out, sometimes, board.layers());
    };
    out.extend_from_slice(br#""always":"#);
    match common.parts() {
        Parts::Options(document, always) | Parts::Rows(document, always) => {
            let (problem, mut used) = (document.problem(), HashSet::<_>::from_iter(always));
            if let Parts::Options(_, sometimes) | Parts::Rows(_, sometimes) = undecided {
                used.extend(sometimes);
            }
            let number = |option| *problem.payload(option);
            push_array(out, always.iter().copied().map(number), push_number);
            out.extend_from_slice(br#","never":"#);
            push_array(
                out,
                problem.options().filter(|of| !used.contains(of)).map(number),
                push_number,
            );
        }
        Parts::Cells(placement, cells) => {
            push_cell_array(out, cells.iter().copied(), placement.board().layers());
            push_other_cells(out, placement.board());
        }
        Parts::Pieces(puzzle, pieces) => {
            push_pieces(puzzle, pieces, common.shared(), out);
            push_other_cells(out, puzzle.board());
        }
        Parts::Entries(sudoku, entries) => {
            super::sudoku::push_grid(sudoku, entries, out);
            out.extend_from_slice(br#","undecided":"#);
            push_cell_array(out, cells(undecided), 1);
        }
    }
}
