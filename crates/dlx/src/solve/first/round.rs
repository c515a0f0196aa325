//! One round of the portfolio: each method works for its budget, on whichever thread is free.
//!
//! No method hears of another's results before the round is over, and the results are read in the
//! order of the methods. So they are the same on any number of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::incumbents::Incumbents;
use crate::base::on_threads;
use crate::engine::{Meter, Method, Progress, Run};
use crate::jobs::POLL_WORK;

/// Storing a solution takes about this much work for each of its options.
const WORK_PER_OPTION: u64 = 10;

pub(super) struct Round<'a> {
    pub run: &'a Run,
    /// The list is empty if all costs are 0.
    pub costs: &'a [i128],
    pub incumbents: &'a Incumbents,
    /// No solution that is still to be found costs less.
    pub lower_bound: i128,
}

/// What one method did in a round.
pub(super) struct Turn {
    pub found: Incumbents,
    /// This is never a solution.
    pub end: Progress,
    pub meter: Meter,
}

impl Round<'_> {
    /// Gives each method its work. The turns come in the same order, up to the first that settles
    /// the question alone.
    pub fn play(&self, methods: Vec<(&mut dyn Method, u64)>) -> Vec<Turn> {
        let (count, nodes_left) = (methods.len() as u64, self.run.nodes_left());
        let queue = Mutex::new(methods.into_iter().enumerate());
        let next = || queue.lock().ok()?.next();
        let first_decisive = AtomicUsize::new(usize::MAX);
        let worker = || {
            let turns = std::iter::from_fn(next).map(|(index, (method, work))| {
                let is_obsolete =
                    || first_decisive.load(Relaxed) < index || self.run.limits.check().is_err();
                let nodes = nodes_left / count + u64::from((index as u64) < nodes_left % count);
                let (turn, is_decisive) = self.take_turn(method, work, nodes, is_obsolete);
                if is_decisive {
                    first_decisive.fetch_min(index, Relaxed);
                }
                (index, turn)
            });
            turns.collect::<Vec<_>>()
        };
        let threads = self.run.limits.thread_count().min(count as usize);
        let mut turns: Vec<_> = on_threads(threads, worker).into_iter().flatten().collect();
        turns.retain(|&(index, _)| index <= first_decisive.load(Relaxed));
        turns.sort_by_key(|&(index, _)| index);
        turns.into_iter().map(|(_, turn)| turn).collect()
    }

    fn take_turn(
        &self,
        method: &mut dyn Method,
        work: u64,
        nodes: u64,
        is_obsolete: impl Fn() -> bool,
    ) -> (Turn, bool) {
        let found = Incumbents::new(self.incumbents.wanted, self.incumbents.cutoff);
        let mut turn = Turn { found, end: Progress::Paused, meter: Meter::default() };
        let Turn { found, end, meter } = &mut turn;
        while *end == Progress::Paused && meter.work < work && meter.nodes < nodes && !is_obsolete()
        {
            meter.allow(nodes - meter.nodes, (work - meter.work).min(POLL_WORK));
            match method.advance(meter, found.cutoff) {
                Progress::Solution(options) => {
                    meter.work += 1 + WORK_PER_OPTION * options.len() as u64;
                    found.offer(cost_of(self.costs, &options), options);
                }
                other => *end = other,
            }
            if found.cutoff < self.lower_bound.max(method.lower_bound()) {
                return (turn, true);
            }
        }
        let is_decisive = *end == Progress::Exhausted && method.covers_everything();
        (turn, is_decisive)
    }
}

pub(super) fn cost_of(costs: &[i128], options: &[u32]) -> i128 {
    options.iter().filter_map(|&option| costs.get(option as usize)).sum()
}
