//! Counts without visiting: dynamic programming along a path or a tree of the options.
//!
//! A *table* belongs to some of the options. It maps every state of their *frontier*, the items that
//! both they and the other options touch, to the total value of the ways to reach it. A value is a
//! polynomial with big coefficients, so one loop serves counts, polynomials and weights. A *step*
//! adds a few options to a table, and a *join* makes one table of two. With steps alone this is the
//! frontier-based search of Kawahara, Inoue, Iwashita and Minato; with joins it follows a branch
//! decomposition.
//!
//! ```text
//! fields → outline → plan → count → circuit
//! ```

mod batch;
mod circuit;
mod count;
mod fields;
mod outline;
mod plan;
mod values;

use crate::base::{Polynomial, Report, StopReason};
use crate::engine::{CountMethod, Run};
use crate::matrix::WeightedMatrix;
pub(crate) use circuit::Circuit;
use fields::IndexedMatrix;
pub(crate) use plan::Plan;

/// Ordering counts nothing, so it gets a small share of the sweep's budget, and a ceiling.
const ORDERING_DIVISOR: u64 = 32;
const MOST_ORDERING: u64 = 500_000_000;
/// Passes over the matrix that it takes to try one other order.
const ORDERING_PASSES: u64 = 150;
/// The memory that ordering takes for each item, option and entry.
const ORDERING_BYTES: u64 = 100;
/// No frontier with longer keys has been worth sweeping.
const MOST_KEY_WORDS: usize = 16;
/// Each bit that a join relaxes can double its side table.
const MOST_RELAXED_BITS: usize = 24;

/// Why a sweep ended without its answer.
pub(crate) enum Halt {
    Stopped(StopReason),
    /// It would take more work than it was given.
    OverBudget,
}

impl Halt {
    /// For a sweep without a budget, which in theory ends at 2^64 units of work.
    pub fn reason(self) -> StopReason {
        match self {
            Self::Stopped(reason) => reason,
            Self::OverBudget => StopReason::NodeLimit,
        }
    }

    /// For a sweep that has a rival, which takes over if the sweep lacks work or memory.
    pub fn unless_beaten<T>(outcome: Result<T, Self>) -> Result<Option<T>, StopReason> {
        match outcome {
            Ok(answer) => Ok(Some(answer)),
            Err(Self::OverBudget | Self::Stopped(StopReason::MemoryLimit)) => Ok(None),
            Err(Self::Stopped(reason)) => Err(reason),
        }
    }
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl Plan {
    /// A plan for a sweep that may take `budget`.
    pub fn within(weighted: &WeightedMatrix, budget: u64, run: &Run) -> Result<Self, Halt> {
        run.limits.report(Report::Start);
        // A search may still fit where a plan does not, and takes over at this stop.
        let bytes = ORDERING_BYTES * weighted.matrix.size();
        run.limits.check_room(bytes).map_err(|_| StopReason::MemoryLimit)?;
        let one_try = (ORDERING_PASSES * weighted.matrix.size()).min(budget / 5);
        let ordering = (budget / ORDERING_DIVISOR).max(one_try).min(MOST_ORDERING);
        let most_words = if budget == u64::MAX { usize::MAX } else { MOST_KEY_WORDS };
        let indexed = &mut IndexedMatrix::new(weighted);
        let outline = outline::find(indexed, weighted, ordering, run)?;
        let most_relaxed = if run.tuning.eager { 2 } else { MOST_RELAXED_BITS };
        let room = (most_words, run.limits.memory_bytes());
        Ok(Self::new(weighted, indexed, &outline, room, most_relaxed)
            .ok_or(StopReason::MemoryLimit)?)
    }

    /// The polynomial of the solutions. Gives up early if it is heading for more than `budget`.
    pub fn count(&self, budget: u64, run: &mut Run) -> Result<Polynomial, Halt> {
        self.sweep(budget, None, run)
    }

    /// The same for a matrix without weights, with all that the sweep has found kept.
    pub fn compile(&self, budget: u64, run: &mut Run) -> Result<Circuit, Halt> {
        let mut circuit = Circuit::default();
        let polynomial = self.sweep(budget, Some(&mut circuit), run)?;
        Ok(if polynomial.is_zero() { Circuit::default() } else { circuit })
    }

    fn sweep(
        &self,
        budget: u64,
        circuit: Option<&mut Circuit>,
        run: &mut Run,
    ) -> Result<Polynomial, Halt> {
        run.limits.report(Report::Start);
        let outcome = count::sweep(self, budget, circuit, run);
        if matches!(outcome, Err(Halt::OverBudget | Halt::Stopped(StopReason::MemoryLimit))) {
            run.limits.report(Report::Start);
        }
        if outcome.is_ok() || budget == u64::MAX {
            run.note("sweep");
            self.tree_work.inspect(|_| run.note("tree"));
        }
        if matches!(outcome, Err(Halt::Stopped(reason)) if reason != StopReason::MemoryLimit) {
            run.count_method = self.tree_work.map_or(CountMethod::Path, |_| CountMethod::Tree);
        }
        outcome
    }
}
