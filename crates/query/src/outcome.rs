//! What comes of a question: events while it runs, and then its outcome.

use std::ops::ControlFlow;
use std::sync::Arc;

use dlx::{Count, Estimate, Goal, Stats, Uniqueness};
use dlx_chessboard::labelled;
use dlx_grid::Cell;

use crate::best::Best;
use crate::error::Error;
use crate::frequencies::Frequencies;
use crate::record::{AnswerForm, Record};
use crate::solution::Solution;

/// Receives the events of a run, on the thread that asked.
///
/// Breaking at a solution ends the run with those shown so far, as a limit on their number does.
/// Breaking at any other event, or in a shard, cancels the run. The exception is
/// [`Event::Improved`]: only the limits, such as their cancel token, end an optimisation early.
pub type Sink<'s> = dyn FnMut(Event<'_>) -> ControlFlow<()> + 's;

/// Something that a run reports before it ends.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A number that the subject left open has been found, such as `k` for the most pieces, or the
    /// [order of the group](Self::GROUP_ORDER) that a question about classes uses.
    Found(&'a str, u128),
    /// Something about the answer that may surprise, in a sentence.
    Note(&'a str),
    /// A solution that was asked for.
    Solution(&'a Solution),
    /// The best solution so far, each time that an optimisation improves it or its bound.
    Improved(&'a Solution, Best),
    /// The best solution of a stopped optimisation, in place of the optimal one that was asked for.
    Unproven(&'a Solution, Best),
    /// What two solutions share, with the rest [undecided](Solution::undecided).
    #[non_exhaustive]
    Difference {
        /// The two solutions in one.
        solution: &'a Solution,
        /// In a file of many cases, the line on which this one starts.
        line: Option<usize>,
    },
    /// How many solutions use each option. It comes only when all the numbers are known.
    Frequencies(&'a Arc<Frequencies>),
    /// The answer for the next case in a file of many.
    #[non_exhaustive]
    Case {
        /// The answer.
        answer: &'a Answer,
        /// The solution, if one was asked for and there is one.
        solution: Option<&'a Solution>,
        /// The line on which the case starts, and why it has no solution, where that is plain.
        obstacle: Option<(usize, &'a str)>,
    },
    /// A step of a traced search, as a line that is indented by its depth, and what is taken after it.
    Step(&'a str, &'a Solution),
    /// The next bytes of an exported model or a puzzle file.
    Exported(&'a [u8]),
    /// The state of a shard or a resumable count.
    Record(&'a Record, Stage),
    /// A puzzle that has been generated.
    #[non_exhaustive]
    Generated {
        /// The subject's text with the new givens. For a puzzle that was not read from text, it is
        /// the key `givens` alone.
        text: &'a str,
        /// Its one solution.
        solution: &'a Solution,
    },
}

impl<'a> Event<'a> {
    /// The name under which a question up to symmetry reports how many motions it applies, the identity
    /// included. If that is 1, the answer is the plain one.
    pub const GROUP_ORDER: &'static str = "group_order";

    /// The solution that this event shows, if it has one. A step of a search has none.
    pub fn solution(self) -> Option<&'a Solution> {
        match self {
            Self::Solution(solution)
            | Self::Improved(solution, _)
            | Self::Unproven(solution, _)
            | Self::Difference { solution, .. }
            | Self::Case { solution: Some(solution), .. }
            | Self::Generated { solution, .. } => Some(solution),
            _ => None,
        }
    }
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
    /// The frequencies among this many solutions went to the sink.
    Frequencies(Count),
    /// Whether there is no solution, one, or more.
    Uniqueness(Uniqueness),
    /// There is no solution, as these givens, rules or items cannot hold together. None of them can
    /// be left out. They are in the subject's own words, and in the order of its input.
    Conflict(Vec<String>),
    /// There is a solution, and so no conflict.
    Solvable,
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
        /// How many of them were asked for a solution, and have none.
        unsolved: usize,
    },
    /// The whole model or file went to the sink.
    Exported,
}

impl Answer {
    /// Whether the answer says that there is no solution.
    pub fn is_none(&self) -> bool {
        match self {
            Self::Count(count) | Self::Frequencies(count) => count.is_zero(),
            Self::Conflict(_) => true,
            _ => matches!(self, Self::Solutions(0) | Self::Uniqueness(Uniqueness::None)),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Outcome<A = Answer> {
    /// The answer, or why there is none.
    pub answer: Result<A, Error>,
    /// Why there is no solution, if there is none and the reason is plain.
    pub obstacle: Option<String>,
    /// What the run did, also if it was stopped.
    pub stats: Stats,
}

impl AnswerForm {
    /// The answer from the coefficients of a polynomial, or from a count as the only one.
    pub fn answer(&self, counts: Vec<Count>) -> Answer {
        let label = |(degree, count)| match self.labelled {
            Some(pieces) => labelled(count, pieces as usize + degree),
            None => count,
        };
        let counts = counts.into_iter().enumerate().map(label);
        let Some(terms) = self.terms else { return Answer::Count(counts.sum()) };
        let mut counts: Vec<_> = counts.collect();
        counts.resize(counts.len().max(terms as usize), Count::default());
        Answer::Polynomial(counts)
    }
}

impl Record {
    /// This shard's own share of a count or a polynomial, once it is finished. A listing has none.
    pub fn answer(&self) -> Option<Answer> {
        let counts = self.workload.result().filter(|_| self.workload.goal() != Goal::Listing)?;
        Some(self.form.answer(counts))
    }
}
