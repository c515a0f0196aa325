//! Drives conflict learning on its own. No other method takes in graphs or the user's rules.

use std::sync::Arc;

use crate::base::{Random, StopReason};
use crate::engine::learn::{Assignment, Learner, Literal};
use crate::engine::{Lease, Meter, Method, NO_CUTOFF, Progress, Run};
use crate::jobs::POLL_WORK;
use crate::matrix::{Graph, Matrix};

/// A rule of the user's, which gives its reason to reject an assignment.
pub(crate) type Rule = Arc<dyn Fn(&Assignment<'_>, &Matrix) -> Option<Vec<Literal>> + Send + Sync>;

/// A matrix, with the constraints that no item can state.
pub(crate) struct Instance {
    pub matrix: Matrix,
    pub graphs: Vec<Graph>,
    pub rules: Vec<Rule>,
}

impl Instance {
    pub fn needs_learning(&self) -> bool {
        !self.graphs.is_empty() || !self.rules.is_empty()
    }

    /// Whether the options, which ascend, suit the items and the graphs. The rules see every solution.
    fn is_solved_by(&self, options: &[u32]) -> bool {
        let is_taken = |option| options.binary_search(&option).is_ok();
        self.matrix.is_solved_by(options)
            && self.graphs.iter().all(|graph| graph.separated_pair(is_taken).is_none())
    }
}

/// A learner with its clues, and the greatest cost that it still looks for.
pub(crate) struct Finder {
    pub learner: Learner,
    instance: Arc<Instance>,
    clues: Vec<Literal>,
    cutoff: i128,
    lease: Lease,
}

impl Finder {
    pub fn new(
        instance: Arc<Instance>,
        clues: Vec<Literal>,
        run: &Run,
    ) -> Result<Self, StopReason> {
        let needed = Learner::bytes_for(&instance.matrix);
        let spare = run.spare_memory().checked_sub(needed).ok_or(StopReason::MemoryLimit)?;
        // Other methods may run beside a learner that they could replace.
        let memory = needed + if instance.needs_learning() { spare } else { spare / 2 };
        let mut learner =
            Learner::new(&instance.matrix, memory, run.tuning).with_graphs(&instance.graphs);
        learner.assume(&clues);
        Ok(Self { learner, instance, clues, cutoff: NO_CUTOFF, lease: Lease::default() })
    }

    /// Looks only for solutions that cost `cutoff` at most.
    pub fn with_costs(self, costs: &[i128], cutoff: i128) -> Self {
        Self { learner: self.learner.with_costs(costs), cutoff, ..self }
    }

    /// Works until it has a solution that it has not given before, or has used up `work_left`. The
    /// options of a solution ascend, and it has been checked. Each takes a clause to remember.
    pub fn advance(&mut self, work_left: &mut u64, run: &mut Run) -> Result<Progress, StopReason> {
        run.note("learn");
        let Instance { matrix, rules, .. } = &*self.instance;
        let rule = &mut |of: &Assignment<'_>| rules.iter().find_map(|rule| rule(of, matrix));
        while *work_left > 0 {
            run.check()?;
            let mut meter = Meter::default();
            meter.allow(run.nodes_left(), POLL_WORK.min(*work_left));
            let mut progress = self.learner.advance_with(&mut meter, self.cutoff, rule);
            run.absorb(&meter);
            *work_left = work_left.saturating_sub(meter.work.max(1));
            if let Progress::Solution(options) = &mut progress {
                options.sort_unstable();
                assert!(self.instance.is_solved_by(options), "learning gave a wrong solution");
            }
            if progress != Progress::Paused {
                return Ok(progress);
            }
        }
        self.lease = run.memory.lease(self.learner.bytes());
        Ok(Progress::Paused)
    }

    fn next(&mut self, run: &mut Run) -> Result<Option<Vec<u32>>, StopReason> {
        match self.advance(&mut { u64::MAX }, run)? {
            Progress::Solution(options) => Ok(Some(options)),
            Progress::Exhausted => Ok(None),
            Progress::Paused | Progress::GaveUp => Err(StopReason::MemoryLimit),
        }
    }

    /// Fills `found` with `wanted` different solutions, or all. With a seed they are drawn at random.
    pub fn several(
        mut self,
        wanted: usize,
        seed: Option<u64>,
        run: &mut Run,
        found: &mut Vec<Vec<u32>>,
    ) -> Result<(), StopReason> {
        let mut random = seed.map(Random::new);
        while found.len() < wanted {
            if let Some(random) = &mut random {
                let mut half: Vec<_> =
                    self.instance.matrix.options().filter(|_| random.below(2) == 0).collect();
                random.shuffle(&mut half);
                self.learner.start_from(half);
            }
            let Some(solution) = self.next(run)? else { break };
            found.push(solution);
        }
        Ok(())
    }

    /// Fills `found` with the `wanted` cheapest solutions, in order. `improved` gets the best so far
    /// and a lower bound, which is a plain one until the search ends.
    pub fn cheapest(
        mut self,
        costs: &[i128],
        wanted: usize,
        run: &mut Run,
        found: &mut Vec<Vec<u32>>,
        improved: &mut dyn FnMut(&[u32], i128),
    ) -> Result<(), StopReason> {
        self = self.with_costs(costs, NO_CUTOFF);
        let cost = |options: &[u32]| options.iter().map(|&of| costs[of as usize]).sum::<i128>();
        let floor = costs.iter().map(|&cost| cost.min(0)).sum();
        while let Some(solution) = self.next(run)? {
            let rank = found.partition_point(|known| cost(known) <= cost(&solution));
            if rank == 0 {
                improved(&solution, floor);
            }
            found.insert(rank, solution);
            found.truncate(wanted);
            self.cutoff = found.get(wanted - 1).map_or(NO_CUTOFF, |dearest| cost(dearest) - 1);
        }
        if let Some(best) = found.first().filter(|best| cost(best) > floor) {
            improved(best, cost(best));
        }
        Ok(())
    }
}

/// Goes through all the solutions without remembering any. The decisions that led to one solution
/// divide the others among them, as in a depth-first search: each is reversed in turn.
pub(crate) struct Enumerator {
    finder: Finder,
    /// For each decision that the finder has as a clue, whether it has been reversed.
    is_reversed: Vec<bool>,
    is_done: bool,
}

impl Enumerator {
    pub fn new(finder: Finder) -> Self {
        Self { finder, is_reversed: Vec::new(), is_done: false }
    }

    pub fn next(&mut self, run: &mut Run) -> Result<Option<Vec<u32>>, StopReason> {
        while !self.is_done {
            let found = self.finder.next(run)?;
            let Finder { learner, clues, .. } = &mut self.finder;
            for decision in learner.decisions().filter(|_| found.is_some()) {
                clues.push(decision);
                self.is_reversed.push(false);
            }
            while self.is_reversed.pop_if(|is_reversed| *is_reversed).is_some() {
                clues.pop();
            }
            match (self.is_reversed.last_mut(), clues.last_mut()) {
                (Some(is_reversed), Some(decision)) => {
                    (*is_reversed, *decision) = (true, !*decision);
                    learner.assume(clues);
                }
                _ => self.is_done = true,
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
