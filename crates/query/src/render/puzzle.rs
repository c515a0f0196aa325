//! The pieces of a tiling or a puzzle as a drawing, or as JSON.

use dlx_puzzles::{Placed, Puzzle};

use super::drawing::{Drawing, Ground, Ink, Tile};
use super::json::{push_array, push_cells};
use crate::solution::Templates;

pub(super) fn drawing(puzzle: &Puzzle, pieces: &[Placed], templates: &Templates) -> Drawing {
    let marks = templates.marks.get_or_init(|| puzzle.marks());
    // A blocked cell cannot be `X` here, as that is a pentomino.
    let mut drawing = Drawing::new(puzzle.board(), "#");
    let has_shapes = pieces.iter().any(|&piece| puzzle.cells(piece).len() > 1);
    let mut areas = 0;
    for cell in puzzle.board().free_cells() {
        let tile = drawing.tile(cell);
        match puzzle.region(cell) {
            // Colour is for the shapes, where there are any.
            _ if has_shapes => tile.ground = Ground::Light,
            Some(region) => {
                (tile.ground, tile.area) = (Ground::hue(region), region as u32 + 1);
                areas = areas.max(tile.area);
            }
            None => {}
        }
    }
    let labels: Vec<u32> = marks.iter().map(|mark| drawing.add_label(mark)).collect();
    let mut spare_marks = ('a'..='z').map(String::from).filter(|mark| !marks.contains(mark));
    let (mut spares, mut around) = (Vec::new(), Vec::new());
    for (&piece, area) in pieces.iter().zip(areas + 1..) {
        let (cells, own) = (puzzle.cells(piece), labels[piece.kind()]);
        if !has_shapes {
            for cell in cells {
                let tile = drawing.tile(cell);
                (tile.label, tile.ink) = (own, Ink::Bold);
            }
            continue;
        }
        // Copies that touch would run together in text, so the later one takes a spare letter.
        around.clear();
        around.extend(cells.clone().flat_map(|cell| drawing.labels_around(cell)));
        let mut known = [own].into_iter().chain(spares.iter().copied());
        let label = known.find(|label| !around.contains(label)).unwrap_or_else(|| {
            spares.extend(spare_marks.next().map(|mark| drawing.add_label(mark)));
            spares.last().copied().unwrap_or(own)
        });
        let ground = Ground::hue((label - labels[0]) as usize);
        // Only a letter tells that cells of several layers are one piece.
        let (in_layers, has_kinds) = (puzzle.board().layers() > 1, labels.len() > 1);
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
    push_cells_of(puzzle, pieces, out);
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
    push_array(out, pieces, |out, &piece| {
        out.extend_from_slice(format!(r#"{{"name":{},"#, names[piece.kind()]).as_bytes());
        push_cells_of(puzzle, &[piece], out);
        out.push(b'}');
    });
}

fn push_cells_of(puzzle: &Puzzle, pieces: &[Placed], out: &mut Vec<u8>) {
    let mut cells: Vec<_> = pieces.iter().flat_map(|&piece| puzzle.cells(piece)).collect();
    cells.sort_unstable();
    push_cells(out, &cells, puzzle.board().layers());
}
