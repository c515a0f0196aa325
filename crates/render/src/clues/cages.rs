//! The outlines of labelled and listed groups, and their clues and those of regions, each in the
//! corner of its first cell.

use std::collections::{BTreeMap, BTreeSet};

use dlx_grid::Cell;
use dlx_grid::plane::{Geometry, Point};
use dlx_puzzles::clues::{Form, GroupClue};
use dlx_puzzles::{Condition, Puzzle};

use super::wording::Wording;
use super::{by_layer, corner_text};
use crate::colour::LINE;
use crate::figure::{Figure, GIVEN, fit, width};
use crate::outline::outline;
use crate::path::polyline;
use crate::svg::BOLD;

/// Draws the cages, and returns whether any corner has a clue. With `has_borders` their outlines
/// are dashed, because regions or pieces have the bold lines.
pub(super) fn draw(
    geometry: Geometry<'_>,
    puzzle: &Puzzle,
    region_names: &[String],
    clues: &[&GroupClue],
    has_borders: bool,
    layers: &mut [Figure],
) -> bool {
    let is_cage =
        |clue: &GroupClue| clue.form == Form::Cage && *clue.condition != Condition::Increasing;
    let clues = clues.iter().copied().filter(|clue| is_cage(clue) || clue.form == Form::Region);
    let cells = |clue: &GroupClue| BTreeSet::from_iter(clue.cells.iter().copied());
    let cages = BTreeSet::from_iter(clues.clone().filter(|clue| is_cage(clue)).map(cells));
    let caged = BTreeSet::from_iter(cages.iter().flatten());
    let is_dashed = has_borders || caged.len() < cages.iter().map(BTreeSet::len).sum();
    for (layer, cells) in cages.iter().flat_map(|cage| by_layer(cage.iter().copied())) {
        let (inset, width, dashes) = if is_dashed {
            (0.1, 0.025, r#" stroke-dasharray=".09 .06""#)
        } else {
            (0.0, BOLD, "")
        };
        layers[layer].stroke(&outline(geometry, &cells, inset), LINE, width, dashes);
    }

    let wording = Wording::new(clues.clone(), is_dashed);
    let mut corners = BTreeMap::<Cell, Vec<String>>::new();
    for clue in clues {
        let Some((text, &first)) = wording.text(clue).zip(clue.cells.iter().min()) else {
            continue;
        };
        let region = puzzle.region(first).filter(|_| clue.form == Form::Region);
        let name = region.map_or(String::new(), |region| format!("{}: ", region_names[region]));
        corners.entry(first).or_default().push(name + &text);
    }
    for (&cell, texts) in &corners {
        let ((start, room), text) = (corner_text(geometry, cell), texts.join(" "));
        let (size, figure) = (fit(&text, 0.26, room), &mut layers[cell.layer()]);
        let length = Point::new(width(&text, size), 0.0);
        if is_dashed && caged.contains(&cell) {
            // The clue interrupts the dashes.
            figure.stroke(&polyline([start, start + length]), "#fff", 0.28, "");
        }
        figure.text(&text, start + length * 0.5, size, GIVEN);
    }
    !corners.is_empty()
}
