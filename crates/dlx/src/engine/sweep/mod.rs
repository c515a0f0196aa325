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

use std::rc::Rc;

use crate::base::{Report, StopReason};
use crate::engine::{CountMethod, Run};
use crate::matrix::WeightedMatrix;
pub(crate) use circuit::Circuit;
pub(crate) use count::Sweep;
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

/// Up to this share of a budget nothing is forecast, as the first stages say too little.
const FREE_DIVISOR: u64 = 400;
/// A budget above this gives no better plan.
pub(crate) const BEST_PLANNED: u64 = ORDERING_DIVISOR * MOST_ORDERING;

impl Plan {
    /// A plan for a sweep that may take `budget`, which is `u64::MAX` if the sweep has no rival.
    pub fn within(
        weighted: &WeightedMatrix,
        budget: u64,
        run: &Run,
    ) -> Result<Rc<Self>, StopReason> {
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
        let room = (most_words, run.spare_memory());
        let plan = Self::new(weighted, indexed, &outline, room, most_relaxed);
        plan.map(Rc::new).ok_or(StopReason::MemoryLimit)
    }

    pub fn count_method(&self) -> CountMethod {
        self.tree_work.map_or(CountMethod::Path, |_| CountMethod::Tree)
    }
}

impl Sweep {
    /// Runs a sweep that has no rival to its end.
    pub fn finished(mut self, run: &mut Run) -> Result<Self, StopReason> {
        run.limits.report(Report::Start);
        let outcome = self.advance(u64::MAX, run);
        self.note(run);
        outcome.inspect_err(|_| run.count_method = self.plan().count_method()).map(|()| self)
    }

    /// Runs a sweep to its end, unless it is heading for more work than `budget`.
    pub fn finished_within(
        mut self,
        budget: u64,
        run: &mut Run,
    ) -> Result<Option<Self>, StopReason> {
        if budget == u64::MAX {
            return self.finished(run).map(Some);
        }
        run.limits.report(Report::Start);
        let mut until = budget / FREE_DIVISOR + 1;
        loop {
            self.advance(until, run)?;
            // A tree's guess may be far too high, and the sweep is dropped for good.
            let forecast = self.forecast();
            let left = self.plan().tree_work.map_or(forecast.likely, |_| forecast.least);
            if self.is_finished() {
                self.note(run);
                return Ok(Some(self));
            } else if until > budget || self.work_done() as f64 + left > budget as f64 {
                run.limits.report(Report::Start);
                return Ok(None);
            }
            until = until.max(self.work_done()).saturating_add(until / 4 + 1);
        }
    }
}

/// Takes a lack of memory for no result, where a sweep has a rival that may need less.
pub(crate) fn if_it_fits<T>(
    outcome: Result<Option<T>, StopReason>,
) -> Result<Option<T>, StopReason> {
    match outcome {
        Err(StopReason::MemoryLimit) => Ok(None),
        outcome => outcome,
    }
}
