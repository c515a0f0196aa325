//! Seeded random numbers. A seed gives the same numbers in every release and on every machine.

use num_bigint::BigUint;

/// Steele, Lea and Flood's SplitMix64.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

/// A bijection that spreads each bit of `word` over the result.
pub(crate) fn scramble(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// Biased by at most `bound` in 2^64, which is fine for heuristics.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// Exactly uniform. `bound` must not be 0.
    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        let digits = bound.bits().div_ceil(32);
        loop {
            let draw = BigUint::new((0..digits).map(|_| self.word() as u32).collect());
            let draw = draw >> (32 * digits - bound.bits());
            if draw < *bound {
                return draw;
            }
        }
    }

    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
    }
}
