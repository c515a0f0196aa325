//! Exact counts of any size.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign};
use std::str::FromStr;

use num_bigint::BigUint;

/// A whole number that never overflows. It prints and parses in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

/// The text is not a whole number in decimal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a whole number")]
#[non_exhaustive]
pub struct ParseCountError;

impl Count {
    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.bits() == 0
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The value, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// A close floating-point value, or infinity.
    pub fn to_f64(&self) -> f64 {
        self.0.iter_u64_digits().rev().fold(0.0, |high, digit| high * 2f64.powi(64) + digit as f64)
    }

    /// Reads base-256 digits, least significant first, as other big-number libraries write them.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(BigUint::from_bytes_le(bytes))
    }

    /// The inverse of [`from_le_bytes`](Self::from_le_bytes).
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl From<u128> for Count {
    fn from(value: u128) -> Self {
        Self(value.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, ParseCountError> {
        text.parse().map(Self).map_err(|_| ParseCountError)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! arithmetic {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $Fold:ident $fold:ident, $neutral:literal) => {
        impl $Assign<&Count> for Count {
            fn $assign(&mut self, other: &Count) {
                self.0.$assign(&other.0);
            }
        }

        impl $Assign for Count {
            fn $assign(&mut self, other: Count) {
                self.0.$assign(other.0);
            }
        }

        impl $Op<&Count> for &Count {
            type Output = Count;

            fn $op(self, other: &Count) -> Count {
                Count((&self.0).$op(&other.0))
            }
        }

        impl $Op<&Count> for Count {
            type Output = Count;

            fn $op(self, other: &Count) -> Count {
                Count(self.0.$op(&other.0))
            }
        }

        impl $Op for Count {
            type Output = Count;

            fn $op(self, other: Count) -> Count {
                Count(self.0.$op(other.0))
            }
        }

        impl $Fold for Count {
            fn $fold<I: Iterator<Item = Count>>(counts: I) -> Count {
                counts.fold(Count::from($neutral), $Op::$op)
            }
        }

        impl<'a> $Fold<&'a Count> for Count {
            fn $fold<I: Iterator<Item = &'a Count>>(counts: I) -> Count {
                counts.fold(Count::from($neutral), $Op::$op)
            }
        }
    };
}

arithmetic!(Add add, AddAssign add_assign, Sum sum, 0u64);
arithmetic!(Mul mul, MulAssign mul_assign, Product product, 1u64);
