//! One bit for each of the nodes that move in lockstep.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

pub(super) const WORDS: usize = 8;
pub(super) const LANES: u32 = 64 * WORDS as u32;

/// The compiler turns each operation into vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Plane(pub [u64; WORDS]);

impl Plane {
    pub const NONE: Self = Self([0; WORDS]);
    pub const FIRST: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Rotates each word by its own amount.
    #[inline(always)]
    pub fn rotated(mut self, by: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] = self.0[word].rotate_left(by.0[word] as u32);
        }
        self
    }

    /// Moves each word to the place of the next.
    #[inline(always)]
    pub fn passed_on(self) -> Self {
        Self(from_fn(|word| self.0[(word + WORDS - 1) % WORDS]))
    }
}

impl Not for Plane {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        for word in 0..WORDS {
            self.0[word] = !self.0[word];
        }
        self
    }
}

macro_rules! operator {
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident) => {
        impl $Assign for Plane {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for word in 0..WORDS {
                    self.0[word].$assign(other.0[word]);
                }
            }
        }

        impl $Operator for Plane {
            type Output = Self;

            #[inline(always)]
            fn $operate(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
