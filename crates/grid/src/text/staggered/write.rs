//! The writer of staggered pictures.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::outlined_pitch;
use crate::transform::{cell, point};
use crate::{Board, Cell, Lattice};

/// What stands at one place of a line: a text, and the cell whose inside the place is. A text of
/// several columns is followed by empty ones.
pub type Glyph<'t> = (&'t str, Option<Cell>);

/// Which sides of hexagons and triangles are drawn. A ball is always in brackets.
#[derive(Clone, Copy)]
pub enum Outlines<'a> {
    /// As few as the picture needs in order to be read: those of triangles, but not of hexagons.
    Fewest,
    /// Every side.
    All,
    /// The sides at the edge of the board, and those between cells with different numbers.
    OfAreas(&'a dyn Fn(Cell) -> u32),
}

/// For each layer of a board that is not of squares, the lines of its picture with these labels.
pub fn draw_staggered<'t>(
    board: &Board,
    label: impl Fn(Cell) -> &'t str,
    outlines: Outlines<'_>,
) -> impl Iterator<Item = Vec<Vec<Glyph<'t>>>> {
    let (layout, lattice) = (board.layout(), board.lattice());
    let margin = board.cells().map(|cell| layout.place(cell)).min().unwrap_or(0);
    let width = board.cells().map(|cell| label(cell).width()).max().unwrap_or(0).max(1);
    (0..board.layers()).map(move |layer| {
        let mut sheet = Sheet { lines: Vec::new(), width, pitch: outlined_pitch(lattice, width) };
        for own in board.cells_of(layer) {
            let is_border = |other: Cell| match outlines {
                Outlines::OfAreas(area) => !board.contains(other) || area(other) != area(own),
                _ => true,
            };
            let borders = Vec::from_iter(layout.beside(point(own)).map(cell).map(is_border));
            let (place, label) = (layout.place(own) - margin, label(own));
            match (lattice, outlines) {
                (Lattice::Triangle, _) => sheet.add_triangle(own, place, label, &borders),
                (Lattice::Sphere, _) => sheet.add_ball(own, place, label),
                (_, Outlines::Fewest) => sheet.label(place * (width / 2 + 1), own.row(), label),
                _ => sheet.add_hexagon(own, place, label, &borders),
            }
        }
        sheet.lines.retain(|line| !line.is_empty());
        sheet.lines
    })
}

/// The lines of one layer. A cell's `place` counts half cells from the left.
struct Sheet<'t> {
    lines: Vec<Vec<Glyph<'t>>>,
    /// The width of the widest label.
    width: usize,
    pitch: usize,
}

impl<'t> Sheet<'t> {
    fn glyph(&mut self, x: usize, y: usize) -> &mut Glyph<'t> {
        self.lines.resize(self.lines.len().max(y + 1), Vec::new());
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + 1), (" ", None));
        &mut line[x]
    }

    /// Draws a part of an outline. A horizontal line never hides the corner of another.
    fn stroke(&mut self, x: usize, y: usize, mark: &'t str) {
        let glyph = self.glyph(x, y);
        if mark != "_" || glyph.0 == " " {
            glyph.0 = mark;
        }
    }

    fn paint(&mut self, columns: Range<usize>, y: usize, cell: Cell) {
        columns.for_each(|x| self.glyph(x, y).1 = Some(cell));
    }

    fn label(&mut self, x: usize, y: usize, text: &'t str) {
        (0..text.width().max(1))
            .for_each(|at| self.glyph(x + at, y).0 = if at == 0 { text } else { "" });
    }

    fn add_ball(&mut self, cell: Cell, place: usize, label: &'t str) {
        let (x, y) = (place * self.pitch / 2, cell.row());
        self.paint(x..x + self.width + 2, y, cell);
        self.stroke(x, y, "(");
        self.label(x + 1, y, label);
        self.stroke(x + self.width + 1, y, ")");
    }

    /// `borders` says which of the hexagon's sides are drawn, clockwise from the top left.
    fn add_hexagon(&mut self, cell: Cell, place: usize, label: &'t str, borders: &[bool]) {
        let quarter = self.pitch / 4;
        let (x, y) = (2 * quarter * place, 2 * cell.row());
        let sides =
            [(1, 0, "/"), (3, 0, "\\"), (4, 1, "|"), (3, 2, "/"), (1, 2, "\\"), (0, 1, "|")];
        for (&(right, down, mark), &is_border) in sides.iter().zip(borders) {
            match is_border {
                true => self.stroke(x + right * quarter, y + down, mark),
                false => self.glyph(x + right * quarter, y + down).1 = Some(cell),
            }
        }
        for (down, inset) in [(0, quarter), (1, 0), (2, quarter)] {
            self.paint(x + inset + 1..x + 4 * quarter - inset, y + down, cell);
        }
        self.label(x + 2 * quarter - label.width() / 2, y + 1, label);
    }

    /// `borders` starts with the triangle's level side, and goes clockwise.
    fn add_triangle(&mut self, cell: Cell, place: usize, label: &'t str, borders: &[bool]) {
        let (height, points_up) = (self.pitch, !cell.column().is_multiple_of(2));
        let (x, y) = (place / 2 * height, cell.row() * height + 1);
        let (marks, slants) = match points_up {
            true => (["/", "\\"], [borders[1], borders[2]]),
            false => (["\\", "/"], [borders[2], borders[1]]),
        };
        for down in 0..height {
            let inset = if points_up { height - 1 - down } else { down };
            let ends = [x + inset, x + 2 * height - 1 - inset];
            self.paint(ends[0] + usize::from(slants[0])..ends[1], y + down, cell);
            (0..2)
                .filter(|&of| slants[of])
                .for_each(|of| self.stroke(ends[of], y + down, marks[of]));
        }
        let level = if points_up { y + height - 1 } else { y - 1 };
        (x..x + 2 * height).filter(|_| borders[0]).for_each(|x| self.stroke(x, level, "_"));
        self.label(x + height / 2 + 1, y + height / 2, label);
    }
}
