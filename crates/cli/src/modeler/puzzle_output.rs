//! The pieces of a tiling or a puzzle as a picture, or as JSON.

use dlx_puzzles::{Placed, Puzzle};

use super::board_output::BoardOutput;
use crate::output::push_array;
use crate::picture::{Ground, Ink, Picture, Tile};

pub struct PuzzleOutput {
    marks: Vec<String>,
    /// As JSON strings.
    names: Vec<String>,
}

fn cost(puzzle: &Puzzle, pieces: &[Placed]) -> Option<u128> {
    puzzle.has_costs().then(|| pieces.iter().map(|&piece| u128::from(puzzle.cost(piece))).sum())
}

impl PuzzleOutput {
    pub fn new(puzzle: &Puzzle) -> Self {
        let names = puzzle.names().map(|name| serde_json::Value::from(name).to_string());
        Self { marks: puzzle.marks(), names: names.collect() }
    }

    pub fn draw(&self, puzzle: &Puzzle, pieces: &[Placed], in_colour: bool, out: &mut Vec<u8>) {
        self.picture(puzzle, pieces).write_text(in_colour, out);
        if let Some(cost) = cost(puzzle, pieces) {
            out.extend_from_slice(format!("cost: {cost}\n").as_bytes());
        }
    }

    pub fn picture(&self, puzzle: &Puzzle, pieces: &[Placed]) -> Picture {
        // `X` is a pentomino.
        let mut picture = Picture::new(puzzle.board(), "#");
        let has_shapes = pieces.iter().any(|&piece| puzzle.cells(piece).len() > 1);
        let mut areas = 0;
        for cell in puzzle.board().free_cells() {
            let tile = picture.tile(cell);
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
        let labels: Vec<u32> = self.marks.iter().map(|mark| picture.add_label(mark)).collect();
        let mut spare_marks =
            ('a'..='z').map(String::from).filter(|mark| !self.marks.contains(mark));
        let (mut spares, mut around) = (Vec::new(), Vec::new());
        for (&piece, area) in pieces.iter().zip(areas + 1..) {
            let (cells, own) = (puzzle.cells(piece), labels[piece.kind()]);
            if !has_shapes {
                for cell in cells {
                    let tile = picture.tile(cell);
                    (tile.label, tile.ink) = (own, Ink::Bold);
                }
                continue;
            }
            // Copies that touch would run together in text, so the later one takes a spare letter.
            around.clear();
            around.extend(cells.clone().flat_map(|cell| picture.labels_around(cell)));
            let mut known = [own].into_iter().chain(spares.iter().copied());
            let label = known.find(|label| !around.contains(label)).unwrap_or_else(|| {
                spares.extend(spare_marks.next().map(|mark| picture.add_label(mark)));
                spares.last().copied().unwrap_or(own)
            });
            let ground = Ground::hue((label - labels[0]) as usize);
            // Only a letter tells that cells of several layers are one piece.
            let (in_layers, has_kinds) = (puzzle.board().layers() > 1, labels.len() > 1);
            for (number, cell) in cells.enumerate() {
                let is_written = in_layers || (has_kinds && number == 0 && label == own);
                let ink = if is_written { Ink::Bold } else { Ink::Faint };
                *picture.tile(cell) = Tile { label, ink, ground, area };
            }
        }
        picture
    }

    pub fn json_fields(&self, puzzle: &Puzzle, pieces: &[Placed], out: &mut Vec<u8>) {
        let push_cells = |out: &mut Vec<u8>, pieces: &[Placed]| {
            let mut cells: Vec<_> = pieces.iter().flat_map(|&piece| puzzle.cells(piece)).collect();
            cells.sort_unstable();
            BoardOutput::json_fields(puzzle.board(), &cells, out);
        };
        push_cells(out, pieces);
        out.extend_from_slice(br#","pieces":"#);
        push_array(out, pieces, |out, &piece| {
            out.extend_from_slice(format!(r#"{{"name":{},"#, self.names[piece.kind()]).as_bytes());
            push_cells(out, &[piece]);
            out.push(b'}');
        });
        if let Some(cost) = cost(puzzle, pieces) {
            out.extend_from_slice(format!(r#","cost":{cost}"#).as_bytes());
        }
    }
}
