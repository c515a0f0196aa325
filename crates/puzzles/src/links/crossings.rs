//! Which links cross. Two do if they share any spot that is not an end of both.

use std::collections::BTreeSet;

use dlx_grid::transform::{Point, cross, dot, minus, plus, point};
use dlx_grid::{Board, Cell, block};
use foldhash::HashMap;

use super::Link;
use crate::error::Error;
use crate::limit::Limit;

/// A vector in the lattice's space. Products of four coordinates pass 64 bits.
type Vector = [i128; 3];

/// The pairs of edges that cross, ascending. Only edges whose bounding boxes meet are compared.
pub(super) fn among(edges: &[Link], points: &Board) -> Result<Vec<[u32; 2]>, Error> {
    let (layout, mut crossings, mut tries) = (points.layout(), BTreeSet::new(), 0);
    let kinds = layout.kinds() as i32;
    // For each spot, the edges whose boxes have it, each with its ends as seen from that spot.
    let mut boxes = HashMap::<Point, Vec<(u32, [Vector; 2])>>::default();
    for (number, edge) in (0..).zip(edges) {
        let ends = [point(edge.ends[0]), plus(point(edge.ends[0]), edge.step)];
        // A box of triangles is one of whole rhombi.
        let [from, to] = ends.map(|[row, column, layer]| [row, column.div_euclid(kinds), layer]);
        let sides = [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]) as usize + 1);
        Limit::CROSSING_TRIES.check(sides.into_iter().fold(1, usize::saturating_mul))?;
        for offset in block(Cell::new(0, 0), sides) {
            let mut spot = plus([0, 1, 2].map(|axis| from[axis].min(to[axis])), point(offset));
            spot[1] *= kinds;
            let own = ends.map(|end| layout.centre(minus(end, spot)).map(i128::from));
            let others = boxes.entry(points.wrapped(spot)).or_default();
            tries += 1 + others.len();
            Limit::CROSSING_TRIES.check(tries)?;
            let crossed =
                others.iter().filter(|(other, ends)| *other != number && intersect(own, *ends));
            crossings.extend(crossed.map(|&(other, _)| [other, number]));
            others.push((number, own));
        }
    }
    Ok(Vec::from_iter(crossings))
}

fn intersect([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> bool {
    let between = |from: Vector, to: Vector| [0, 1, 2].map(|axis| to[axis] - from[axis]);
    let (first, second, apart) = (between(a, b), between(c, d), between(a, c));
    let up = cross(first, second);
    if up == [0; 3] {
        let [near, far] = [c, d].map(|end| dot(between(a, end), first));
        let overlap = near.max(far).min(dot(first, first)) - near.min(far).max(0);
        return cross(first, apart) == [0; 3] && overlap > 0;
    }
    // The two lines meet at these shares of `whole` along each link.
    let (whole, shares) = (dot(up, up), [second, first].map(|of| dot(cross(apart, of), up)));
    (dot(apart, up) == 0 && shares.iter().all(|share| (0..=whole).contains(share)))
        && shares.iter().any(|share| (1..whole).contains(share))
}
