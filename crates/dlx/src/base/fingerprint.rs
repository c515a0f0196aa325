//! A 128-bit digest that guards against mix-ups and damage, though not against forgery.
//!
//! Stored workloads hold these, so neither the function nor what goes into it may ever change.

use std::fmt;

use super::scramble;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(pub u128);

impl Fingerprint {
    pub const START: Self = Self(1);

    pub fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// Takes in a list, and its length.
    pub fn with(self, list: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        let mix = |[a, b]: [u64; 2], word: u64| {
            [scramble(a ^ word).wrapping_add(b), a.wrapping_add(0x9e37_79b9_7f4a_7c15)]
        };
        let (state, length) = list
            .into_iter()
            .fold((self.words(), 0), |(state, length), word| (mix(state, word.into()), length + 1));
        let [low, high] = mix(mix(state, length), 0);
        Self(u128::from(high) << 64 | u128::from(low))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
