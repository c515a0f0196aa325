//! Pictures on the lattices whose rows or layers are staggered. Where a mark stands in its line says
//! which cell it is, and the outlines that are printed around cells are skipped.

use dlx::text::Diagnostic;
use dlx::text::reading::{DELIMITERS, RowReader, Source, characters, is_separator};

use super::is_layer_break;
use crate::board::layout::Layout;
use crate::board::transform::{Point, minus};
use crate::{Error, Lattice, MAX_CELLS};

/// What hexagons, triangles and balls are drawn with.
pub const OUTLINES: [char; 6] = ['/', '\\', '|', '_', '(', ')'];

#[derive(Clone, Copy)]
struct Spot<'t> {
    mark: &'t str,
    layer: i32,
    row: i32,
    /// In characters from the start of the line.
    place: i32,
    /// Whether it is the first of its row.
    is_first: bool,
    points_up: Option<bool>,
}

/// The marks of a picture, before their cells are worked out.
pub struct Marks<'t> {
    source: Source<'t>,
    spots: Vec<Spot<'t>>,
    is_outlined: bool,
    /// Whether any two marks touch.
    pub is_packed: bool,
}

impl<'t> Marks<'t> {
    pub fn read(text: &'t str) -> Result<Self, Diagnostic> {
        let (source, is_outlined) = (Source(text), text.contains(['\\', '(']));
        let (mut spots, mut layer, mut row) = (Vec::<Spot<'_>>::new(), 0, 0);
        for line in RowReader::rows(text) {
            let (start, is_delimited) = (spots.len(), line.trim().contains(DELIMITERS));
            if is_layer_break(line) {
                (layer, row) = (layer + i32::from(row > 0), 0);
                continue;
            }
            let (mut place, mut previous) = (0, ' ');
            for (letter, mark) in characters(line) {
                let is_mark = !is_separator(letter) && !(is_outlined && OUTLINES.contains(&letter));
                if is_mark {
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
        let touch = |pair: &[Spot<'_>]| !pair[1].is_first && pair[1].place - pair[0].place < 2;
        let is_packed = spots.windows(2).any(touch);
        if spots.is_empty() {
            return Err(source.at_start("the picture has no rows"));
        }
        Ok(Self { source, spots, is_outlined, is_packed })
    }

    pub fn iter(&self) -> impl Iterator<Item = &'t str> {
        self.spots.iter().map(|spot| spot.mark)
    }

    /// The cell of each mark. Rows that are not staggered are those of a parallelogram, and must be
    /// equally long unless `pads_rows`.
    pub fn cells(
        &self,
        lattice: Lattice,
        pads_rows: bool,
    ) -> Result<(Layout, Vec<Point>), Diagnostic> {
        let (spots, half) = (&self.spots, if self.is_outlined { 2 } else { 1 });
        let starts = || spots.iter().filter(|spot| spot.is_first);
        let is_half_off =
            |spot: &Spot<'_>, from: &Spot<'_>| (spot.place - from.place) / half % 2 != 0;
        let mut pairs = starts().zip(starts().skip(1));
        let is_staggered = !self.is_packed && pairs.any(|(a, b)| b.row > 0 && is_half_off(b, a));
        let is_centred = !self.is_packed && starts().any(|spot| is_half_off(spot, &spots[0]));
        let pitch = if self.is_packed { 1 } else { 2 * half };
        let hint = spots.iter().find(|spot| spot.points_up.is_some());
        let (layout, mut cells) = match (lattice, hint) {
            (Lattice::Triangle, Some(hint)) => (Layout::Triangle, self.triangles(hint)?),
            (Lattice::Hex, _) if is_staggered => (Layout::Hex, self.spaced(pitch, [half, 0])?),
            (Lattice::Sphere, _) if is_staggered => {
                (Layout::HexStack, self.spaced(pitch, [half, 0])?)
            }
            (Lattice::Sphere, _) => {
                (Layout::SquareStack, self.spaced(pitch, [0, half * i32::from(is_centred)])?)
            }
            _ => (lattice.into(), self.parallelogram(lattice, pitch, pads_rows)?),
        };
        if let Some(spot) = spots.iter().find(|spot| spot.layer > 0 && !layout.has_layers()) {
            return Err(self.source.at(spot.mark, format!("the {lattice} lattice has no layers")));
        }
        let corner = layout.corner(cells.iter().copied()).expect("there is a mark");
        cells.iter_mut().for_each(|cell| *cell = minus(*cell, corner));
        Ok((layout, cells))
    }

    /// The cells, if they stand `pitch` apart and each row and each layer starts so much further right.
    fn spaced(&self, pitch: i32, [by_row, by_layer]: [i32; 2]) -> Result<Vec<Point>, Diagnostic> {
        let cell = |spot: &Spot<'_>| {
            let offset =
                spot.place - self.spots[0].place - spot.row * by_row - spot.layer * by_layer;
            if offset % pitch == 0 {
                return Ok([spot.row, offset / pitch, spot.layer]);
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

    fn triangles(&self, hint: &Spot<'_>) -> Result<Vec<Point>, Diagnostic> {
        let pitch = if self.is_outlined { 3 } else { 2 - i32::from(self.is_packed) };
        let mut cells = self.spaced(pitch, [pitch, 0])?;
        let column = (hint.place - self.spots[0].place) / pitch - hint.row;
        let shift = (column + i32::from(hint.points_up == Some(true))) & 1;
        for (cell, spot) in cells.iter_mut().zip(&self.spots) {
            cell[1] += shift;
            if spot.points_up == Some(cell[1] & 1 == 0) {
                let error = self.source.at(spot.mark, "this triangle points the wrong way");
                return Err(
                    error.with_help("`^` and `v` take turns, along a row and down the page")
                );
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
