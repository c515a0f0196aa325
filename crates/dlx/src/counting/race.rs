//! Chooses between sweep and search for one connected question.
//!
//! A sweep wins by orders of magnitude or loses badly, and soon shows which: its table explodes
//! within a few steps. So it gets as much work as the search is estimated to need, and gives up as
//! soon as it is heading for more. Estimates tend to be low, so if the search overruns, the sweep
//! gets another chance with more.

use super::tally::Tally;
use super::{Partial, Polynomial, Question};
use crate::StopReason;
use crate::matrix::Unit;
use crate::schedule::{Estimator, Run};
use crate::sweep::{Halt, Plan, narrow_order};
use crate::symmetry::{Permutation, orbit_units};

/// A search this short, or one a few times the matrix, is over before the choice would be made.
const QUICK_WORK: u64 = 200_000;
const QUICK_PASSES: u64 = 60;
/// Shares of the estimated search for probing and for finding an order, and their ceilings.
const PROBING_SHARE: f64 = 0.01;
const MOST_PROBING: u64 = 10_000_000;
const ORDERING_DIVISOR: u64 = 16;
const MOST_ORDERING: u64 = 500_000_000;
/// By what factor the search may overrun before the sweep is tried again.
const PATIENCE: u64 = 4;
/// No frontier with longer keys has been worth sweeping.
const MOST_KEY_WORDS: usize = 16;

/// The estimated work of searching.
pub(super) fn search_work(question: &Question, run: &Run) -> Result<u64, StopReason> {
    let mut estimator = Estimator::new(question.matrix.clone(), run);
    let least_work = if run.tuning.eager { 0 } else { 2 * QUICK_WORK };
    estimator.refine(PROBING_SHARE, least_work, MOST_PROBING, run)?;
    Ok(estimator.work().max(least_work).max(1))
}

/// A plan for a sweep that may take `budget`; `None` if the frontier is hopelessly wide.
pub(super) fn plan_within(
    question: &Question,
    budget: u64,
    run: &Run,
) -> Result<Option<Plan>, StopReason> {
    let order =
        narrow_order(question, (budget / ORDERING_DIVISOR).min(MOST_ORDERING), &run.limits)?;
    Ok(Plan::new(question, &order, MOST_KEY_WORDS, run.limits.memory_bytes() / 2))
}

/// A plan for a sweep that has no rival.
pub(super) fn sole_plan(question: &Question, run: &mut Run) -> Result<Plan, StopReason> {
    run.note("sweep");
    let order = narrow_order(question, MOST_ORDERING, &run.limits)?;
    Plan::new(question, &order, usize::MAX, run.limits.memory_bytes())
        .ok_or(StopReason::MemoryLimit)
}

pub(super) fn race(
    question: &Question,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    let mut tally = Tally::new(question, vec![Unit::whole()]);
    let mut contest = || {
        let quick =
            if run.tuning.eager { 0 } else { QUICK_WORK + QUICK_PASSES * question.matrix.size() };
        if tally.advance(quick, run)? {
            return Ok(None);
        }
        let mut work = search_work(question, run)?;
        let mut units = None;
        loop {
            // Sweeps run on one thread; symmetry is not known yet, and would only help the search.
            let budget = work / run.limits.thread_count() as u64;
            if let Some(plan) = plan_within(question, budget, run)? {
                match plan.count(budget, run) {
                    Ok(polynomial) => {
                        run.note("sweep");
                        return Ok(Some(polynomial));
                    }
                    Err(Halt::Stopped(reason)) => return Err(reason),
                    Err(Halt::OverBudget) => {}
                }
            }
            if units.is_none() {
                let orbits = units.insert(orbit_units(question, declared, work, run)?);
                if orbits.iter().any(|unit| unit.weight > 1) {
                    run.note("symmetry");
                    tally = Tally::new(question, orbits.clone());
                }
            }
            work = work.saturating_mul(PATIENCE);
            if tally.advance(work, run)? {
                return Ok(None);
            }
        }
    };
    match contest() {
        Ok(swept) => Ok(swept.unwrap_or(tally.so_far)),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}
