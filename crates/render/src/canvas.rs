//! The drawing of a puzzle, kept from one solution to the next. How a piece is drawn depends only on the pieces
//! before it, and most solutions of a listing begin like the last, so only their ends are drawn again.

use std::ops::Range;

use dlx_puzzles::{Placed, Puzzle};

use super::drawing::{Drawing, EMPTY, Ground, Ink, Tile};

#[derive(Debug)]
pub(crate) struct Canvas {
    drawing: Drawing,
    /// The pieces that the drawing shows, in order.
    pieces: Vec<Placed>,
    /// The labels of the kinds. Those after them are spare letters.
    marks: Range<u32>,
}

const UNCOVERED: Tile = Tile { label: EMPTY, ink: Ink::Faint, ground: Ground::Light, area: 0 };

impl Canvas {
    /// With `has_shapes`, colours and outlines are for pieces, and not for regions.
    pub(super) fn new(puzzle: &Puzzle, has_shapes: bool) -> Self {
        // Among squares a blocked cell cannot be `X`, as that is a pentomino.
        let blocked = if puzzle.is_spare('X') { "#" } else { "X" };
        let mut drawing = Drawing { has_shapes, ..Drawing::new(puzzle.board(), blocked) };
        for cell in puzzle.board().free_cells() {
            let tile = drawing.tile(cell);
            match puzzle.region(cell) {
                _ if has_shapes => *tile = UNCOVERED,
                Some(region) => (tile.ground, tile.area) = (Ground::hue(region), region as u32 + 1),
                None => {}
            }
        }
        let (marks, first) = (puzzle.letters(), drawing.labels.count());
        let spares = ('a'..='z')
            .filter(|&of| puzzle.is_spare(of))
            .map(String::from)
            .filter(|spare| !marks.contains(spare));
        for mark in marks.iter().cloned().chain(spares) {
            drawing.add_label(mark);
        }
        Self { drawing, pieces: Vec::new(), marks: first..first + marks.len() as u32 }
    }

    pub(super) fn draw(&mut self, puzzle: &Puzzle, pieces: &[Placed]) -> &Drawing {
        let kept = self.pieces.iter().zip(pieces).take_while(|(old, new)| old == new).count();
        while self.pieces.len() > kept {
            self.remove_last(puzzle);
        }
        let mut touched_by = vec![0; self.drawing.labels.count() as usize];
        pieces[kept..].iter().for_each(|&piece| self.add(puzzle, piece, &mut touched_by));
        &self.drawing
    }

    /// For each label, `touched_by` has the area of the last piece that had it as a neighbour.
    fn add(&mut self, puzzle: &Puzzle, piece: Placed, touched_by: &mut [u32]) {
        self.pieces.push(piece);
        let (cells, own) = (puzzle.cells(piece), self.marks.start + piece.kind() as u32);
        if !self.drawing.has_shapes {
            for cell in cells {
                let tile = self.drawing.tile(cell);
                (tile.label, tile.ink) = (own, Ink::Bold);
            }
            return;
        }
        // Copies that touch would run together in text, so the later one takes a spare letter.
        let (area, mut label) = (self.pieces.len() as u32, own);
        for cell in cells.clone() {
            self.drawing.for_labels_around(cell, |label| touched_by[label as usize] = area);
        }
        for spare in self.marks.end..self.drawing.labels.count() {
            if touched_by[label as usize] != area {
                break;
            }
            label = spare;
        }
        let ground = Ground::hue((label - self.marks.start) as usize);
        // Only a letter tells that cells of several layers are one piece.
        let (in_layers, has_kinds) = (puzzle.board().layers() > 1, self.marks.len() > 1);
        for (number, cell) in cells.enumerate() {
            let is_written = in_layers || (has_kinds && number == 0 && label == own);
            let ink = if is_written { Ink::Bold } else { Ink::Faint };
            *self.drawing.tile(cell) = Tile { label, ink, ground, area };
        }
    }

    fn remove_last(&mut self, puzzle: &Puzzle) {
        let Some(piece) = self.pieces.pop() else { return };
        for cell in puzzle.cells(piece) {
            let (has_shapes, tile) = (self.drawing.has_shapes, self.drawing.tile(cell));
            *tile = match has_shapes {
                true => UNCOVERED,
                false => Tile { ground: tile.ground, area: tile.area, ..UNCOVERED },
            };
        }
    }
}
