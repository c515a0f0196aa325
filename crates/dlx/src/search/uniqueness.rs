//! The answer to whether a puzzle is well posed.

use std::fmt;

/// Whether a problem has no solution, one, or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// No solution.
    None,
    /// Exactly one.
    Unique,
    /// At least two.
    Multiple,
}

impl Uniqueness {
    /// The verdict on a problem with this many solutions.
    pub fn of(solutions: usize) -> Self {
        [Self::None, Self::Unique, Self::Multiple][solutions.min(2)]
    }
}

impl fmt::Display for Uniqueness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
        })
    }
}
