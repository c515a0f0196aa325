//! The outline of a set of cells, as closed paths that may run a little inside it.

use std::collections::{BTreeSet, HashSet};

use dlx_grid::Cell;
use dlx_grid::plane::{Geometry, Point, Side};

use crate::path::polyline;

/// The path around the cells, `inset` inside their edge. The loops around holes run anticlockwise,
/// so a fill leaves them open.
pub(super) fn outline(geometry: Geometry<'_>, cells: &BTreeSet<Cell>, inset: f64) -> String {
    let inner = |side: &Side| side.neighbour.filter(|neighbour| cells.contains(neighbour));
    let (mut path, mut seen) = (String::new(), HashSet::new());
    for &start in cells {
        for (first, _) in geometry.sides(start).enumerate().filter(|of| inner(&of.1).is_none()) {
            let (mut cell, mut number, mut corners) = (start, first, Vec::new());
            // The walk keeps the set on its right, and turns about a corner to cross an inner side.
            while let Some(side) = geometry.sides(cell).nth(number) {
                if let Some(next) = inner(&side) {
                    let back = geometry.sides(next).position(|of| of.neighbour == Some(cell));
                    (cell, number) = (next, back.unwrap_or(0));
                } else if seen.insert((cell, number)) {
                    corners.push(side.ends[0]);
                } else {
                    break;
                }
                number = (number + 1) % geometry.sides(cell).len();
            }
            if !corners.is_empty() {
                path += &(polyline(moved_in(&corners, inset)) + "z");
            }
        }
    }
    path
}

/// The corners of a loop whose sides have moved to their right, without those where it goes straight.
fn moved_in(corners: &[Point], inset: f64) -> impl Iterator<Item = Point> {
    (0..corners.len()).filter_map(move |number| {
        let [before, at, after] = [0, 1, 2].map(|of| corners[(number + of) % corners.len()]);
        let (first, second) = ((at - before).normal(), (after - at).normal());
        let cosine = first.dot(second);
        (cosine < 0.999).then(|| at + (first + second) * (inset / (1.0 + cosine)))
    })
}
