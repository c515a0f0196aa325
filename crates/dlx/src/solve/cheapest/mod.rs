//! Solutions of least cost, by the portfolio with two more ways to bound costs.

mod duals;
mod gap_search;
mod lower_bound;

use std::ops::ControlFlow;

use crate::base::{StopReason, gcd};
use crate::engine::{Engine, Meter, Method, NO_CUTOFF, Progress, Run};
use crate::jobs::POLL_WORK;
use crate::matrix::{Matrix, Residual};
use crate::solve::first::{BOUNDING_SHARE, Portfolio, find_first, tables};
use gap_search::GapSearch;
use lower_bound::LowerBoundSearch;
pub(crate) use lower_bound::with_cost;

/// The portfolio holds its solutions in memory, so only up to this many optimal ones come from it.
const MOST_HELD: usize = 2000;
/// Independent parts are solved one by one only after this many passes over the matrix, and one
/// more for each part, as the bounds alone soon settle many small parts together.
const PASSES_BEFORE_PARTS: u64 = 5000;
/// Where costs differ, few options lie within a small gap, and the gap search is nearly always the
/// fastest method. It then gets this many times the relaxation's time.
const DISTINCT_COSTS_FACTOR: u64 = 6;

/// The `wanted` cheapest solutions in order of cost. `report` hears of the best so far and a lower
/// bound on all costs, each time that either improves. `known` is a solution to start from.
pub(crate) fn cheapest(
    matrix: &Matrix,
    costs: &[i128],
    wanted: usize,
    known: Option<&[u32]>,
    run: &mut Run,
    report: &mut dyn FnMut(&[u32], i128),
) -> Result<Vec<Vec<u32>>, StopReason> {
    if run.engine == Engine::Sweep {
        let swept =
            tables::sweep(matrix, costs, 1, u64::MAX, run)?.expect("it has no budget to pass");
        swept.drawn.first().inspect(|best| report(best, swept.least_cost));
        return Ok(swept.drawn);
    }
    // In units of the costs' common divisor, each bound can be rounded up to a whole one.
    let unit = costs.iter().copied().fold(0, gcd);
    if unit == 0 {
        let mut found = Vec::new();
        find_first(matrix, wanted, run, &mut found)?;
        found.first().inspect(|best| report(best, 0));
        return Ok(found);
    }
    let costs: Vec<_> = costs.iter().map(|cost| cost / unit).collect();
    let mut portfolio = start(matrix, &costs, wanted, NO_CUTOFF, run);
    known.inspect(|solution| portfolio.offer(solution));
    let is_single = wanted == 1 && run.engine == Engine::Auto;
    let mut from_below = LowerBoundSearch::new(matrix, &costs).filter(|_| is_single);
    let mut reported = (Vec::new(), i128::MIN);
    let mut parts = matrix.components(None).filter(|_| is_single);
    let mut cost_of_parts = 0;
    while !portfolio.is_finished() {
        portfolio.check_room(run)?;
        let passes = PASSES_BEFORE_PARTS + parts.as_ref().map_or(0, |parts| parts.len() as u64);
        let is_slow = portfolio.work_done() > passes * matrix.size() || run.tuning.eager;
        let outcome = match (&mut parts, &mut from_below) {
            (Some(parts), _) if is_slow && portfolio.solutions().len() > 0 => match parts.next() {
                Some(part) => improve_part(&part, &costs, &mut portfolio, run)
                    .map(|cost| cost_of_parts += cost),
                None => {
                    portfolio.raise_bound(cost_of_parts);
                    Ok(())
                }
            },
            (_, Some(from_below)) if from_below.is_due(&portfolio) => {
                from_below.run_round(&mut portfolio, run)
            }
            _ => portfolio.run_round(run),
        };
        if let Some(best) = portfolio.solutions().next()
            && (best, portfolio.bound()) != (&reported.0, reported.1)
        {
            reported = (best.to_vec(), portfolio.bound());
            report(best, unit * portfolio.bound());
        }
        outcome?;
    }
    Ok(portfolio.solutions().map(<[_]>::to_vec).collect())
}

/// Gives the portfolio's best solution the cheapest options in one independent part, and returns
/// their cost. Solved together, the parts would multiply each other's searches.
fn improve_part(
    part: &Residual,
    costs: &[i128],
    portfolio: &mut Portfolio,
    run: &mut Run,
) -> Result<i128, StopReason> {
    run.note("components");
    let own_costs: Vec<_> = part.origin.iter().map(|&option| costs[option as usize]).collect();
    let found = cheapest(&part.matrix, &own_costs, 1, None, run, &mut |_, _| ())?;
    let own = found.first().expect("a part of a solved problem has a solution");
    let mut solution = portfolio.solutions().next().unwrap_or_default().to_vec();
    solution.retain(|option| part.origin.binary_search(option).is_err());
    solution.extend(own.iter().map(|&option| part.origin[option as usize]));
    portfolio.offer(&solution);
    Ok(own.iter().map(|&option| own_costs[option as usize]).sum())
}

fn start(matrix: &Matrix, costs: &[i128], wanted: usize, cutoff: i128, run: &Run) -> Portfolio {
    let mut portfolio = Portfolio::for_costs(matrix, costs, wanted, cutoff);
    let share =
        BOUNDING_SHARE * if lower_bound::is_count(costs) { 1 } else { DISTINCT_COSTS_FACTOR };
    portfolio.add_search("branch and bound", GapSearch::new(matrix, costs, run), share);
    portfolio
}

/// Shows `visitor` each solution that costs `least`, which none undercuts.
pub(crate) fn visit_cheapest(
    matrix: &Matrix,
    costs: &[i128],
    least: i128,
    run: &mut Run,
    visitor: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    let most_held = if run.tuning.eager { 3 } else { MOST_HELD };
    let mut portfolio = start(matrix, costs, most_held, least, run);
    portfolio.raise_bound(least);
    portfolio.run_until(u64::MAX, run)?;
    if portfolio.solutions().len() < most_held {
        let _ = portfolio.solutions().try_for_each(visitor);
        return Ok(());
    }
    let mut search = GapSearch::new(matrix, costs, run).in_one_pass();
    loop {
        let mut meter = Meter::default();
        meter.allow(run.nodes_left(), POLL_WORK);
        let progress = search.advance(&mut meter, least);
        run.absorb(&meter);
        match progress {
            Progress::Solution(options) if visitor(&options).is_break() => return Ok(()),
            Progress::Exhausted => return Ok(()),
            _ => run.check()?,
        }
    }
}
