//! The inner loops over lists of states, written once for any [`Lanes`].
//!
//! Each is inlined into a function that is compiled for the instruction set. A closure might not be
//! inlined with it, so vector operations stay out of closures.

use super::lanes::{LANES, Lanes, Words};
use super::states::{Line, PLANES, States, View};
use super::table::{self, Table};

/// The most states that [`place`] takes: a word has a bit for each of their vectors.
pub(super) const BATCH: usize = 64 * LANES;

/// A sample reads only this many vectors, so that each of its counts fits a byte.
const SAMPLED_VECTORS: usize = 16;

/// The states in a sample.
pub(super) const SAMPLE: usize = SAMPLED_VECTORS * LANES;

/// For each line, the states of a sample that occupy it.
pub(super) type BitCounts = [[u8; 32]; PLANES];

/// The kernels of one instruction set.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    pub place: fn(View<'_>, Step, &mut States),
    pub select: fn(View<'_>, Line, bool, &mut States),
    pub sample: fn(View<'_>, usize) -> BitCounts,
    pub clashes: fn(&mut Table, View<'_>, View<'_>) -> u64,
}

impl Kernels {
    pub const PORTABLE: Self = Self {
        place: place::<Words>,
        select: select::<Words>,
        sample: sample::<Words>,
        clashes: table::clashes::<Words>,
    };

    /// The kernels on vectors, if this processor can run them.
    pub fn vectorised() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return super::avx2::detect();
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub fn fastest() -> Self {
        Self::vectorised().unwrap_or(Self::PORTABLE)
    }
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
pub(super) fn place<V: Lanes>(from: View<'_>, step: Step, to: &mut States) {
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
    let (open, by) = (V::splat(step.open), V::splat(step.rows.unsigned_abs()));

    let (mut safe, mut live) = ([V::splat(0); BATCH / LANES], [0; BATCH / LANES]);
    let vectors = padded / LANES;
    for at in 0..vectors {
        let diagonals = V::from_words(leftward[at]).or(V::from_words(rightward[at]));
        safe[at] = open.xor(open.and(diagonals.or(V::from_words(columns[at]))));
        live[at] = !safe[at].zeros();
    }
    let Some(last) = vectors.checked_sub(1) else { return };
    live[last] &= from.lanes_at(last * LANES);

    // Each pass gives every state its next queen. Finishing one vector at a time would instead
    // end in a branch that cannot be predicted.
    let (mut len, mut unfinished) = (to.len, u64::MAX >> (63 - last));
    while unfinished != 0 {
        let mut pass = std::mem::take(&mut unfinished);
        while pass != 0 {
            let at = pass.trailing_zeros() as usize;
            pass &= pass - 1;
            let (queen, chosen) = (safe[at].and(V::splat(0).sub(safe[at])), live[at]);
            let left = V::from_words(leftward[at]).or(queen).shr(by).compress(chosen);
            let right = V::from_words(rightward[at]).or(queen).shl(by).compress(chosen);
            let taken = V::from_words(columns[at]).or(queen).compress(chosen);
            safe[at] = safe[at].xor(queen);
            live[at] = chosen & !safe[at].zeros();
            unfinished |= u64::from(live[at] != 0) << at;
            left.store(to_leftward, len);
            right.store(to_rightward, len);
            taken.store(to_columns, len);
            len += chosen.count_ones() as usize;
        }
    }
    to.len = len;
}

/// Adds the states that occupy the line, or those that do not.
#[inline(always)]
pub(super) fn select<V: Lanes>(from: View<'_>, line: Line, is_used: bool, to: &mut States) {
    to.reserve(from.len);
    let (bit, flip) = (V::splat(1 << line.bit), if is_used { u8::MAX } else { 0 });
    let [first, second, third] = to.planes.each_mut().map(|plane| &mut plane[..]);
    let mut len = to.len;
    for at in (0..from.len).step_by(LANES) {
        let unused = V::load(from.planes[line.plane], at).and(bit).zeros();
        let chosen = (unused ^ flip) & from.lanes_at(at);
        V::load(from.planes[0], at).compress(chosen).store(first, len);
        V::load(from.planes[1], at).compress(chosen).store(second, len);
        V::load(from.planes[2], at).compress(chosen).store(third, len);
        len += chosen.count_ones() as usize;
    }
    to.len = len;
}

/// Counts the first planes' bits in an evenly spread sample of at least a vector of states.
#[inline(always)]
pub(super) fn sample<V: Lanes>(states: View<'_>, planes: usize) -> BitCounts {
    let mut counts = [[0; 32]; PLANES];
    for (counts, plane) in counts.iter_mut().zip(states.planes).take(planes) {
        let mut sums = [V::splat(0); 8];
        for index in 0..SAMPLED_VECTORS {
            let words = V::load(plane, (states.len - LANES) * index / (SAMPLED_VECTORS - 1));
            for (bit, sum) in sums.iter_mut().enumerate() {
                *sum = sum.add(words.shr(V::splat(bit as u32)).and(V::splat(0x0101_0101)));
            }
        }
        for (bit, sum) in sums.into_iter().enumerate() {
            for (byte, count) in
                sum.words().iter().sum::<u32>().to_le_bytes().into_iter().enumerate()
            {
                counts[8 * byte + bit] = count;
            }
        }
    }
    counts
}
