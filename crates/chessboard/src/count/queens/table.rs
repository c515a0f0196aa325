//! Tests one state against a whole block of others.
//!
//! The block is transposed into a bit set for each line: the states that occupy it. The lines are
//! taken six at a time, as a *digit*, and a table holds the union of the bit sets for each value
//! of each digit. The states that clash with a query are then one look-up for each of its digits.

use fearless_simd::{prelude::*, u32x16, u64x8};

use super::states::{PLANES, View};

/// The most states that a table holds: one for each bit of a wide vector.
pub(super) const BLOCK: usize = 32 * WORDS;
const WORDS: usize = 16;

/// A longer digit needs fewer look-ups, but each bit doubles the table that must be filled.
const DIGIT_BITS: usize = 6;
const MOST_DIGITS: usize = 32usize.div_ceil(DIGIT_BITS);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct BitSet([u32; WORDS]);

type Unions = [BitSet; 1 << DIGIT_BITS];

pub(super) struct Table {
    /// The lines on which states can clash; all others are ignored.
    pub shared: [u32; PLANES],
    unions: Box<[Unions; PLANES * MOST_DIGITS]>,
}

impl Table {
    pub fn new() -> Self {
        let unions = [BitSet([0; WORDS]); 1 << DIGIT_BITS];
        Self { shared: [0; PLANES], unions: Box::new([unions; PLANES * MOST_DIGITS]) }
    }

    /// The planes in use: the columns are left out if the halves share none.
    fn planes(&self) -> usize {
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
            let users = transpose(simd, &block.planes[plane][..block.len]);
            for digit in 0..digits {
                let unions = &mut self.unions[plane * digits + digit];
                let start = first_bit as usize + digit * DIGIT_BITS;
                let end = (32 - shared.leading_zeros() as usize).min(start + DIGIT_BITS);
                for (bit, users) in users[start.min(end)..end].iter().enumerate() {
                    let (without, with) = unions.split_at_mut(1 << bit);
                    for (without, with) in without.iter().zip(with) {
                        with.0 = (*users | u32x16::load_array(simd, without.0)).to_array();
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
        let first_bits = [self.first_bit(0), self.first_bit(1), self.first_bit(2)];
        let planes = queries.planes.map(|plane| &plane[..queries.len]);
        let mut sum = u64x8::splat(simd, 0);
        for query in 0..queries.len {
            let mut clashing = u32x16::splat(simd, 0);
            for (plane, words) in planes.iter().enumerate().take(USED_PLANES) {
                let lines = ((words[query] & self.shared[plane]) >> first_bits[plane]) as usize;
                for digit in 0..DIGITS {
                    let value = (lines >> (digit * DIGIT_BITS)) % (1 << DIGIT_BITS);
                    let union = &self.unions[plane * DIGITS + digit][value];
                    clashing |= u32x16::load_array(simd, union.0);
                }
            }
            sum += clashing.bitcast::<u64x8<S>>().count_ones();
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

/// For each bit, the words of a block that have it: a 32 × 32 transposition in every lane.
#[inline(always)]
fn transpose<S: Simd>(simd: S, words: &[u32]) -> [u32x16<S>; 32] {
    let mut padded = [0; BLOCK];
    padded[..words.len()].copy_from_slice(words);
    let mut rows = [u32x16::splat(simd, 0); 32];
    for (row, words) in rows.iter_mut().zip(padded.as_chunks().0) {
        *row = u32x16::load_array(simd, *words);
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
fn swap_corners<S: Simd, const SIZE: usize>(rows: &mut [u32x16<S>; 32]) {
    let (low_bits, by) = (u32::MAX / ((1 << SIZE) + 1), SIZE as u32);
    for pair in 0..16 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let difference = ((rows[upper] >> by) ^ rows[upper + SIZE]) & low_bits;
        rows[upper] ^= difference << by;
        rows[upper + SIZE] ^= difference;
    }
}
