//! Uniform random solutions, by sweep where that is quick, or else by their rank in a search.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::counting::count;
use super::findings::Goal;
use super::methods::search_work;
use super::table::solver;
use crate::base::{Count, Random, StopReason};
use crate::engine::{Engine, Run};
use crate::instance::Instance;
use crate::jobs::{Job, Sink};

/// A sweep that is heading for less work than this would lose too much of its time to probing the search.
const SHORTER_THAN_PROBING: u64 = 40_000_000;
/// A rank that waits for its solution takes about this much memory, besides the solution's options.
const BYTES_PER_RANK: u64 = 64;
/// A search takes at least this much work to reach a solution.
const SOLUTION_WORK: f64 = 50.0;
/// A search that would take longer than this never ends.
const MOST_OFFERED: f64 = 1e18;
/// Drawing and sorting more ranks than this at once would delay a stop.
const MOST_RANKS: u64 = 1 << 20;

/// Shows `visitor` independent draws; none if there is no solution. They do not depend on the number
/// of threads.
pub(crate) fn sample(
    instance: &Arc<Instance>,
    samples: usize,
    random: &mut Random,
    run: &mut Run,
    visitor: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    // The work of a search depends on the threads, so the sweep is offered only estimates of it, each
    // better and dearer than the last. By rank, the tree is searched twice.
    let mut sweep = solver(Goal::Circuit, Instance::clone(instance));
    let may_sweep = run.engine == Engine::Auto && instance.side.suit_a_sweep();
    if run.engine == Engine::Sweep {
        sweep.finish(run)?;
    } else if !(may_sweep
        && (sweep.beats(SHORTER_THAN_PROBING, run)?
            || (instance.side.is_empty()
                && sweep.beats(2 * search_work(&instance.matrix, 1, run)?, run)?)))
    {
        let (count, outcome) = count(Instance::clone(instance), run);
        let total = outcome.map(|()| count.total())?;
        let least_work = (total.to_f64() * SOLUTION_WORK).min(MOST_OFFERED);
        if !(may_sweep && sweep.beats(least_work as u64, run)?) {
            drop(sweep);
            return sample_by_rank(instance, &total, samples, random, run, visitor);
        }
    }
    let Some(sampler) = sweep.findings.circuit.into_sampler(&run.limits)? else { return Ok(()) };
    for _ in 0..samples {
        run.limits.check()?;
        if visitor(&sampler.draw(random)).is_break() {
            break;
        }
    }
    Ok(())
}

/// Each search picks as many solutions as the memory holds.
fn sample_by_rank(
    instance: &Arc<Instance>,
    total: &Count,
    mut samples: usize,
    random: &mut Random,
    run: &mut Run,
    visitor: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    let matrix = &instance.matrix;
    let uses: u64 = matrix.items().map(|item| u64::from(matrix.bounds(item).most)).sum();
    let bytes = BYTES_PER_RANK + 4 * uses.min(matrix.option_count() as u64);
    let batch = (run.limits.memory_bytes() / 2 / bytes).clamp(1, MOST_RANKS) as usize;
    run.limits = run.limits.clone().threads(1);
    while samples > 0 && !total.is_zero() {
        // No search reaches a rank past 2^64, so this only matters to one that will be stopped.
        let rank = |_| u64::try_from(random.big_below(&total.0)).unwrap_or(u64::MAX);
        let ranks: Vec<u64> = (0..samples.min(batch)).map(rank).collect();
        samples -= ranks.len();
        let mut distinct = ranks.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let picked = with_ranks(instance, &distinct, run)?;
        for rank in ranks {
            run.limits.check()?;
            if visitor(&picked[distinct.partition_point(|&other| other < rank)]).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Keeps the solutions whose ranks are wanted.
struct Picker<'a> {
    /// The wanted ranks, ascending.
    ranks: &'a [u64],
    seen: u64,
    picked: Vec<Vec<u32>>,
}

impl Sink for Picker<'_> {
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, _weight: u64) -> ControlFlow<()> {
        if self.ranks.get(self.picked.len()) == Some(&self.seen) {
            self.picked.push(options.collect());
        }
        self.seen += 1;
        if self.picked.len() == self.ranks.len() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// The solutions that a search meets at these places, which ascend.
fn with_ranks(
    instance: &Arc<Instance>,
    ranks: &[u64],
    run: &mut Run,
) -> Result<Vec<Vec<u32>>, StopReason> {
    let mut job = Job::whole(instance);
    let (mut picked, mut seen) = (Vec::new(), 0);
    while picked.len() < ranks.len() && !job.is_done() {
        run.check()?;
        let ranks = &ranks[picked.len()..];
        for picker in job.run_slice(run, u64::MAX, || Picker { ranks, seen, picked: Vec::new() })? {
            seen = picker.seen;
            picked.extend(picker.picked);
        }
    }
    Ok(picked)
}
