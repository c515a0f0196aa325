//! The reason for having no solution.

use std::fmt;

/// Why a puzzle or a sudoku has no solution. `Display` explains it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(pub(crate) String);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
