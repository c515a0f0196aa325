//! The inner loop that extends a list of states, written once for every instruction set.
//!
//! It is inlined into a function that is compiled for the instruction set. A closure might not be
//! inlined with it, so vector operations stay out of closures.

use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::states::{LANES, States, View};

/// The most states that [`place`] takes: a word has a bit for each of their vectors.
pub(super) const BATCH: usize = 64 * LANES;

/// A row to fill, and the way to the next.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub open: u32,
    /// The next row is this far down, or up if the number is negative.
    pub rows: i32,
}

/// Adds every way to put one more queen on the step's row, as seen from the next row. It takes at
/// most [`BATCH`] states.
#[inline(always)]
pub(super) fn place<S: Simd>(simd: S, from: View<'_>, step: Step, to: &mut States) {
    to.reserve(from.len * step.open.count_ones() as usize);
    let padded = from.len.next_multiple_of(LANES);
    let [mut leftward, mut rightward, columns] =
        from.planes.map(|plane| plane[..padded].as_chunks::<LANES>().0);
    let [to_leftward, to_rightward, to_columns] = &mut to.planes;
    let size = to_columns.len();
    let (mut to_leftward, mut to_rightward) = (&mut to_leftward[..size], &mut to_rightward[..size]);
    let to_columns = &mut to_columns[..size];
    // Going up, the two kinds of diagonal trade places.
    if step.rows < 0 {
        (leftward, rightward) = (rightward, leftward);
        (to_leftward, to_rightward) = (to_rightward, to_leftward);
    }
    let (open, by) = (u32x8::splat(simd, step.open), step.rows.unsigned_abs());

    let none = u32x8::splat(simd, 0);
    let mut safe = [none; BATCH / LANES];
    let Some(last) = (padded / LANES).checked_sub(1) else { return };
    for at in 0..=last {
        let diagonals =
            u32x8::load_array(simd, leftward[at]) | u32x8::load_array(simd, rightward[at]);
        safe[at] = open & !(diagonals | u32x8::load_array(simd, columns[at]));
    }
    safe[last] = mask32x8::from_bitmask(simd, from.lanes_at(last * LANES)).select(safe[last], none);

    // Each pass gives every state its next queen. Finishing one vector at a time would instead
    // end in a branch that cannot be predicted.
    let (mut len, mut unfinished) = (to.len, u64::MAX >> (63 - last));
    while unfinished != 0 {
        let mut pass = std::mem::take(&mut unfinished);
        while pass != 0 {
            let at = pass.trailing_zeros() as usize;
            pass &= pass - 1;
            let (queen, chosen) = (safe[at] & (none - safe[at]), safe[at].simd_ne(none));
            let left = (u32x8::load_array(simd, leftward[at]) | queen) >> by;
            let right = (u32x8::load_array(simd, rightward[at]) | queen) << by;
            let taken = u32x8::load_array(simd, columns[at]) | queen;
            left.compress(chosen).store_slice(&mut to_leftward[len..len + LANES]);
            right.compress(chosen).store_slice(&mut to_rightward[len..len + LANES]);
            taken.compress(chosen).store_slice(&mut to_columns[len..len + LANES]);
            safe[at] ^= queen;
            unfinished |= u64::from(safe[at].simd_ne(none).any_true()) << at;
            len += chosen.to_bitmask().count_ones() as usize;
        }
    }
    to.len = len;
}
