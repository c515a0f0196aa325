//! The kernel that pairs the placements of two quarters of a board.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::lanes::{LANES, Lanes, Words};
use super::states::States;

/// This many meetings of an outer placement and an inner tile are noted before any is tested.
const MEETINGS: usize = 512;

/// Up to a vector of a quarter's placements, as their leftward and rightward diagonals.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Tile {
    /// The diagonals are seen from the seam between the quarters, and from the cut.
    pub seam: [Words; 2],
    pub cut: [Words; 2],
}

/// Where the placements of an outer and an inner quarter lie, in lanes. Each starts a tile.
pub(super) type Share = [Range<u32>; 2];

/// Adds the diagonals, at the cut, of each share's pairs of placements that do not clash.
///
/// The quarters of a board with holes are short and uneven, so loops over them end unpredictably.
/// Hence the meetings are noted a vector at a time, and then tested in one long loop.
#[inline(always)]
pub(super) fn pair<V: Lanes>(tiles: [&[Tile]; 2], shares: &[Share], to: &mut States) {
    const STEP: u32 = LANES as u32;
    let (mut outers, mut inners) = ([0; MEETINGS + LANES], [0; MEETINGS + LANES]);
    let (lanes, mut len) = (V::from_words(from_fn(|lane| lane as u32)), 0);
    for [outer, inner] in shares {
        let (mut at_outer, mut at_inner) = (outer.start, inner.start);
        let outer_end = if inner.is_empty() { outer.start } else { outer.end };
        loop {
            let in_use = (1 << (inner.end - at_inner).min(STEP)) - 1;
            V::splat(at_outer).add(lanes).store(&mut outers, len);
            V::splat((at_inner / STEP) << LANES | in_use).store(&mut inners, len);
            len += (outer_end - at_outer).min(STEP) as usize;
            if len >= MEETINGS {
                meet::<V>(tiles, [&outers[..len], &inners[..len]], to);
                len = 0;
            }
            let wraps = at_inner + STEP >= inner.end;
            at_inner = select_unpredictable(wraps, inner.start, at_inner + STEP);
            at_outer += u32::from(wraps) * STEP;
            if at_outer >= outer_end {
                break;
            }
        }
    }
    meet::<V>(tiles, [&outers[..len], &inners[..len]], to);
}

/// Tests each outer placement against an inner tile, whose number stands above a bit for each of
/// its lanes in use.
#[inline(always)]
fn meet<V: Lanes>(tiles: [&[Tile]; 2], [outers, inners]: [&[u32]; 2], to: &mut States) {
    to.reserve(outers.len() * LANES);
    let [to_left, to_right, _] = &mut to.planes;
    let (to_right, to_left) = (&mut to_right[..to_left.len()], &mut to_left[..]);
    let mut len = to.len;
    for (&outer, &inner) in outers.iter().zip(inners) {
        let (one, lane) = (&tiles[0][outer as usize / LANES], outer as usize % LANES);
        let others = &tiles[1][inner as usize >> LANES];
        let on_left = V::from_words(others.seam[0]).and(V::splat(one.seam[0][lane]));
        let on_right = V::from_words(others.seam[1]).and(V::splat(one.seam[1][lane]));
        let safe = on_left.or(on_right).zeros() & inner as u8;
        let left = V::from_words(others.cut[0]).or(V::splat(one.cut[0][lane])).compress(safe);
        let right = V::from_words(others.cut[1]).or(V::splat(one.cut[1][lane])).compress(safe);
        left.store(to_left, len);
        right.store(to_right, len);
        len += safe.count_ones() as usize;
    }
    to.len = len;
}
