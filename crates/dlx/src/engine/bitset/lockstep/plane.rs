//! One bit for each of the nodes that move in lockstep.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

pub(super) const WORDS: usize = 8;
pub(super) const LANES: u32 = 64 * WORDS as u32;

/// The plane with this value for each word. An unoptimised build would call a function for each
/// turn of a loop, and run a hundred times slower.
macro_rules! each_word {
    (|$word:ident| $value:expr) => {
        each_word!($word, $value, 0 1 2 3 4 5 6 7)
    };
    ($word:ident, $value:expr, $($index:literal)*) => {
        Plane([$({
            let $word: usize = $index;
            $value
        }),*])
    };
}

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
    pub fn rotated(self, by: Self) -> Self {
        each_word!(|word| self.0[word].rotate_left(by.0[word] as u32))
    }

    /// Moves each word to the place of the next.
    #[inline(always)]
    pub fn passed_on(self) -> Self {
        each_word!(|word| self.0[(word + WORDS - 1) % WORDS])
    }
}

impl Not for Plane {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        each_word!(|word| !self.0[word])
    }
}

macro_rules! operator {
    ($sign:tt, $Operator:ident $operate:ident, $Assign:ident $assign:ident) => {
        impl $Operator for Plane {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Self) -> Self {
                each_word!(|word| self.0[word] $sign other.0[word])
            }
        }

        impl $Assign for Plane {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = *self $sign other;
            }
        }
    };
}

operator!(&, BitAnd bitand, BitAndAssign bitand_assign);
operator!(|, BitOr bitor, BitOrAssign bitor_assign);
