//! Chooses between sweep and search for one connected matrix.
//!
//! A sweep wins by orders of magnitude or loses badly, and soon shows which: its table explodes
//! within a few steps. So it gets as much work as the search is estimated to need, and gives up as
//! soon as it is heading for more. Estimates tend to be low, so if the search overruns, the sweep
//! gets another chance with more.

use super::Partial;
use super::tally::Tally;
use crate::base::{Polynomial, Report, StopReason, monomial};
use crate::engine::Run;
use crate::engine::sweep::{Halt, Plan};
use crate::matrix::{Unit, WeightedMatrix};
use crate::schedule::{estimate_work, prune};
use crate::solve::first::Portfolio;
use crate::solve::symmetry::{Permutation, orbit_units};

/// A search this short, or one a few times the matrix, is over before the choice would be made.
const QUICK_WORK: u64 = 200_000;
const QUICK_PASSES: u64 = 60;
/// After the quick search, a sweep gets about what an estimate would cost.
const QUICK_SWEEP_WORK: u64 = 3_000_000;
/// On a larger matrix, that work would go to planning.
const LARGEST_QUICK_SWEEP: u64 = 10_000;
/// Estimates tend to be low, and a matrix without symmetry soon shows it. So symmetries are sought
/// as for a search that is this many times as long.
const SYMMETRY_FACTOR: u64 = 3;
/// Probing counts nothing, so it gets a small share of the search, and a ceiling.
const PROBING_DIVISOR: u64 = 100;
const MOST_PROBING: u64 = 4_000_000;
/// The portfolio gets this share of a search that has met few solutions, which is little to lose.
/// Each overrun of the estimate raises the share, as it shows that the estimate means little.
const PORTFOLIO_DIVISOR: u64 = 32;
/// With less than this many quick searches, the portfolio would only repeat the one that has failed.
const LEAST_PORTFOLIO: u64 = 8;
/// The portfolio stores each solution and finds them slowly, so it counts only fewer than this.
const FEW_SOLUTIONS: usize = 64;
/// Estimates are rough, so the search may overrun by this factor before the sweep is tried again.
const OVERRUN_FACTOR: u64 = 2;
/// A sweep's budget must stay below `u64::MAX`, which says that it has no rival.
const MOST_SEARCH_WORK: u64 = 1 << 60;

pub(super) fn quick_work(weighted: &WeightedMatrix) -> u64 {
    QUICK_WORK + QUICK_PASSES * weighted.matrix.size()
}

/// The answer, if a search finds it at once.
pub(super) fn quick_search(
    weighted: &WeightedMatrix,
    run: &mut Run,
) -> Result<Option<Polynomial>, Partial> {
    let mut tally = Tally::new(weighted, vec![Unit::whole()]);
    match tally.advance(if run.tuning.eager { 0 } else { quick_work(weighted) }, run) {
        Ok(is_done) => Ok(is_done.then_some(tally.so_far)),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}

/// The estimated work of searching, in a time that is small beside one of `shards` equal parts.
pub(super) fn search_work(
    weighted: &WeightedMatrix,
    shards: u32,
    run: &Run,
) -> Result<u64, StopReason> {
    run.limits.report(Report::Start);
    let least_work = if run.tuning.eager { 1 } else { 2 * QUICK_WORK };
    let budget = |estimate: u64| {
        (estimate / PROBING_DIVISOR / u64::from(shards)).clamp(least_work, MOST_PROBING)
    };
    Ok(estimate_work(weighted.matrix.clone(), run, budget)?.clamp(least_work, MOST_SEARCH_WORK))
}

/// Searches, after a sweep and symmetry have had their chance if `has_shortcuts`.
pub(super) fn race(
    weighted: &WeightedMatrix,
    declared: &[Permutation],
    has_shortcuts: bool,
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    let mut tally = Tally::new(weighted, vec![Unit::whole()]);
    let mut contest = || {
        let quick = quick_work(weighted);
        if !run.tuning.eager && tally.advance(quick, run)? {
            return Ok(None);
        }
        if has_shortcuts
            && !run.tuning.eager
            && weighted.matrix.size() <= LARGEST_QUICK_SWEEP
            && let Some(polynomial) = sweep_within(weighted, QUICK_SWEEP_WORK, run)?
        {
            return Ok(Some(polynomial));
        }
        let mut work = search_work(weighted, 1, run)?;
        let mut portfolio = None;
        for round in 0.. {
            if has_shortcuts
                && tally.so_far.total().to_u64().is_some_and(|met| met < FEW_SOLUTIONS as u64)
            {
                let budget = work / (PORTFOLIO_DIVISOR >> round.min(5));
                if let Some(polynomial) = count_few(weighted, &mut portfolio, budget, run)? {
                    return Ok(Some(polynomial));
                }
            }
            if has_shortcuts && let Some(polynomial) = sweep_within(weighted, work, run)? {
                return Ok(Some(polynomial));
            }
            if round == 0 {
                let units = if has_shortcuts {
                    orbit_units(weighted, declared, SYMMETRY_FACTOR * work, run)?
                } else {
                    vec![Unit::whole()]
                };
                let units = prune(&weighted.matrix, units, work, run)?;
                if units != [Unit::whole()] {
                    tally = Tally::new(weighted, units);
                }
            }
            if tally.advance(work.saturating_mul(OVERRUN_FACTOR), run)? {
                break;
            }
            work = work.saturating_mul(2 * OVERRUN_FACTOR);
        }
        Ok(None)
    };
    match contest() {
        Ok(swept) => Ok(swept.unwrap_or(tally.so_far)),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}

/// The answer, if the portfolio finds all the solutions within `budget` of work in all its calls.
fn count_few(
    weighted: &WeightedMatrix,
    portfolio: &mut Option<Portfolio>,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Polynomial>, StopReason> {
    if budget < LEAST_PORTFOLIO * quick_work(weighted) && !run.tuning.eager {
        return Ok(None);
    }
    run.limits.report(Report::Start);
    let few = if run.tuning.eager { 3 } else { FEW_SOLUTIONS };
    let portfolio =
        portfolio.get_or_insert_with(|| Portfolio::new(&weighted.matrix, &Unit::whole(), few));
    // Each solution makes it less likely that there are few.
    while !portfolio.is_finished()
        && portfolio.work_done() < budget / (1 + 2 * portfolio.solutions().len() as u64)
    {
        portfolio.run_round(run)?;
    }
    let mut polynomial = Polynomial::default();
    for solution in portfolio.solutions() {
        let (weight, degree) = monomial(solution.iter().map(|&option| weighted.term(option)));
        polynomial.add_at(degree, &weight);
    }
    Ok((portfolio.is_finished() && portfolio.solutions().len() < few).then_some(polynomial))
}

/// `None` if a sweep would be slower than a search of `work`.
fn sweep_within(
    weighted: &WeightedMatrix,
    work: u64,
    run: &mut Run,
) -> Result<Option<Polynomial>, StopReason> {
    Halt::unless_beaten(Plan::within(weighted, work, run).and_then(|plan| plan.count(work, run)))
}
