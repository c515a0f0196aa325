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
//! followers, junctions → fields → outline → plan → count → circuit
//! ```

mod batch;
mod circuit;
mod count;
mod fields;
mod followers;
mod junctions;
mod outline;
mod plan;
mod slices;
mod values;

use std::sync::Arc;

use crate::base::{Report, StopReason};
use crate::engine::{CountMethod, Run};
use crate::instance::Instance;
pub(crate) use circuit::Circuit;
pub(crate) use count::{PausedSweep, Sweep};
use fields::IndexedMatrix;
use junctions::Swept;
use outline::Outline;
pub(crate) use plan::Plan;
pub(crate) use slices::count_slices;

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

/// A budget above this gives no better plan.
pub(crate) const BEST_PLANNED: u64 = ORDERING_DIVISOR * MOST_ORDERING;

impl Plan {
    /// A plan for a sweep that may take `budget`, which is `u64::MAX` if the sweep has no rival.
    pub fn within(
        instance: &Instance,
        for_frequencies: bool,
        budget: u64,
        run: &Run,
    ) -> Result<Arc<Self>, StopReason> {
        let one_try = (ORDERING_PASSES * instance.matrix.size()).min(budget / 5);
        let ordering = (budget / ORDERING_DIVISOR).max(one_try).min(MOST_ORDERING);
        let most_words = if budget == u64::MAX { usize::MAX } else { MOST_KEY_WORDS };
        Self::along(instance, most_words, run, |indexed, swept| {
            outline::find(indexed, swept, for_frequencies, ordering, run)
        })
    }

    /// The plan of the outline that `choose` gives for the swept form of the instance.
    fn along(
        instance: &Instance,
        most_words: usize,
        run: &Run,
        choose: impl FnOnce(&mut IndexedMatrix, &Instance) -> Result<Outline, StopReason>,
    ) -> Result<Arc<Self>, StopReason> {
        run.limits.report(Report::Start);
        // A search may still fit where a plan does not, and takes over at this stop.
        let bytes = ORDERING_BYTES * instance.matrix.size();
        run.limits.check_room(bytes).map_err(|_| StopReason::MemoryLimit)?;
        let Swept { instance, parts, graphs } = &Swept::new(instance);
        let indexed = &mut IndexedMatrix::new(instance, graphs);
        let outline = choose(indexed, instance)?;
        let most_relaxed = run.budget(MOST_RELAXED_BITS, 2);
        let room = (most_words, run.spare_memory());
        let plan = Self::new((instance, parts), indexed, outline, room, most_relaxed);
        plan.map(Arc::new).ok_or(StopReason::MemoryLimit)
    }

    pub fn count_method(&self) -> CountMethod {
        self.outline.tree_work.map_or(CountMethod::Path, |_| CountMethod::Tree)
    }
}
