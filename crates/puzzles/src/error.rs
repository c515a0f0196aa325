//! Refusals that have no place in a text.

use dlx::{BuildError, SearchError, StopReason};

/// Why a shape, a puzzle or its model was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a count, or the parts make no puzzle or sudoku. The message says why.
    #[error("{0}")]
    Invalid(String),
    /// The shapes, the kinds or the model would pass a limit.
    #[error("there would be more than the limit of {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there would be too many of, in words.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
    /// A kind has the count `max`, which
    /// [`Puzzle::with_most_copies`](crate::Puzzle::with_most_copies) must first turn into a number.
    #[error("the count `max` must be resolved to a number before the model is built")]
    Unresolved,
    /// The core refused the model.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A cell, a shape or a piece's attacks were refused, or the limits stopped the work.
    #[error(transparent)]
    Board(#[from] dlx_chessboard::Error),
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &str) -> Self {
        Self::Invalid(format!("`{text:.60}` is not {expected}"))
    }
}

impl From<dlx_grid::Error> for Error {
    fn from(error: dlx_grid::Error) -> Self {
        Self::Board(error.into())
    }
}

impl From<StopReason> for Error {
    fn from(reason: StopReason) -> Self {
        Self::Board(reason.into())
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        Self::Board(error.into())
    }
}
