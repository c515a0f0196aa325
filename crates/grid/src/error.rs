//! The ways in which a cell, a board or a shape is refused.

use crate::{Cell, MAX_CELLS};

/// Why a cell, a board or a shape was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a cell, a size, a lattice or a shape.
    #[error("`{text}` is not {expected}")]
    #[non_exhaustive]
    Syntax {
        /// The start of what was given.
        text: String,
        /// What was wanted, and how to write it.
        expected: &'static str,
    },
    /// A side of the board is 0.
    #[error("every side of a board must be at least 1")]
    EmptyBoard,
    /// The board has more than [`MAX_CELLS`] cells.
    #[error("the board is larger than the limit of {MAX_CELLS} cells")]
    BoardTooLarge,
    /// A shape or a set of shapes would pass a limit.
    #[error("there would be more than the limit of {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there would be too many of, in words.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
    /// The lattice has no such board or shape, or the board cannot wrap. The message says why.
    #[error("{0}")]
    Unfit(String),
    /// The cell is not on the board.
    #[error("cell {0} is outside the board")]
    OutsideBoard(Cell),
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax { text: format!("{text:.60}"), expected }
    }
}
