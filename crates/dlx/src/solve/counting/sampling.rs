//! Uniform random solutions, by sweep where that is quick, or else by their rank in a search.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::{count, race};
use crate::base::{Random, StopReason};
use crate::engine::sweep::{Halt, Plan};
use crate::engine::{Engine, Run};
use crate::matrix::{Matrix, Portion, Unit, WeightedMatrix};
use crate::schedule::{Job, Sink};

/// Independent draws; none if there is no solution. They do not depend on the number of threads.
pub(crate) fn sample(
    matrix: Matrix,
    samples: usize,
    seed: u64,
    run: &mut Run,
) -> Result<Vec<Vec<u32>>, StopReason> {
    let weighted = WeightedMatrix::new(matrix, Vec::new());
    let random = &mut Random::new(seed);
    if run.engine == Engine::Sweep {
        let plan = Plan::sole(&weighted, run)?;
        return plan.sample(samples, random, u64::MAX, run).map_err(Halt::reason);
    }
    if run.engine == Engine::Auto {
        // By rank, the tree is searched twice.
        let budget = race::search_work(&weighted, 1, run)?.saturating_mul(2);
        let plan = Plan::within(&weighted, budget, &run.limits)?;
        match plan.map(|plan| plan.sample(samples, random, budget, run)) {
            Some(Ok(solutions)) => {
                run.note("sweep");
                return Ok(solutions);
            }
            None | Some(Err(Halt::OverBudget | Halt::Stopped(StopReason::MemoryLimit))) => {}
            Some(Err(Halt::Stopped(reason))) => return Err(reason),
        }
    }
    let total = count(weighted.clone(), &[], run).map_err(|partial| partial.reason)?.total();
    if total.is_zero() {
        return Ok(Vec::new());
    }
    // No search reaches a rank past 2^64, so this only matters to one that will be stopped.
    let rank = |_| u64::try_from(random.big_below(&total.0)).unwrap_or(u64::MAX);
    let ranks: Vec<u64> = (0..samples).map(rank).collect();
    let limits = run.limits.clone();
    run.limits = limits.clone().threads(1);
    let solutions = by_rank(&weighted.matrix, &ranks, run);
    run.limits = limits;
    solutions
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

fn by_rank(matrix: &Matrix, ranks: &[u64], run: &mut Run) -> Result<Vec<Vec<u32>>, StopReason> {
    let mut distinct = ranks.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let mut job = Job::new(Cow::Borrowed(matrix), Portion::equal(vec![Unit::whole()]));
    let (mut picked, mut seen) = (Vec::new(), 0);
    while picked.len() < distinct.len() && !job.is_done() {
        run.check()?;
        let ranks = &distinct[picked.len()..];
        for picker in job.run_slice(run, u64::MAX, || Picker { ranks, seen, picked: Vec::new() }) {
            seen = picker.seen;
            picked.extend(picker.picked);
        }
    }
    Ok(ranks
        .iter()
        .map(|rank| picked[distinct.partition_point(|other| other < rank)].clone())
        .collect())
}
