//! Tests one state against a whole block of others.
//!
//! The block is transposed into a bit set for each line: the states that occupy it. The lines are
//! taken six at a time, as a *digit*, and a table holds the union of the bit sets for each value
//! of each digit. The states that clash with a query are then one look-up for each of its digits.

use fearless_simd::{prelude::*, u32x8, u64x4};

use super::kernels::load;
use super::states::{LANES, PLANES, View};

/// A *strip* is as many states as a vector has bits, and a table holds `STRIPS` of them.
const STRIP: usize = 32 * LANES;
const STRIPS: usize = 2;

/// The most states that a table holds.
pub(super) const BLOCK: usize = STRIPS * STRIP;

/// A longer digit needs fewer look-ups, but each bit doubles the table that must be filled.
const DIGIT_BITS: usize = 6;
const MOST_DIGITS: usize = 32usize.div_ceil(DIGIT_BITS);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct BitSet([[u32; LANES]; STRIPS]);

type Unions = [BitSet; 1 << DIGIT_BITS];

pub(super) struct Table {
    /// The lines on which states can clash; all others are ignored.
    pub shared: [u32; PLANES],
    unions: Box<[Unions; PLANES * MOST_DIGITS]>,
}

impl Table {
    pub fn new() -> Self {
        let unions = [BitSet([[0; LANES]; STRIPS]); 1 << DIGIT_BITS];
        Self { shared: [0; PLANES], unions: Box::new([unions; PLANES * MOST_DIGITS]) }
    }

    /// The planes in use: the columns are left out if the halves share none.
    pub fn planes(&self) -> usize {
        if self.shared[PLANES - 1] == 0 { PLANES - 1 } else { PLANES }
    }

    /// Where a plane's digits start.
    fn first_bit(&self, plane: usize) -> u32 {
        self.shared[plane].trailing_zeros() % 32
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, block: View<'_>, digits: usize) {
        for plane in 0..self.planes() {
            let (shared, first_bit) = (self.shared[plane], self.first_bit(plane));
            for (strip, states) in block.planes[plane][..block.len].chunks(STRIP).enumerate() {
                let users = transpose(simd, states);
                for digit in 0..digits {
                    let unions = &mut self.unions[plane * digits + digit];
                    let start = first_bit as usize + digit * DIGIT_BITS;
                    let end = (32 - shared.leading_zeros() as usize).min(start + DIGIT_BITS);
                    for (bit, users) in users[start.min(end)..end].iter().enumerate() {
                        let (without, with) = unions.split_at_mut(1 << bit);
                        for (without, with) in without.iter().zip(with) {
                            with.0[strip] = (*users | load(simd, &without.0[strip], 0)).to_array();
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn query<S: Simd, const USED_PLANES: usize, const DIGITS: usize>(
        &mut self,
        simd: S,
        block: View<'_>,
        queries: View<'_>,
    ) -> u64 {
        self.fill(simd, block, DIGITS);
        if block.len <= STRIP {
            self.look_up::<S, USED_PLANES, DIGITS, 1>(simd, queries)
        } else {
            self.look_up::<S, USED_PLANES, DIGITS, STRIPS>(simd, queries)
        }
    }

    #[inline(always)]
    fn look_up<S: Simd, const USED_PLANES: usize, const DIGITS: usize, const FILLED: usize>(
        &self,
        simd: S,
        queries: View<'_>,
    ) -> u64 {
        let first_bits = [self.first_bit(0), self.first_bit(1), self.first_bit(2)];
        let planes = queries.planes.map(|plane| &plane[..queries.len]);
        let mut sum = u64x4::splat(simd, 0);
        for query in 0..queries.len {
            let mut clashing = [u32x8::splat(simd, 0); FILLED];
            for (plane, words) in planes.iter().enumerate().take(USED_PLANES) {
                let lines = ((words[query] & self.shared[plane]) >> first_bits[plane]) as usize;
                for digit in 0..DIGITS {
                    let value = (lines >> (digit * DIGIT_BITS)) % (1 << DIGIT_BITS);
                    let union = &self.unions[plane * DIGITS + digit][value];
                    for (clashing, users) in clashing.iter_mut().zip(&union.0) {
                        *clashing |= load(simd, users, 0);
                    }
                }
            }
            for clashing in clashing {
                sum += clashing.bitcast::<u64x4<S>>().count_ones();
            }
        }
        sum.reduce_sum()
    }
}

/// The pairs of a state of the block and a query that share a line.
#[inline(always)]
pub(super) fn clashes<S: Simd>(
    simd: S,
    table: &mut Table,
    block: View<'_>,
    queries: View<'_>,
) -> u64 {
    let lines = (0..PLANES).fold(0, |all, at| all | table.shared[at] >> table.first_bit(at));
    let digits = (32 - lines.leading_zeros() as usize).div_ceil(DIGIT_BITS);
    match (table.planes(), digits) {
        (2, ..=3) => table.query::<S, 2, 3>(simd, block, queries),
        (2, 4) => table.query::<S, 2, 4>(simd, block, queries),
        (2, _) => table.query::<S, 2, MOST_DIGITS>(simd, block, queries),
        (_, ..=2) => table.query::<S, 3, 2>(simd, block, queries),
        (_, 3) => table.query::<S, 3, 3>(simd, block, queries),
        (_, 4) => table.query::<S, 3, 4>(simd, block, queries),
        _ => table.query::<S, 3, MOST_DIGITS>(simd, block, queries),
    }
}

/// For each bit, the words of a strip that have it: a 32 × 32 transposition in every lane.
#[inline(always)]
fn transpose<S: Simd>(simd: S, strip: &[u32]) -> [u32x8<S>; 32] {
    let mut padded = [0; STRIP];
    padded[..strip.len()].copy_from_slice(strip);
    let mut rows = [u32x8::splat(simd, 0); 32];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = load(simd, &padded, index * LANES);
    }
    swap_corners::<S, 16>(&mut rows);
    swap_corners::<S, 8>(&mut rows);
    swap_corners::<S, 4>(&mut rows);
    swap_corners::<S, 2>(&mut rows);
    swap_corners::<S, 1>(&mut rows);
    rows
}

/// In every square of twice `SIZE` bits a side, swaps the two quarters off the diagonal.
#[inline(always)]
fn swap_corners<S: Simd, const SIZE: usize>(rows: &mut [u32x8<S>; 32]) {
    let (low_bits, by) = (u32::MAX / ((1 << SIZE) + 1), SIZE as u32);
    for pair in 0..16 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let difference = ((rows[upper] >> by) ^ rows[upper + SIZE]) & low_bits;
        rows[upper] ^= difference << by;
        rows[upper + SIZE] ^= difference;
    }
}
