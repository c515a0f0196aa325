//! The inner loops over lists of states, written once for every instruction set.
//!
//! Each is inlined into a function that is compiled for the instruction set. A closure might not be
//! inlined with it, so vector operations stay out of closures.

use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::states::{LANES, Line, PLANES, States, View};

/// The most states that [`place`] takes: a word has a bit for each of their vectors.
pub(super) const BATCH: usize = 64 * LANES;

/// A sample reads only this many vectors, so that each of its counts fits a byte.
const SAMPLED_VECTORS: usize = 16;

/// The states in a sample.
pub(super) const SAMPLE: usize = SAMPLED_VECTORS * LANES;

/// For each line, the states of a sample that occupy it.
pub(super) type BitCounts = [[u8; 32]; PLANES];

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32], at: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &words[at..at + LANES])
}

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
        let diagonals = load(simd, &leftward[at], 0) | load(simd, &rightward[at], 0);
        safe[at] = open & !(diagonals | load(simd, &columns[at], 0));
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
            let left = (load(simd, &leftward[at], 0) | queen) >> by;
            let right = (load(simd, &rightward[at], 0) | queen) << by;
            let taken = load(simd, &columns[at], 0) | queen;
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

/// Adds the states that occupy the line, or those that do not.
#[inline(always)]
pub(super) fn select<S: Simd>(simd: S, from: View<'_>, line: Line, is_used: bool, to: &mut States) {
    to.reserve(from.len);
    let (bit, mut len) = (1 << line.bit, to.len);
    let mut planes = to.planes.each_mut().map(|plane| &mut plane[..]);
    for at in (0..from.len).step_by(LANES) {
        let chosen =
            (load(simd, from.planes[line.plane], at) & bit).simd_eq(if is_used { bit } else { 0 });
        for (to, from) in planes.iter_mut().zip(from.planes) {
            load(simd, from, at).compress(chosen).store_slice(&mut to[len..len + LANES]);
        }
        len += (chosen.to_bitmask() & from.lanes_at(at)).count_ones() as usize;
    }
    to.len = len;
}

/// Counts the first planes' bits in an evenly spread sample of at least a vector of states.
#[inline(always)]
pub(super) fn sample<S: Simd>(simd: S, states: View<'_>, planes: usize) -> BitCounts {
    let mut counts = [[0; 32]; PLANES];
    for (counts, plane) in counts.iter_mut().zip(states.planes).take(planes) {
        let mut sums = [u32x8::splat(simd, 0); 8];
        for index in 0..SAMPLED_VECTORS {
            let words = load(simd, plane, (states.len - LANES) * index / (SAMPLED_VECTORS - 1));
            for (bit, sum) in sums.iter_mut().enumerate() {
                *sum += (words >> bit as u32) & 0x0101_0101;
            }
        }
        for (bit, sum) in sums.into_iter().enumerate() {
            for (byte, count) in sum.reduce_sum().to_le_bytes().into_iter().enumerate() {
                counts[8 * byte + bit] = count;
            }
        }
    }
    counts
}
