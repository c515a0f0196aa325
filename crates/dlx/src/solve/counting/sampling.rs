//! Uniform random solutions, by sweep where that is quick, or else by their rank in a search.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::by_search::{SHORTER_THAN_PROBING, search_work};
use super::count;
use crate::base::{Count, Random, StopReason};
use crate::engine::sweep::{Circuit, Plan, Sweep, if_it_fits};
use crate::engine::{Engine, Run};
use crate::jobs::{Job, Sink};
use crate::matrix::{Matrix, Portion, Unit, WeightedMatrix};

/// A rank that waits for its solution takes about this much memory, besides the solution's options.
const BYTES_PER_RANK: u64 = 64;
/// A search takes at least this much work to reach a solution.
const SOLUTION_WORK: f64 = 50.0;
/// Drawing and sorting more ranks than this at once would delay a stop.
const MOST_RANKS: u64 = 1 << 20;

/// Shows `visitor` independent draws; none if there is no solution. They do not depend on the number
/// of threads.
pub(crate) fn sample(
    matrix: Matrix,
    samples: usize,
    seed: u64,
    run: &mut Run,
    visitor: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    let weighted = WeightedMatrix::new(matrix, Vec::new());
    let random = &mut Random::new(seed);
    // The choice of method must not depend on the threads, as the scheduler's does. So the sweep has
    // fixed budgets. By rank, the tree is searched twice.
    let mut budget = match run.engine {
        Engine::Sweep => u64::MAX,
        Engine::Auto => SHORTER_THAN_PROBING,
        _ => 0,
    };
    let mut circuit = compile_within(&weighted, budget, run)?;
    if circuit.is_none() && run.engine == Engine::Auto {
        budget = 2 * search_work(&weighted, 1, run)?;
        circuit = compile_within(&weighted, budget, run)?;
    }
    if circuit.is_none() {
        let total = count(weighted.clone(), &[], run).map_err(|partial| partial.reason)?.total();
        // The count may show that the search's estimate was far too low.
        let least_work = ((total.to_f64() * SOLUTION_WORK) as u64).min(u64::MAX - 1);
        if run.engine == Engine::Auto && least_work / 2 > budget {
            circuit = compile_within(&weighted, least_work, run)?;
        }
        if circuit.is_none() {
            return sample_by_rank(&weighted.matrix, &total, samples, random, run, visitor);
        }
    }
    let Some(sampler) = circuit.unwrap_or_default().into_sampler(&run.limits)? else {
        return Ok(());
    };
    for _ in 0..samples {
        run.limits.check()?;
        if visitor(&sampler.draw(random)).is_break() {
            break;
        }
    }
    Ok(())
}

/// It is `None` if a sweep that has a rival lacks work or memory.
fn compile_within(
    weighted: &WeightedMatrix,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Circuit>, StopReason> {
    if budget == 0 {
        return Ok(None);
    }
    let plan = Plan::within(&weighted.clone().with_counter(), budget, run);
    let swept = plan.and_then(|plan| Sweep::new(plan, true, run).finished_within(budget, run));
    let swept = if budget == u64::MAX { swept } else { if_it_fits(swept) };
    Ok(swept?.and_then(Sweep::into_circuit))
}

/// Each search picks as many solutions as the memory holds.
fn sample_by_rank(
    matrix: &Matrix,
    total: &Count,
    mut samples: usize,
    random: &mut Random,
    run: &mut Run,
    visitor: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), StopReason> {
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
        let picked = with_ranks(matrix, &distinct, run)?;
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
fn with_ranks(matrix: &Matrix, ranks: &[u64], run: &mut Run) -> Result<Vec<Vec<u32>>, StopReason> {
    let mut job = Job::new(Cow::Borrowed(matrix), Portion::equal(vec![Unit::whole()]));
    let (mut picked, mut seen) = (Vec::new(), 0);
    while picked.len() < ranks.len() && !job.is_done() {
        run.check()?;
        let ranks = &ranks[picked.len()..];
        for picker in job.run_slice(run, u64::MAX, || Picker { ranks, seen, picked: Vec::new() }) {
            seen = picker.seen;
            picked.extend(picker.picked);
        }
    }
    Ok(picked)
}
