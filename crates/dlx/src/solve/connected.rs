//! Finds the solutions of a problem with graphs to keep connected. Only conflict learning can.

use crate::base::{Random, StopReason};
use crate::engine::learn::{Learner, Literal};
use crate::engine::{Meter, Method, NO_CUTOFF, Progress, Run};
use crate::matrix::{Graph, Matrix};
use crate::schedule::POLL_WORK;

/// A learner with its clues, and the greatest cost that it still looks for.
pub(crate) struct Finder {
    learner: Learner,
    clues: Vec<Literal>,
    options: u32,
    cutoff: i128,
}

impl Finder {
    pub fn new(
        matrix: &Matrix,
        graphs: &[Graph],
        clues: Vec<Literal>,
        run: &mut Run,
    ) -> Result<Self, StopReason> {
        let memory = run.limits.memory_bytes();
        if Learner::bytes_for(matrix) > memory {
            return Err(StopReason::MemoryLimit);
        }
        run.note("learn");
        let mut learner = Learner::new(matrix, memory, run.tuning).with_graphs(graphs);
        learner.assume(&clues);
        Ok(Self { learner, clues, options: matrix.option_count() as u32, cutoff: NO_CUTOFF })
    }

    /// Looks only for solutions that cost `cutoff` at most.
    pub fn with_costs(self, costs: &[i128], cutoff: i128) -> Self {
        Self { learner: self.learner.with_costs(costs), cutoff, ..self }
    }

    /// A solution that it has not given before, ascending. Each takes a clause to remember.
    fn next(&mut self, run: &mut Run) -> Result<Option<Vec<u32>>, StopReason> {
        loop {
            run.check()?;
            let mut meter = Meter::default();
            meter.allow(run.nodes_left(), POLL_WORK);
            let progress = self.learner.advance(&mut meter, self.cutoff);
            run.absorb(&meter);
            match progress {
                Progress::Solution(mut options) => {
                    options.sort_unstable();
                    return Ok(Some(options));
                }
                Progress::Paused => {}
                Progress::Exhausted => return Ok(None),
                Progress::GaveUp => return Err(StopReason::MemoryLimit),
            }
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
                let mut half: Vec<_> = (0..self.options).filter(|_| random.below(2) == 0).collect();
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
