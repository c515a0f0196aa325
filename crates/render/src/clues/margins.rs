//! The clues of rows, columns and diagonals, each before the start of its line. Clues of one sort
//! share a *track* along the edge of the board, and further tracks lie further out.

use std::collections::BTreeMap;

use dlx_grid::plane::{Geometry, Point};
use dlx_puzzles::Condition;
use dlx_puzzles::clues::{Form, GroupClue};

use super::places::{is_reversed, margin};
use super::wording::{Wording, measure, numbers};
use crate::figure::{Figure, GIVEN, PLAIN, fit, width};
use crate::path::polyline;

const SIZE: f64 = 0.48;
const HEADING_SIZE: f64 = 0.3;
/// The distance from the edge of the board to the first track.
const START: f64 = 0.12;

pub(super) fn draw(geometry: Geometry<'_>, clues: &[&GroupClue], layers: &mut [Figure]) {
    let has_diagonals = clues.iter().any(|clue| clue.form == Form::Diagonal);
    for form in [Form::Row, Form::Column, Form::Diagonal] {
        let (tracks, mut depth) = (tracks(geometry, clues, form), START);
        let wording = Wording::new(tracks.values().flatten().copied(), true);
        let texts = |clue: &GroupClue| match form {
            Form::Diagonal if geometry.is_square() => Vec::from_iter(wording.text(clue)),
            _ => numbers(&clue.condition),
        };
        for (&(word, of, _), track) in &tracks {
            let is_plain = word == "count" || (tracks.len() == 1 && word != "product");
            let heading = format!("{} {of}", if is_plain { "" } else { word });
            let heading = if form == Form::Diagonal { "" } else { heading.trim() };
            let widths = track.iter().flat_map(|clue| texts(clue)).map(|text| width(&text, SIZE));
            let widest = widths.fold(width(heading, HEADING_SIZE), f64::max);
            let is_upright = form == Form::Column && geometry.is_square();
            let pitch = if is_upright { SIZE } else { widest.max(SIZE - 0.1) } + 0.16;
            let mut longest = 1;
            for clue in track {
                let ((edge, step), mut texts) =
                    (margin(geometry, form, clue.cells[0]), texts(clue));
                longest = longest.max(texts.len());
                if !is_reversed(geometry, form) {
                    texts.reverse();
                }
                for (place, text) in texts.iter().enumerate() {
                    let at = edge + step * (depth + pitch * (place as f64 + 0.5));
                    let size = if is_upright { fit(text, SIZE, 0.92) } else { SIZE };
                    layers[clue.cells[0].layer()].text(text, at, size, GIVEN);
                }
            }
            if !heading.is_empty() {
                // The heading follows the track's last number, and that of a diagonal beyond it.
                let room = width(heading, HEADING_SIZE) / 2.0 + f64::from(has_diagonals) * 1.2;
                let (last, beyond) = match form {
                    Form::Row => (geometry.board.cells_of(0).last(), Point::new(0.0, 0.75)),
                    _ => (
                        geometry.board.cells_of(0).max_by_key(|cell| cell.column()),
                        Point::new(0.6 + room, 0.0),
                    ),
                };
                let (edge, step) = margin(geometry, form, last.expect("a board has a cell"));
                let at = edge + step * (depth + pitch / 2.0);
                layers.iter_mut().for_each(|of| of.text(heading, at + beyond, HEADING_SIZE, PLAIN));
            }
            depth += pitch * longest as f64;
        }
    }
}

/// The clues of each track. Its key is what the numbers measure, what counts, and how many such
/// clues a line has nearer to the board.
type Tracks<'c> = BTreeMap<(&'static str, &'c str, usize), Vec<&'c GroupClue>>;

fn tracks<'c>(geometry: Geometry<'_>, clues: &[&'c GroupClue], form: Form) -> Tracks<'c> {
    let (mut tracks, mut earlier) = (Tracks::new(), BTreeMap::new());
    for &clue in clues.iter().filter(|clue| clue.form == form) {
        let Some((word, _)) = measure(&clue.condition) else { continue };
        // A quota lists only the free cells, and so may start later than a rule on the same line.
        let (cell, of) = (clue.cells[0], &*clue.of);
        let edge = margin(geometry, form, cell).0;
        let line = (cell.layer(), edge.to_string());
        let count = earlier.entry((word, of, line)).and_modify(|count| *count += 1).or_insert(0);
        tracks.entry((word, of, *count)).or_default().push(clue);
    }
    tracks
}

/// A thin line shows that a long diagonal of squares has a condition.
pub(super) fn draw_diagonals(geometry: Geometry<'_>, clues: &[GroupClue], layers: &mut [Figure]) {
    let is_drawn =
        |clue: &&GroupClue| geometry.is_square() && *clue.condition != Condition::Connected;
    for clue in clues.iter().filter(|clue| clue.form == Form::Diagonal).filter(is_drawn) {
        let (corner, step) = margin(geometry, clue.form, clue.cells[0]);
        let line = polyline([corner, corner - step * clue.cells.len() as f64]);
        layers[clue.cells[0].layer()].stroke(&line, "#bbb", 0.03, "");
    }
}
