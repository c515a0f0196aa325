//! The ways in which a question goes unanswered.

use std::fmt::Display;

use dlx::text::Diagnostic;
use dlx::{Count, SearchError, StopReason, Violation};

use crate::best::Best;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. Having no solution is an [`Answer`](crate::Answer), never an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit was reached, or the run was cancelled.
    #[error("{reason}; {}", best.map_or(format!("there are at least {lower_bound} solutions"), |best| best.to_string()))]
    #[non_exhaustive]
    Stopped {
        /// Which limit.
        reason: StopReason,
        /// The subject has at least this many solutions.
        lower_bound: Count,
        /// How far an optimisation had come, if it had a solution.
        best: Option<Best>,
    },
    /// A solution failed its check against the model, and was not shown.
    #[error("a solution failed its check, which is a bug in dlx: {0}")]
    InvalidSolution(#[from] Violation),
    /// A text has a mistake.
    #[error(transparent)]
    Text(#[from] Diagnostic),
    /// The [record to resume](crate::Question::resume) cannot be used. The reason is a clause to
    /// follow the name of its file, such as "it is damaged".
    #[error("{0}")]
    Record(String),
    /// The question makes no sense for the subject, or the subject is past a limit.
    #[error("{message}{}", help.iter().map(|help| format!("; {help}")).collect::<String>())]
    #[non_exhaustive]
    Refused {
        /// What is wrong.
        message: String,
        /// What to do about it, where the message does not make that plain.
        help: Option<&'static str>,
    },
}

impl Error {
    /// A refusal whose message says all that the user needs.
    pub fn refused(message: impl Display) -> Self {
        Self::Refused { message: message.to_string(), help: None }
    }

    /// A refusal with advice on what to do about it.
    pub fn with_help(message: impl Display, help: &'static str) -> Self {
        Self::Refused { message: message.to_string(), help: Some(help) }
    }

    /// Replaces the lower bound of a stop, where the caller knows better what was found.
    pub(crate) fn having_found(mut self, solutions: u64) -> Self {
        if let Self::Stopped { lower_bound, .. } = &mut self {
            *lower_bound = solutions.into();
        }
        self
    }
}

impl From<StopReason> for Error {
    fn from(reason: StopReason) -> Self {
        Self::Stopped { reason, lower_bound: Count::default(), best: None }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Stopped { reason, lower_bound, .. } => {
                Self::Stopped { reason, lower_bound, best: None }
            }
            other => Self::refused(other),
        }
    }
}

impl From<dlx_grid::Error> for Error {
    fn from(error: dlx_grid::Error) -> Self {
        Self::refused(error)
    }
}

impl From<dlx_chessboard::Error> for Error {
    fn from(error: dlx_chessboard::Error) -> Self {
        match error {
            dlx_chessboard::Error::Search(error) => error.into(),
            other => Self::refused(other),
        }
    }
}

impl From<dlx_puzzles::Error> for Error {
    fn from(error: dlx_puzzles::Error) -> Self {
        match error {
            dlx_puzzles::Error::Board(error) => error.into(),
            other => Self::refused(other),
        }
    }
}
