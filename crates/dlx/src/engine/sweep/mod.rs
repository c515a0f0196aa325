//! Counts without visiting: dynamic programming along an order of the options.
//!
//! After each step a table maps every state of the *frontier*, the items that both earlier and
//! later options touch, to the total value of the ways to reach it. A value is a polynomial with
//! big coefficients, so one loop serves counts, polynomials and weights. This is the frontier-based
//! search of Kawahara, Inoue, Iwashita and Minato, without the diagram.
//!
//! The result is linear in the table. So a table that outgrows its memory is cut in two, the parts
//! are swept one after the other, and the results are added: slower, but as exact.

mod frontier;
mod layer;
mod order;
mod plan;
mod sample;
mod step;
mod table;

use crate::base::{Limits, Polynomial, StopReason};
use crate::engine::{CountMethod, Run};
use crate::matrix::WeightedMatrix;
use layer::{DeferredLayers, Layer};
use order::narrow_order;
pub(crate) use plan::Plan;
use step::Step;
use table::Table;

/// The limits are checked after this much work, so a stop takes about half a millisecond.
const POLL_WORK: u64 = 500_000;
/// Ordering counts nothing, so it gets a small share of the sweep's budget, and a ceiling.
const ORDERING_DIVISOR: u64 = 32;
const MOST_ORDERING: u64 = 500_000_000;
/// Passes over the matrix that it takes to try one other order.
const ORDERING_PASSES: u64 = 150;
/// No frontier with longer keys has been worth sweeping.
const MOST_KEY_WORDS: usize = 16;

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
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

struct Sweeper<'a> {
    plan: &'a Plan,
    run: &'a mut Run,
    table: Table,
    work: u64,
    budget: u64,
}

impl Plan {
    /// A plan for a sweep that may take `budget`; `None` if the frontier is hopelessly wide.
    pub fn within(
        weighted: &WeightedMatrix,
        budget: u64,
        limits: &Limits,
    ) -> Result<Option<Self>, StopReason> {
        let one_try = (ORDERING_PASSES * weighted.matrix.size()).min(budget / 5);
        let ordering = (budget / ORDERING_DIVISOR).max(one_try).min(MOST_ORDERING);
        let order = narrow_order(weighted, ordering, limits)?;
        Ok(Self::new(weighted, &order, MOST_KEY_WORDS, limits.memory_bytes() / 2))
    }

    /// A plan for a sweep that has no rival.
    pub fn sole(weighted: &WeightedMatrix, run: &mut Run) -> Result<Self, StopReason> {
        run.note("sweep");
        let order = narrow_order(weighted, MOST_ORDERING, &run.limits)?;
        Self::new(weighted, &order, usize::MAX, run.limits.memory_bytes())
            .ok_or(StopReason::MemoryLimit)
    }

    /// The polynomial of the solutions. Gives up early if it is heading for more than `budget`.
    pub fn count(&self, budget: u64, run: &mut Run) -> Result<Polynomial, Halt> {
        let outcome = self.sweep_parts(budget, run);
        if let Err(Halt::Stopped(_)) = outcome {
            run.count_method = CountMethod::Sweep;
        }
        outcome
    }

    fn sweep_parts(&self, budget: u64, run: &mut Run) -> Result<Polynomial, Halt> {
        let memory = run.limits.memory_bytes().saturating_sub(self.bytes());
        let mut sweeper = Sweeper { plan: self, run, table: Table::default(), work: 0, budget };
        let mut total = Polynomial::default();
        let mut deferred = DeferredLayers::default();
        let mut next = Some((0, Layer::start(self.key_words)));
        let mut is_split = false;
        while let Some((first_step, mut layer)) = next {
            for step in first_step..self.steps.len() {
                // Two layers are alive at once, and their buffers never shrink. Once a table has
                // been split, the deferred layers need memory too.
                let room = if is_split {
                    (memory / 2).saturating_sub(deferred.bytes()) / 3
                } else {
                    memory / 3
                };
                let swept = sweeper.advance(step, &layer, room)?;
                if swept < layer.len() {
                    sweeper.run.note("split tables");
                    is_split = true;
                    // Cut tables hide their growth, and each cut means work done twice.
                    if budget < u64::MAX {
                        sweeper.budget = (sweeper.budget / 2).max(budget / 64);
                    }
                    deferred.push(step, &layer, swept);
                }
                sweeper.table.exchange(&mut layer);
                if layer.is_empty() {
                    break;
                }
            }
            if !layer.is_empty() {
                total.add(&layer.polynomial(0));
            }
            next = deferred.pop(layer);
        }
        Ok(total)
    }
}

impl Sweeper<'_> {
    /// Fills the table from the states of `layer` until it takes `room` bytes, and says how many
    /// states that took.
    fn advance(&mut self, number: usize, layer: &Layer, room: u64) -> Result<usize, Halt> {
        let plan = self.plan;
        let (work_before, steps_left) = (self.work, (plan.steps.len() - number - 1) as f64);
        let step = &plan.steps[number];
        self.table.reset(layer, step.degrees_after(layer.occupied_degrees()));
        // While few paths share a state, the table grows as fast as a search tree. Once many do, it
        // levels off, and shrinks towards the end.
        let growth = (64.0 / layer.mean_value()).clamp(0.5, 32.0);
        let mut swept = 0;
        while swept < layer.len() && (swept == 0 || self.table.bytes() < room) {
            self.run.check()?;
            let (start, room) = (swept, room.saturating_sub(self.table.bytes()));
            let batch_work = POLL_WORK.min(room / 4).max(1);
            let work;
            (swept, work) = match plan.key_words {
                1 => self.sweep_batch(step, layer, start, batch_work, &mut [0; 1]),
                2 => self.sweep_batch(step, layer, start, batch_work, &mut [0; 2]),
                words => self.sweep_batch(step, layer, start, batch_work, &mut vec![0; words]),
            };
            self.run.add_nodes((swept - start) as u64);
            self.work += work;
            let states = (self.table.len() as f64 * steps_left * growth).min(step.states_ahead);
            let this_step = (self.work - work_before) as f64;
            let work_ahead =
                (states * self.table.insert_work() as f64).max(this_step * steps_left / 2.0);
            // Steps are taken to be alike, which is right once the table has levelled off.
            let steps_done = number as f64 + swept as f64 / layer.len() as f64;
            self.run.limits.report_progress(steps_done / plan.steps.len() as f64);
            // The first steps say too little, and cost next to nothing.
            if self.work > self.budget / 400 && self.work as f64 + work_ahead > self.budget as f64 {
                return Err(Halt::OverBudget);
            }
        }
        Ok(swept)
    }

    /// Sweeps from state `start` for about `most_work`. Returns the next state and the work done.
    #[inline(always)]
    fn sweep_batch(
        &mut self,
        step: &Step,
        layer: &Layer,
        start: usize,
        most_work: u64,
        next_key: &mut [u64],
    ) -> (usize, u64) {
        let (table, words) = (&mut self.table, next_key.len());
        let insert_work = table.insert_work();
        let (mut state, mut work) = (start, 0);
        while state < layer.len() && work < most_work {
            let (key, value) = layer.record(state).split_at(words);
            let mut inserts = 0;
            let tried = step.for_each_move(
                key,
                next_key,
                #[inline(always)]
                |next_key, chosen| {
                    table.add(next_key, layer, value, chosen.term);
                    inserts += 1;
                },
            );
            work += 3 * tried as u64 + inserts * insert_work;
            state += 1;
        }
        (state, work)
    }
}
