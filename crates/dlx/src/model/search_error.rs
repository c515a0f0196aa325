//! Why a search has no answer.

use crate::base::{Count, StopReason};
use crate::matrix::OptionId;

/// A search that ended without its answer. This is never "no solution".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A limit was reached, or the search was cancelled.
    #[error("{reason}; there are at least {lower_bound} solutions")]
    Stopped {
        /// Which limit.
        reason: StopReason,
        /// The problem has at least this many solutions.
        lower_bound: Count,
    },
    /// The settings ask for something that cannot be done, such as a listing by sweep.
    #[error("{0}")]
    Unsupported(&'static str),
    /// A required or forbidden option is not one of the problem's.
    #[error("there is no option with index {}", .0.index())]
    UnknownOption(OptionId),
    /// A declared symmetry does not map the problem onto itself.
    #[error("a declared symmetry does not map the problem onto itself")]
    NotASymmetry,
    /// A [`Workload`](crate::Workload) was planned for another problem, or with other settings.
    #[error("the workload belongs to another problem")]
    ForeignWorkload,
}

impl SearchError {
    pub(crate) fn stopped(reason: StopReason, lower_bound: impl Into<Count>) -> Self {
        Self::Stopped { reason, lower_bound: lower_bound.into() }
    }
}
