//! What a sweep has spent, and when it must give up.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::{Limits, StopReason};
use crate::engine::Run;
use crate::engine::sweep::Halt;
use crate::engine::sweep::plan::Plan;

/// Up to this share of the budget nothing is forecast, as the first stages say too little.
const FREE_DIVISOR: u64 = 400;
/// A tree's plan may misjudge the share of some stages by this factor.
const TREE_TOLERANCE: f64 = 4.0;
/// The least work that it takes to make a state and to sweep it.
const STATE_WORK: f64 = 16.0;

/// All the threads of a sweep share it.
pub(super) struct Gauge {
    pub limits: Limits,
    /// The states that have been swept, and how many may be.
    nodes: AtomicU64,
    most_nodes: u64,
    work: AtomicU64,
    /// The states that the current stages have made.
    made: AtomicU64,
    pub budget: u64,
    /// The work and the new states at which the current stages show that the budget is too small.
    most_work: u64,
    most_made: u64,
}

impl Gauge {
    pub fn new(budget: u64, run: &Run) -> Self {
        let [nodes, work, made] = Default::default();
        let (limits, most_nodes) = (run.limits.clone(), run.nodes_left());
        Self {
            limits,
            nodes,
            most_nodes,
            work,
            made,
            budget,
            most_work: budget,
            most_made: u64::MAX,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub fn charge(&self, nodes: usize, made: usize, work: u64) {
        self.nodes.fetch_add(nodes as u64, Relaxed);
        self.made.fetch_add(made as u64, Relaxed);
        self.work.fetch_add(work, Relaxed);
    }

    pub fn check(&self) -> Result<(), Halt> {
        self.limits.check()?;
        if self.nodes() >= self.most_nodes {
            return Err(StopReason::NodeLimit.into());
        }
        let work = self.work.load(Relaxed);
        let is_too_much = work > self.most_work || self.made.load(Relaxed) > self.most_made;
        if is_too_much && work > self.budget / FREE_DIVISOR {
            Err(Halt::OverBudget)
        } else {
            Ok(())
        }
    }

    /// Sets what the stages from `first` to just before `end` may spend. `mean_value` is that of
    /// their table.
    pub fn allow(
        &mut self,
        plan: &Plan,
        (first, end): (usize, usize),
        mean_value: impl FnOnce() -> f64,
    ) {
        (self.most_work, self.most_made, *self.made.get_mut()) = (self.budget, u64::MAX, 0);
        if self.budget == u64::MAX {
            return;
        }
        if plan.tree_work.is_some() {
            let share = (TREE_TOLERANCE * plan.share_before(end)).min(1.0);
            self.most_work = (self.budget as f64 * share) as u64;
            return;
        }
        // On a path, the later stages are taken to be like these.
        let work = *self.work.get_mut();
        let work_left = self.budget.saturating_sub(work) as f64;
        let repeats = (plan.stages.len() - end) as f64 / (end - first) as f64;
        self.most_work = work + (work_left / (1.0 + repeats / 2.0)) as u64;
        if plan.stages[first].states_ahead * STATE_WORK > work_left {
            // While few paths share a state, the table grows as fast as a search tree. Once many do,
            // it levels off, and shrinks towards the end.
            let growth = (64.0 / mean_value()).clamp(0.5, 32.0);
            self.most_made = (work_left / (STATE_WORK * repeats * growth)) as u64;
        }
    }
}
