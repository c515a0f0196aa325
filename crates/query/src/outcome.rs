//! What comes of a question: events while it runs, and then its outcome.

use std::ops::ControlFlow;

use dlx::{Count, Estimate, Stats, Uniqueness};
use dlx_chessboard::Cell;

use crate::error::Error;
use crate::record::Record;
use crate::solution::Solution;

/// Receives the events of a run, on the thread that asked.
///
/// Breaking at a solution ends the run with those shown so far, as a limit on their number does.
/// Breaking at any other event, or in a shard, cancels the run.
pub type Sink<'s> = dyn FnMut(Event<'_>) -> ControlFlow<()> + 's;

/// Something that a run reports before it ends.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A number that the subject left open has been found, such as `k` for the most pieces.
    Found(&'a str, usize),
    /// A solution that was asked for.
    Solution(Solution<'a>),
    /// The answer for the next case in a file of many.
    #[non_exhaustive]
    Case {
        /// The answer.
        answer: &'a Answer,
        /// The solution, if one was asked for and there is one.
        solution: Option<Solution<'a>>,
        /// The line on which the case starts, and why it has no solution, where that is plain.
        obstacle: Option<(usize, &'a str)>,
    },
    /// A step of a traced search, as a line that is indented by its depth.
    Step(&'a str),
    /// The next bytes of an exported model.
    Exported(&'a [u8]),
    /// The state of a shard or a resumable count.
    Record(&'a Record, Stage),
}

/// Why a [`Record`] is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The run starts from a new plan.
    Planned,
    /// The run starts from the record that the question gave.
    Resumed,
    /// An interval has passed, or the work is finished.
    Advanced,
    /// A limit has stopped the run.
    Stopped,
}

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// This many solutions went to the sink. It is 0 only if there is none.
    Solutions(u64),
    /// The number of solutions, or of paths.
    Count(Count),
    /// The counts for 0, 1, 2, … pieces, at least up to the board's shortest side.
    Polynomial(Vec<Count>),
    /// Whether there is no solution, one, or more.
    Uniqueness(Uniqueness),
    /// The estimate of a count, for this many threads.
    Estimate(Estimate, usize),
    /// A finished shard, for a [`Merger`](crate::Merger).
    Shard(Record),
    /// A shortest route with both its ends, on a board with this many layers.
    Route(Vec<Cell>, usize),
    /// Every case of a file went to the sink.
    #[non_exhaustive]
    Cases {
        /// How many there are.
        total: usize,
        /// How many of them have no solution.
        unsolved: usize,
    },
    /// The whole model went to the sink.
    Exported,
}

impl Answer {
    /// Whether it says that there is no solution.
    pub fn is_none(&self) -> bool {
        match self {
            Self::Count(count) => count.is_zero(),
            _ => matches!(self, Self::Solutions(0) | Self::Uniqueness(Uniqueness::None)),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Outcome {
    /// The answer, or why there is none.
    pub answer: Result<Answer, Error>,
    /// Why there is no solution, if there is none and the reason is plain.
    pub obstacle: Option<String>,
    /// What the run did, also if it was stopped.
    pub stats: Stats,
}
