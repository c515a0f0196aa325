//! Counts and polynomials, by whichever engine suits each part of a problem.

mod planning;
mod race;
mod sampling;
mod tally;

use crate::base::{Interner, Limits, Polynomial, StopReason};
use crate::engine::sweep::Halt;
use crate::engine::{CountMethod, Engine, Run};
use crate::matrix::{Question, Unit};
use crate::solve::symmetry::Permutation;
pub(crate) use planning::{likely_units, plan_units};
pub(crate) use sampling::sample;
pub(crate) use tally::Tally;

const MOMENT: std::time::Duration = std::time::Duration::from_millis(20);

/// A count that was stopped. Each coefficient of `so_far` is a lower bound.
pub(crate) struct Partial {
    pub reason: StopReason,
    pub so_far: Polynomial,
}

impl From<StopReason> for Partial {
    fn from(reason: StopReason) -> Self {
        Self { reason, so_far: Polynomial::default() }
    }
}

/// Visits every solution.
pub(crate) fn enumerate(question: &Question, run: &mut Run) -> Result<Polynomial, Partial> {
    if run.engine == Engine::Auto {
        return race::race(question, &[], false, run);
    }
    let mut tally = Tally::new(question, vec![Unit::whole()]);
    match tally.advance(u64::MAX, run) {
        Ok(_) => Ok(tally.so_far),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}

/// `declared` are verified symmetries of the question.
pub(crate) fn count(
    question: Question,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    if matches!(run.engine, Engine::Links | Engine::Bitset) {
        return enumerate(&question, run);
    }
    let question = question.with_counter();
    let ungraded = |polynomial: Polynomial| match question.counter {
        Some(_) => Polynomial::constant(polynomial.sum(question.wanted_degrees())),
        None => polynomial,
    };
    multiply_components(&question, declared, run)
        .map(ungraded)
        .map_err(|partial| Partial { so_far: ungraded(partial.so_far), ..partial })
}

fn multiply_components(
    question: &Question,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    let Some(mut parts) = question.components() else {
        return count_connected(question, declared, run);
    };
    if run.engine == Engine::Auto
        && let Some(polynomial) = race::quick_search(question, run)?
    {
        return Ok(polynomial);
    }
    run.note("components");
    run.count_method = CountMethod::Components;
    // Many parts tend to be alike, and a power is far cheaper than as many products.
    let (mut factors, mut exponents) = (Interner::default(), Vec::new());
    let mut stop = None;
    while let Some(part) = parts.next() {
        run.limits.check()?;
        let factor = match count_connected(&part, &[], run) {
            Ok(factor) if factor.is_zero() => return Ok(factor),
            Ok(factor) => factor,
            // Until the last part, one not yet counted may have no solution.
            Err(partial) if parts.len() > 0 => return Err(partial.reason.into()),
            Err(Partial { reason, so_far }) => {
                stop = Some(reason);
                so_far
            }
        };
        match factors.insert(factor) {
            Ok(_) => exponents.push(1),
            Err(known) => exponents[known as usize] += 1,
        }
    }
    let end = question.wanted_degrees().end;
    // A stopped count still owes its lower bound, if that takes only a moment.
    let limits =
        &if stop.is_some() { Limits::default().time_limit(MOMENT) } else { run.limits.clone() };
    let product = factors.values().iter().zip(exponents).try_fold(
        Polynomial::constant(1u64.into()),
        |product, (factor, exponent)| {
            product.try_times(&factor.power(exponent, end, limits)?, end, limits)
        },
    );
    match stop {
        Some(reason) => Err(Partial { reason, so_far: product.unwrap_or_default() }),
        None => Ok(product?),
    }
}

fn count_connected(
    question: &Question,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    if run.engine != Engine::Sweep {
        return race::race(question, declared, true, run);
    }
    race::sole_plan(question, run)?.count(u64::MAX, run).map_err(|halt| Halt::reason(halt).into())
}
