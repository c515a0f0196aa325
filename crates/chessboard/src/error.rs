//! The errors of this crate.

use dlx::{BuildError, Count, MAX_ENTRIES, MAX_ITEMS, SearchError, StopReason};

use crate::Cell;

/// The most moves that one piece may have, each standing for all its directions.
pub(crate) const MAX_MOVES: usize = 64;

/// Why a board, a piece or a question about them was refused or left unanswered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a piece or an amount.
    #[error("`{text}` is not {expected}")]
    #[non_exhaustive]
    Syntax {
        /// What was given.
        text: String,
        /// What was wanted, and how to write it.
        expected: &'static str,
    },
    /// A board, a cell or a size was refused.
    #[error(transparent)]
    Grid(dlx_grid::Error),
    /// The lattice has no such move. The message says why.
    #[error("{0}")]
    Unfit(String),
    /// The cell is not on the board.
    #[error("cell {0} is outside the board")]
    OutsideBoard(Cell),
    /// The piece has no moves, or too many.
    #[error("a piece must have from 1 to {MAX_MOVES} moves")]
    MoveCount,
    /// All the distances of a move are 0.
    #[error("a move must have a distance that is not 0")]
    ZeroMove,
    /// The amount is `min` or `max`, which [`Placement::resolve`](crate::Placement::resolve) must
    /// first turn into a number.
    #[error("the number of pieces must be resolved before the model is built")]
    Unresolved,
    /// The exact-cover model would pass the core's limits; it was refused before it was built.
    #[error(
        "the model would be larger than the limits of {MAX_ITEMS} items and {MAX_ENTRIES} entries"
    )]
    ModelTooLarge,
    /// The core refused the exact-cover model.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A search or a counter was stopped by its limits.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax { text: text.to_owned(), expected }
    }

    /// Forgets the lower bound of a stopped search that counted something other than the answer.
    pub(crate) fn without_lower_bound(self) -> Self {
        self.with_lower_bound(Count::default())
    }

    /// Replaces the lower bound of a stop, and leaves other errors as they are.
    pub(crate) fn with_lower_bound(self, lower_bound: Count) -> Self {
        match self {
            Self::Search(SearchError::Stopped { reason, .. }) => {
                SearchError::stopped(reason, lower_bound).into()
            }
            other => other,
        }
    }
}

impl From<dlx_grid::Error> for Error {
    fn from(error: dlx_grid::Error) -> Self {
        match error {
            dlx_grid::Error::OutsideBoard(cell) => Self::OutsideBoard(cell),
            other => Self::Grid(other),
        }
    }
}

impl From<StopReason> for Error {
    fn from(reason: StopReason) -> Self {
        Self::Search(SearchError::stopped(reason, 0u64))
    }
}
