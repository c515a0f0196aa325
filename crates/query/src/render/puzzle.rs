//! The pieces of a tiling or a puzzle as a drawing, or as JSON.

use std::ops::Range;

use dlx_chessboard::Cell;
use dlx_puzzles::{Placed, Puzzle};

use super::drawing::{Drawing, Ground, Ink, Tile};
use super::json::{push_array, push_cells};
use crate::solution::Templates;

/// What every drawing of a puzzle starts from.
#[derive(Debug)]
pub(crate) struct EmptyPuzzle {
    drawing: Drawing,
    /// The labels of the kinds. Those after them are spare letters.
    marks: Range<u32>,
}

impl EmptyPuzzle {
    fn new(puzzle: &Puzzle, has_shapes: bool) -> Self {
        // A blocked cell cannot be `X` here, as that is a pentomino.
        let mut drawing = Drawing::new(puzzle.board(), "#");
        for cell in puzzle.board().free_cells() {
            let tile = drawing.tile(cell);
            match puzzle.region(cell) {
                // Colour is for the shapes, where there are any.
                _ if has_shapes => tile.ground = Ground::Light,
                Some(region) => (tile.ground, tile.area) = (Ground::hue(region), region as u32 + 1),
                None => {}
            }
        }
        let (marks, first) = (puzzle.marks(), drawing.labels.count());
        let spares = ('a'..='z').map(String::from).filter(|spare| !marks.contains(spare));
        for mark in marks.iter().cloned().chain(spares) {
            drawing.add_label(mark);
        }
        Self { drawing, marks: first..first + marks.len() as u32 }
    }
}

pub(super) fn drawing(puzzle: &Puzzle, pieces: &[Placed], templates: &Templates) -> Drawing {
    let has_shapes = pieces.iter().any(|&piece| puzzle.cells(piece).len() > 1);
    let EmptyPuzzle { drawing, marks } = templates.empty_puzzle[usize::from(has_shapes)]
        .get_or_init(|| EmptyPuzzle::new(puzzle, has_shapes));
    let (mut drawing, spares) = (drawing.clone(), marks.end..drawing.labels.count());
    // For each label, the area of the last piece that had it as a neighbour.
    let mut touched_by = vec![0; spares.end as usize];
    // Only a letter tells that cells of several layers are one piece.
    let (in_layers, has_kinds) = (puzzle.board().layers() > 1, marks.len() > 1);
    for (&piece, area) in pieces.iter().zip(1..) {
        let (cells, own) = (puzzle.cells(piece), marks.start + piece.kind() as u32);
        if !has_shapes {
            for cell in cells {
                let tile = drawing.tile(cell);
                (tile.label, tile.ink) = (own, Ink::Bold);
            }
            continue;
        }
        // Copies that touch would run together in text, so the later one takes a spare letter.
        for cell in cells.clone() {
            drawing.for_labels_around(cell, |label| touched_by[label as usize] = area);
        }
        let mut label = own;
        for spare in spares.clone() {
            if touched_by[label as usize] != area {
                break;
            }
            label = spare;
        }
        let ground = Ground::hue((label - marks.start) as usize);
        for (number, cell) in cells.enumerate() {
            let is_written = in_layers || (has_kinds && number == 0 && label == own);
            let ink = if is_written { Ink::Bold } else { Ink::Faint };
            *drawing.tile(cell) = Tile { label, ink, ground, area };
        }
    }
    drawing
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
    let quoted = || puzzle.names().map(|name| serde_json::Value::from(name).to_string()).collect();
    let names = templates.json_names.get_or_init(quoted);
    let mut cells = Vec::new();
    push_array(out, pieces, |out, &piece| {
        out.extend_from_slice(br#"{"name":"#);
        out.extend_from_slice(names[piece.kind()].as_bytes());
        out.push(b',');
        push_cells_of(puzzle, &[piece], &mut cells, out);
        out.push(b'}');
    });
}

/// `cells` is only room to sort them in.
fn push_cells_of(puzzle: &Puzzle, pieces: &[Placed], cells: &mut Vec<Cell>, out: &mut Vec<u8>) {
    cells.clear();
    pieces.iter().for_each(|&piece| cells.extend(puzzle.cells(piece)));
    cells.sort_unstable();
    push_cells(out, cells, puzzle.board().layers());
}
