//! The reader of staggered pictures. Where a mark stands in its line says which cell it is, and the
//! outlines that are printed around cells are skipped.

use dlx::text::Diagnostic;
use dlx::text::reading::{DELIMITERS, RowReader, Source, characters, is_separator};

use super::doubts::{Row, Rows};
use super::{OUTLINES, outlined_pitch};
use crate::layout::Layout;
use crate::text::is_layer_break;
use crate::transform::{Point, minus};
use crate::{Error, Lattice, MAX_CELLS};

#[derive(Clone, Copy)]
struct Spot<'t> {
    mark: &'t str,
    layer: i32,
    row: i32,
    /// The distance from the start of the line, in characters.
    place: i32,
    /// Whether the mark is the first of its row.
    is_first: bool,
    points_up: Option<bool>,
}

impl Spot<'_> {
    fn width(&self) -> i32 {
        self.mark.chars().count() as i32
    }
}

/// The marks of a picture, before their cells are worked out.
pub(crate) struct Marks<'t> {
    source: Source<'t>,
    spots: Vec<Spot<'t>>,
    is_outlined: bool,
    /// Whether any two marks touch.
    pub is_packed: bool,
    /// Whether the first row starts at the margin, as it does once a text has been trimmed.
    pub may_lack_indent: bool,
}

/// Whether most lines have outlines. One line is not enough, because a title may have a bracket.
fn has_outlines(text: &str) -> bool {
    let lines = RowReader::rows(text).filter(|line| !is_layer_break(line));
    text.contains(['\\', '('])
        && 2 * lines.clone().filter(|line| line.contains(OUTLINES)).count() > lines.count()
}

impl<'t> Marks<'t> {
    pub fn read(text: &'t str) -> Result<Self, Diagnostic> {
        let (source, is_outlined) = (Source(text), has_outlines(text));
        let (mut spots, mut layer, mut row) = (Vec::<Spot<'_>>::new(), 0, 0);
        let has_delimiter = |line: &str| line.trim().contains(DELIMITERS);
        let is_sheet = RowReader::rows(text).any(has_delimiter);
        for line in RowReader::rows(text) {
            // Before a spreadsheet's lone cell, tabs are empty cells and not an indent.
            let is_delimited = has_delimiter(line) || (is_sheet && !line.contains(' '));
            let start = spots.len();
            if is_layer_break(line) {
                (layer, row) = (layer + i32::from(row > 0), 0);
                continue;
            }
            let (mut place, mut previous) = (0, ' ');
            let is_mark = |of| !(is_separator(of) || (is_outlined && OUTLINES.contains(&of)));
            for (letter, mark) in characters(line) {
                // Within outlines, a label may be a word.
                if is_outlined && is_mark(letter) && is_mark(previous) {
                    let word = &mut spots.last_mut().expect("the word has begun").mark;
                    *word = source.between(word, mark);
                } else if is_mark(letter) {
                    let points_up = match if is_outlined { previous } else { letter } {
                        '/' | '^' => Some(true),
                        '\\' | 'v' | 'V' => Some(false),
                        _ => None,
                    };
                    let (place, is_first) = (place, spots.len() == start);
                    spots.push(Spot { mark, layer, row, place, is_first, points_up });
                }
                if spots.len() > MAX_CELLS || place as usize > 4 * MAX_CELLS {
                    return Err(source.at(mark, Error::BoardTooLarge));
                }
                // A spreadsheet's cells are as if a space parted them.
                place += match is_delimited {
                    true => 2 * i32::from(DELIMITERS.contains(&letter)),
                    false => 1,
                };
                previous = letter;
            }
            row += i32::from(spots.len() > start);
        }
        // Hexagons have their labels in the middle.
        if is_outlined && text.contains('|') {
            spots.iter_mut().for_each(|spot| spot.place += spot.width() / 2);
        }
        let touch = |pair: &[Spot<'_>]| !pair[1].is_first && pair[1].place - pair[0].place < 2;
        let is_packed = spots.windows(2).any(touch);
        if spots.is_empty() {
            return Err(source.at_start("the picture has no rows"));
        }
        let may_lack_indent = RowReader::rows(text).next().is_some_and(|line| {
            !line.starts_with(is_separator) && Source(line).span(spots[0].mark).is_some()
        });
        Ok(Self { source, spots, is_outlined, is_packed, may_lack_indent })
    }

    pub fn iter(&self) -> impl Iterator<Item = &'t str> {
        self.spots.iter().map(|spot| spot.mark)
    }

    /// The first row, if it is the only one with labels and they could be the sides of a board.
    pub(crate) fn size_line(&self) -> Option<&'t str> {
        let first = self.spots.chunk_by(|_, next| !next.is_first).next()?;
        let is_label = |spot: &Spot<'_>| !".01Xx*#^vV".contains(spot.mark);
        let is_digit = |spot: &Spot<'_>| spot.mark.bytes().all(|byte| byte.is_ascii_digit());
        let is_size = (!self.is_outlined && first.len() <= 3 && first.len() < self.spots.len())
            && (first.iter().all(is_digit) && first.iter().any(is_label))
            && !self.spots[first.len()..].iter().any(is_label);
        is_size.then_some(first[0].mark)
    }

    /// How far apart the marks of neighbours stand in a row without outlines. Where no two are that
    /// near, a board is spaced widely, but a shape may have gaps.
    fn pitch(&self, is_shape: bool) -> Result<i32, Diagnostic> {
        let pairs = self.spots.windows(2).filter(|pair| !pair[1].is_first);
        let gaps = pairs.map(|pair| (pair[1].place - pair[0].place, pair[1].mark));
        match gaps.min_by_key(|&(gap, _)| gap) {
            Some((..2, _)) => Ok(1),
            None | Some((2, _)) => Ok(2),
            Some((4, _)) if !is_shape => Ok(4),
            Some((_, mark)) => Err(self
                .source
                .at(mark, "it is unclear whether these spaces are gaps")
                .with_help("put one space between the cells of a row, and mark each gap")),
        }
    }

    /// Where the rows lie on the page, if the marks of neighbours are `pitch` apart.
    fn rows(&self, lattice: Lattice, pitch: i32) -> Rows<'t> {
        let step = if lattice == Lattice::Triangle { pitch } else { (pitch / 2).max(1) };
        let row = |spots: &[Spot<'t>]| {
            let (first, last) = (spots[0], spots[spots.len() - 1]);
            let phase = match lattice {
                Lattice::Triangle => {
                    spots.iter().find_map(|of| Some(of.place / step + i32::from(of.points_up?)))
                }
                _ => (!self.is_packed).then_some(first.place / step),
            };
            let (text, layer) = (self.source.between(first.mark, last.mark), first.layer);
            Row { text, layer, start: first.place / step, end: last.place / step, phase }
        };
        let height = match lattice {
            Lattice::Hex if self.is_outlined => 2,
            Lattice::Triangle if self.is_outlined => pitch as usize,
            _ => 1,
        };
        let rows = self.spots.chunk_by(|_, next| !next.is_first).map(row).collect();
        Rows { source: self.source, rows, height, is_packed: self.is_packed }
    }

    /// The cell of each mark. Rows that are not staggered are those of a parallelogram, and on a board
    /// must be equally long.
    pub fn cells(
        &self,
        lattice: Lattice,
        is_shape: bool,
    ) -> Result<(Layout, Vec<Point>), Diagnostic> {
        let widest = self.spots.iter().map(Spot::width).fold(1, i32::max) as usize;
        let pitch = match self.is_outlined {
            true => outlined_pitch(lattice, widest) as i32,
            false => self.pitch(is_shape)?,
        };
        let (spots, half) = (&self.spots, (pitch / 2).max(1));
        let starts = || spots.iter().filter(|spot| spot.is_first);
        let is_half_off =
            |spot: &Spot<'_>, from: &Spot<'_>| (spot.place - from.place) / half % 2 != 0;
        let mut pairs = starts().zip(starts().skip(1));
        let is_staggered = !self.is_packed && pairs.any(|(a, b)| b.row > 0 && is_half_off(b, a));
        let is_centred = !self.is_packed && starts().any(|spot| is_half_off(spot, &spots[0]));
        let hint = spots.iter().find(|spot| spot.points_up.is_some());
        let rows = self.rows(lattice, pitch);
        rows.check_blank_lines()?;
        let (layout, cells) = match (lattice, hint) {
            (Lattice::Triangle, Some(hint)) => (Layout::Triangle, self.triangles(hint, pitch)),
            (Lattice::Hex, _) if is_staggered => (Layout::Hex, self.spaced(pitch, [half, 0])),
            (Lattice::Sphere, _) if is_staggered => {
                (Layout::HexStack, self.spaced(pitch, [half, 0]))
            }
            (Lattice::Sphere, _) => {
                (Layout::SquareStack, self.spaced(pitch, [0, half * i32::from(is_centred)]))
            }
            _ => (lattice.into(), self.parallelogram(lattice, pitch, is_shape)),
        };
        let mut cells = match self.may_lack_indent {
            true => {
                rows.check_indent(cells, is_shape, is_centred && layout == Layout::SquareStack)?
            }
            false => cells?,
        };
        if let Some(spot) = spots.iter().find(|spot| spot.layer > 0 && !layout.has_layers()) {
            return Err(self.source.at(spot.mark, format!("the {lattice} lattice has no layers")));
        }
        let corner = layout.corner(cells.iter().copied()).expect("there is a mark");
        cells.iter_mut().for_each(|cell| *cell = minus(*cell, corner));
        Ok((layout, cells))
    }

    /// The cell of each mark, if neighbours stand `pitch` apart, and each row and each layer starts
    /// further right than the one before by `by_row` and `by_layer`.
    fn spaced(&self, pitch: i32, [by_row, by_layer]: [i32; 2]) -> Result<Vec<Point>, Diagnostic> {
        let cell = |spot: &Spot<'_>| {
            // Wide labels times many rows pass 32 bits, but the quotient does not.
            let indent = i64::from(spot.row) * i64::from(by_row)
                + i64::from(spot.layer) * i64::from(by_layer);
            let offset = i64::from(spot.place - self.spots[0].place) - indent;
            if offset % i64::from(pitch) == 0 {
                return Ok([spot.row, (offset / i64::from(pitch)) as i32, spot.layer]);
            }
            let error = self.source.at(spot.mark, "this mark is not in line with the others");
            Err(error.with_help(match by_row {
                0 => "put one space between the cells of a row",
                _ => "put one space between the cells, and shift each row against the one above",
            }))
        };
        let cells = self.spots.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        match (1..cells.len()).find(|&number| cells[number] == cells[number - 1]) {
            Some(twin) => Err(self.source.at(self.spots[twin].mark, "a cell takes one mark")),
            None => Ok(cells),
        }
    }

    fn triangles(&self, hint: &Spot<'_>, pitch: i32) -> Result<Vec<Point>, Diagnostic> {
        let mut cells = self.spaced(pitch, [pitch, 0])?;
        let column = (hint.place - self.spots[0].place) / pitch - hint.row;
        let shift = (column + i32::from(hint.points_up == Some(true))) & 1;
        for (cell, spot) in cells.iter_mut().zip(&self.spots) {
            cell[1] += shift;
            if spot.points_up == Some(cell[1] & 1 == 0) {
                let help = "`^` and `v` take turns, along a row and down the page";
                let error = self.source.at(spot.mark, "this triangle points the wrong way");
                return Err(error.with_help(help));
            }
        }
        Ok(cells)
    }

    fn parallelogram(
        &self,
        lattice: Lattice,
        pitch: i32,
        pads: bool,
    ) -> Result<Vec<Point>, Diagnostic> {
        let mut rows = self.spots.chunk_by(|_, next| !next.is_first);
        let top = rows.next().expect("there is a mark");
        let is_odd =
            |row: &&[Spot<'_>]| row[0].place != top[0].place || !(pads || row.len() == top.len());
        let Some(row) = rows.find(is_odd) else { return self.spaced(pitch, [0, 0]) };
        let error = self.source.at(row[0].mark, "it is unclear where this row lies");
        Err(error.with_help(match lattice {
            Lattice::Triangle => "write `^` and `v` for the triangles that point up and down",
            _ => "put one space between the cells, and shift each row against the one above",
        }))
    }
}
