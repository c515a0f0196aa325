//! Chooses between sweep and search for one connected question.
//!
//! A sweep wins by orders of magnitude or loses badly, and soon shows which: its table explodes
//! within a few steps. So it gets as much work as the search is estimated to need, and gives up as
//! soon as it is heading for more. Estimates tend to be low, so if the search overruns, the sweep
//! gets another chance with more.

use super::Partial;
use super::tally::Tally;
use crate::base::{Polynomial, StopReason};
use crate::engine::Run;
use crate::engine::sweep::{Halt, Plan, narrow_order};
use crate::matrix::{Question, Unit};
use crate::schedule::{estimate_work, prune};
use crate::solve::symmetry::{Permutation, orbit_units};

/// A search this short, or one a few times the matrix, is over before the choice would be made.
const QUICK_WORK: u64 = 200_000;
const QUICK_PASSES: u64 = 60;
/// Then a sweep gets about what an estimate would cost.
const QUICK_SWEEP_WORK: u64 = 3_000_000;
/// Shares of the estimated search for probing and for finding an order, and their ceilings.
const PROBING_DIVISOR: u64 = 100;
const MOST_PROBING: u64 = 4_000_000;
const ORDERING_DIVISOR: u64 = 32;
const MOST_ORDERING: u64 = 500_000_000;
/// Passes over the matrix that it takes to try one other order.
const ORDERING_PASSES: u64 = 150;
/// By what factor the search may overrun before the sweep is tried again.
const PATIENCE: u64 = 2;
/// No frontier with longer keys has been worth sweeping.
const MOST_KEY_WORDS: usize = 16;

fn quick_work(question: &Question) -> u64 {
    QUICK_WORK + QUICK_PASSES * question.matrix.size()
}

/// The answer, if a search finds it at once.
pub(super) fn quick_search(
    question: &Question,
    run: &mut Run,
) -> Result<Option<Polynomial>, Partial> {
    let mut tally = Tally::new(question, vec![Unit::whole()]);
    match tally.advance(if run.tuning.eager { 0 } else { quick_work(question) }, run) {
        Ok(is_done) => Ok(is_done.then_some(tally.so_far)),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}

/// The estimated work of searching, in a time that is small beside one of `shards` equal parts.
pub(super) fn search_work(question: &Question, shards: u32, run: &Run) -> Result<u64, StopReason> {
    let least_work = if run.tuning.eager { 1 } else { 2 * QUICK_WORK };
    let budget = |estimate: u64| {
        (estimate / PROBING_DIVISOR / u64::from(shards)).clamp(least_work, MOST_PROBING)
    };
    Ok(estimate_work(question.matrix.clone(), run, budget)?.max(least_work))
}

/// A plan for a sweep that may take `budget`; `None` if the frontier is hopelessly wide.
pub(super) fn plan_within(
    question: &Question,
    budget: u64,
    run: &Run,
) -> Result<Option<Plan>, StopReason> {
    let one_try = (ORDERING_PASSES * question.matrix.size()).min(budget / 5);
    let order = narrow_order(
        question,
        (budget / ORDERING_DIVISOR).max(one_try).min(MOST_ORDERING),
        &run.limits,
    )?;
    Ok(Plan::new(question, &order, MOST_KEY_WORDS, run.limits.memory_bytes() / 2))
}

/// A plan for a sweep that has no rival.
pub(super) fn sole_plan(question: &Question, run: &mut Run) -> Result<Plan, StopReason> {
    run.note("sweep");
    let order = narrow_order(question, MOST_ORDERING, &run.limits)?;
    Plan::new(question, &order, usize::MAX, run.limits.memory_bytes())
        .ok_or(StopReason::MemoryLimit)
}

/// Searches, after a sweep and symmetry have had their chance if `has_shortcuts`.
pub(super) fn race(
    question: &Question,
    declared: &[Permutation],
    has_shortcuts: bool,
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    let mut tally = Tally::new(question, vec![Unit::whole()]);
    let mut contest = || {
        let quick = quick_work(question);
        if !run.tuning.eager && tally.advance(quick, run)? {
            return Ok(None);
        }
        if has_shortcuts
            && !run.tuning.eager
            && let Some(polynomial) = sweep_within(question, QUICK_SWEEP_WORK, run)?
        {
            return Ok(Some(polynomial));
        }
        let mut work = search_work(question, 1, run)?;
        for round in 0.. {
            if has_shortcuts && let Some(polynomial) = sweep_within(question, work, run)? {
                return Ok(Some(polynomial));
            }
            if round == 0 {
                let units = if has_shortcuts {
                    orbit_units(question, declared, work, run)?
                } else {
                    vec![Unit::whole()]
                };
                let units = prune(&question.matrix, units, work, run)?;
                if units != [Unit::whole()] {
                    tally = Tally::new(question, units);
                }
            }
            if tally.advance(work.saturating_mul(PATIENCE), run)? {
                break;
            }
            work = work.saturating_mul(2 * PATIENCE);
        }
        Ok(None)
    };
    match contest() {
        Ok(swept) => Ok(swept.unwrap_or(tally.so_far)),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}

/// `None` if a sweep would be slower than a search of `work`.
fn sweep_within(
    question: &Question,
    work: u64,
    run: &mut Run,
) -> Result<Option<Polynomial>, StopReason> {
    // A sweep runs on one thread.
    let budget = work / run.limits.thread_count() as u64;
    let Some(plan) = plan_within(question, budget, run)? else { return Ok(None) };
    match plan.count(budget, run) {
        Ok(polynomial) => {
            run.note("sweep");
            Ok(Some(polynomial))
        }
        Err(Halt::OverBudget) => Ok(None),
        Err(Halt::Stopped(reason)) => Err(reason),
    }
}
