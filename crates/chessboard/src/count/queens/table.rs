//! Tests one state against a whole block of others.
//!
//! The block is transposed into a bit set for each line: the states that occupy it. The lines are
//! taken six at a time, as a *digit*, and a table holds the union of the bit sets for each value
//! of each digit. The states that clash with a query are then one look-up for each of its digits.

use super::lanes::{LANES, Lanes, Words};
use super::states::{PLANES, View};

/// A *strip* is as many states as a vector has bits, and a table holds `STRIPS` of them.
const STRIP: usize = 32 * LANES;
const STRIPS: usize = 2;

/// The most states that a table holds.
pub(super) const BLOCK: usize = STRIPS * STRIP;

/// A longer digit needs fewer look-ups, but each bit doubles the table that must be filled.
const DIGIT_BITS: usize = 6;
const MOST_DIGITS: usize = 32usize.div_ceil(DIGIT_BITS);

/// A byte can add up the clashes of this many queries.
const QUERIES_PER_SUM: usize = 255 / (8 * STRIPS);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct BitSet([Words; STRIPS]);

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
    fn fill<V: Lanes>(&mut self, block: View<'_>, digits: usize) {
        for plane in 0..self.planes() {
            let (shared, first_bit) = (self.shared[plane], self.first_bit(plane));
            for (strip, states) in block.planes[plane][..block.len].chunks(STRIP).enumerate() {
                let users = transpose::<V>(states);
                for digit in 0..digits {
                    let unions = &mut self.unions[plane * digits + digit];
                    let start = first_bit as usize + digit * DIGIT_BITS;
                    let end = (32 - shared.leading_zeros() as usize).min(start + DIGIT_BITS);
                    for (bit, users) in users[start.min(end)..end].iter().enumerate() {
                        let (without, with) = unions.split_at_mut(1 << bit);
                        for (without, with) in without.iter().zip(with) {
                            with.0[strip] = V::from_words(without.0[strip]).or(*users).words();
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn query<V: Lanes, const USED_PLANES: usize, const DIGITS: usize>(
        &mut self,
        block: View<'_>,
        queries: View<'_>,
    ) -> u64 {
        self.fill::<V>(block, DIGITS);
        if block.len <= STRIP {
            self.look_up::<V, USED_PLANES, DIGITS, 1>(queries)
        } else {
            self.look_up::<V, USED_PLANES, DIGITS, STRIPS>(queries)
        }
    }

    #[inline(always)]
    fn look_up<V: Lanes, const USED_PLANES: usize, const DIGITS: usize, const FILLED: usize>(
        &self,
        queries: View<'_>,
    ) -> u64 {
        let first_bits = [self.first_bit(0), self.first_bit(1), self.first_bit(2)];
        let planes = queries.planes.map(|plane| &plane[..queries.len]);
        let mut total = 0;
        for start in (0..queries.len).step_by(QUERIES_PER_SUM) {
            let mut sum = V::splat(0);
            for query in start..queries.len.min(start + QUERIES_PER_SUM) {
                let mut clashing = [V::splat(0); FILLED];
                for (plane, words) in planes.iter().enumerate().take(USED_PLANES) {
                    let lines = ((words[query] & self.shared[plane]) >> first_bits[plane]) as usize;
                    for digit in 0..DIGITS {
                        let value = (lines >> (digit * DIGIT_BITS)) % (1 << DIGIT_BITS);
                        let union = &self.unions[plane * DIGITS + digit][value];
                        for (clashing, users) in clashing.iter_mut().zip(union.0) {
                            *clashing = clashing.or(V::from_words(users));
                        }
                    }
                }
                for clashing in clashing {
                    sum = sum.add(clashing.ones_by_byte());
                }
            }
            total += sum.sum_of_bytes();
        }
        total
    }
}

/// The pairs of a state of the block and a query that share a line.
#[inline(always)]
pub(super) fn clashes<V: Lanes>(table: &mut Table, block: View<'_>, queries: View<'_>) -> u64 {
    let lines = (0..PLANES).fold(0, |all, at| all | table.shared[at] >> table.first_bit(at));
    let digits = (32 - lines.leading_zeros() as usize).div_ceil(DIGIT_BITS);
    match (table.planes(), digits) {
        (2, ..=3) => table.query::<V, 2, 3>(block, queries),
        (2, 4) => table.query::<V, 2, 4>(block, queries),
        (2, _) => table.query::<V, 2, MOST_DIGITS>(block, queries),
        (_, ..=2) => table.query::<V, 3, 2>(block, queries),
        (_, 3) => table.query::<V, 3, 3>(block, queries),
        (_, 4) => table.query::<V, 3, 4>(block, queries),
        _ => table.query::<V, 3, MOST_DIGITS>(block, queries),
    }
}

/// For each bit, the words of a strip that have it: a 32 × 32 transposition in every lane.
#[inline(always)]
fn transpose<V: Lanes>(strip: &[u32]) -> [V; 32] {
    let mut padded = [0; STRIP];
    padded[..strip.len()].copy_from_slice(strip);
    let mut rows = [V::splat(0); 32];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = V::load(&padded, index * LANES);
    }
    swap_corners::<V, 16>(&mut rows);
    swap_corners::<V, 8>(&mut rows);
    swap_corners::<V, 4>(&mut rows);
    swap_corners::<V, 2>(&mut rows);
    swap_corners::<V, 1>(&mut rows);
    rows
}

/// In every square of twice `SIZE` bits a side, swaps the two quarters off the diagonal.
#[inline(always)]
fn swap_corners<V: Lanes, const SIZE: usize>(rows: &mut [V; 32]) {
    let (low_bits, by) = (V::splat(u32::MAX / ((1 << SIZE) + 1)), V::splat(SIZE as u32));
    for pair in 0..16 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let difference = rows[upper].shr(by).xor(rows[upper + SIZE]).and(low_bits);
        rows[upper] = rows[upper].xor(difference.shl(by));
        rows[upper + SIZE] = rows[upper + SIZE].xor(difference);
    }
}
