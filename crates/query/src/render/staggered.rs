//! Hexagons, triangles and balls as lines of text, which read back as the pictures of a board.

use std::io::Write;

use dlx_chessboard::{Cell, Lattice};
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Tile};
use super::geometry::Geometry;
use super::terminal::style;

/// The indents grow with the rows. Past this many places, the rows are printed unshifted.
const MOST_PLACES: usize = 1 << 20;

/// A layer's lines. Each place has a text of one column, or a wider one and then empty ones.
struct Sheet<'d> {
    lines: Vec<Vec<(&'d str, Option<Tile>)>>,
}

impl<'d> Sheet<'d> {
    fn place(&mut self, x: usize, y: usize) -> &mut (&'d str, Option<Tile>) {
        self.lines.resize(self.lines.len().max(y + 1), Vec::new());
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + 1), (" ", None));
        &mut line[x]
    }

    /// A horizontal line never hides the corner of another.
    fn stroke(&mut self, x: usize, y: usize, mark: &'d str) {
        let place = self.place(x, y);
        if mark != "_" || place.0 == " " {
            place.0 = mark;
        }
    }

    fn paint(&mut self, columns: std::ops::Range<usize>, y: usize, tile: Tile) {
        columns.for_each(|x| self.place(x, y).1 = Some(tile));
    }

    fn label(&mut self, x: usize, y: usize, text: &'d str) {
        (0..text.width().max(1))
            .for_each(|at| self.place(x + at, y).0 = if at == 0 { text } else { "" });
    }

    fn write(self, in_colour: bool, out: &mut Vec<u8>) {
        for line in self.lines.iter().filter(|line| !line.is_empty()) {
            let is_seen =
                |place: &(&str, Option<Tile>)| place.0 != " " || (in_colour && place.1.is_some());
            let line = &line[..line.iter().rposition(is_seen).map_or(0, |last| last + 1)];
            let style =
                |place: &(&str, Option<Tile>)| place.1.as_ref().filter(|_| in_colour).map(style);
            for run in line.chunk_by(|a, b| style(a) == style(b)) {
                let (style, text) = (
                    style(&run[0]).unwrap_or_default(),
                    String::from_iter(run.iter().map(|of| of.0)),
                );
                write!(out, "{style}{text}{style:#}").expect("a vector grows");
            }
            out.push(b'\n');
        }
    }
}

impl Drawing {
    pub(super) fn is_staggered(&self) -> bool {
        let [rows, columns, layers] = self.sides;
        self.board.lattice() != Lattice::Square
            && (rows * layers).saturating_mul(rows + columns + layers) <= MOST_PLACES
    }

    pub(super) fn write_staggered(&self, in_colour: bool, out: &mut Vec<u8>) {
        let (board, geometry) = (&*self.board, Geometry::new(&self.board));
        let margin = board.cells().map(|cell| board.layout().place(cell)).min().unwrap_or(0);
        let has_areas = board.free_cells().any(|cell| self[cell].area != 0);
        let width = board.cells().map(|cell| self.text(cell).width()).max().unwrap_or(0).max(1);
        for layer in 0..board.layers() {
            let mut sheet = Sheet { lines: Vec::new() };
            for cell in geometry.cells_of(layer) {
                let is_inner = |other| has_areas && self[other].area == self[cell].area;
                let borders = Vec::from_iter(
                    geometry.sides(cell).map(|of| !of.neighbour.is_some_and(is_inner)),
                );
                let place = board.layout().place(cell) - margin;
                match board.lattice() {
                    Lattice::Triangle => {
                        self.add_triangle(cell, place, width, &borders, &mut sheet)
                    }
                    Lattice::Sphere => self.add_ball(cell, place, width, &mut sheet),
                    _ if has_areas || in_colour => {
                        self.add_hexagon(cell, place, width, &borders, &mut sheet)
                    }
                    _ => sheet.label(place * (width / 2 + 1), cell.row(), self.text(cell)),
                }
            }
            out.extend_from_slice(if layer > 0 { b"---\n" } else { b"" });
            sheet.write(in_colour, out);
        }
    }

    fn text(&self, cell: Cell) -> &str {
        self.labels.text(self[cell].label)
    }

    fn add_ball<'d>(&'d self, cell: Cell, place: usize, width: usize, sheet: &mut Sheet<'d>) {
        let (x, y) = (place * (width / 2 + 2), cell.row());
        sheet.paint(x..x + width + 2, y, self[cell]);
        sheet.stroke(x, y, "(");
        sheet.label(x + 1, y, self.text(cell));
        sheet.stroke(x + width + 1, y, ")");
    }

    /// `borders` says which of its sides are drawn, clockwise from the top left.
    fn add_hexagon<'d>(
        &'d self,
        cell: Cell,
        place: usize,
        width: usize,
        borders: &[bool],
        sheet: &mut Sheet<'d>,
    ) {
        let quarter = width / 4 + 1;
        let (x, y) = (2 * quarter * place, 2 * cell.row());
        let sides =
            [(1, 0, "/"), (3, 0, "\\"), (4, 1, "|"), (3, 2, "/"), (1, 2, "\\"), (0, 1, "|")];
        for (&(right, down, mark), &is_border) in sides.iter().zip(borders) {
            match is_border {
                true => sheet.stroke(x + right * quarter, y + down, mark),
                false => sheet.place(x + right * quarter, y + down).1 = Some(self[cell]),
            }
        }
        for (down, inset) in [(0, quarter), (1, 0), (2, quarter)] {
            sheet.paint(x + inset + 1..x + 4 * quarter - inset, y + down, self[cell]);
        }
        sheet.label(x + 2 * quarter - self.text(cell).width() / 2, y + 1, self.text(cell));
    }

    /// `borders` starts with the level side, and goes clockwise.
    fn add_triangle<'d>(
        &'d self,
        cell: Cell,
        place: usize,
        width: usize,
        borders: &[bool],
        sheet: &mut Sheet<'d>,
    ) {
        let (middle, points_up) = (width.div_ceil(2), !cell.column().is_multiple_of(2));
        let height = 2 * middle + 1;
        let (x, y) = (place / 2 * height, cell.row() * height + 1);
        let (marks, slants) = match points_up {
            true => (["/", "\\"], [borders[1], borders[2]]),
            false => (["\\", "/"], [borders[2], borders[1]]),
        };
        for down in 0..height {
            let inset = if points_up { height - 1 - down } else { down };
            let ends = [x + inset, x + 2 * height - 1 - inset];
            sheet.paint(ends[0] + usize::from(slants[0])..ends[1], y + down, self[cell]);
            (0..2)
                .filter(|&of| slants[of])
                .for_each(|of| sheet.stroke(ends[of], y + down, marks[of]));
        }
        let level = if points_up { y + height - 1 } else { y - 1 };
        (x..x + 2 * height).filter(|_| borders[0]).for_each(|x| sheet.stroke(x, level, "_"));
        sheet.label(x + middle + 1, y + middle, self.text(cell));
    }
}
