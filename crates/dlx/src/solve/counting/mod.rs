//! Counts and polynomials, by whichever engine suits each part of a problem.

mod frequencies;
mod planning;
mod race;
mod sampling;
mod tally;

use crate::base::{Interner, Limits, Polynomial, StopReason};
use crate::engine::sweep::{Halt, Plan};
use crate::engine::{CountMethod, Engine, Run};
use crate::matrix::{Unit, WeightedMatrix};
use crate::solve::symmetry::Permutation;
pub(crate) use frequencies::{Census, frequencies};
pub(crate) use planning::{likely_units, plan_units};
pub(crate) use sampling::sample;
pub(crate) use tally::Tally;

/// A stopped count may take this long to multiply its lower bound, which nobody will notice.
const GRACE_TIME: std::time::Duration = std::time::Duration::from_millis(20);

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
pub(crate) fn enumerate(weighted: &WeightedMatrix, run: &mut Run) -> Result<Polynomial, Partial> {
    if run.engine == Engine::Auto {
        return race::race(weighted, &[], false, run);
    }
    let mut tally = Tally::new(weighted, vec![Unit::whole()]);
    match tally.advance(u64::MAX, run) {
        Ok(_) => Ok(tally.so_far),
        Err(reason) => Err(Partial { reason, so_far: tally.so_far }),
    }
}

/// `declared` are verified symmetries of the matrix and its terms.
pub(crate) fn count(
    weighted: WeightedMatrix,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    if matches!(run.engine, Engine::Links | Engine::Bitset) {
        return enumerate(&weighted, run);
    }
    let weighted = weighted.with_counter();
    let ungraded = |polynomial: Polynomial| match weighted.counter {
        Some(_) => Polynomial::constant(polynomial.sum(weighted.wanted_degrees())),
        None => polynomial,
    };
    multiply_components(&weighted, declared, run)
        .map(ungraded)
        .map_err(|partial| Partial { so_far: ungraded(partial.so_far), ..partial })
}

fn multiply_components(
    weighted: &WeightedMatrix,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    let Some(mut parts) = weighted.components() else {
        return count_connected(weighted, declared, run);
    };
    if run.engine == Engine::Auto
        && let Some(polynomial) = race::quick_search(weighted, run)?
    {
        return Ok(polynomial);
    }
    run.note("components");
    run.count_method = CountMethod::Components;
    // Many parts tend to be alike, and a power is far cheaper than as many products.
    let (mut factors, mut exponents) = (Interner::default(), Vec::new());
    let (mut stop, mut options_left) = (None, weighted.matrix.option_count());
    while let Some(part) = parts.next() {
        run.limits.check()?;
        options_left -= part.matrix.option_count();
        let of_part = run.limits.start_part(part.matrix.option_count(), options_left);
        let of_whole = std::mem::replace(&mut run.limits, of_part);
        let outcome = count_connected(&part, &[], run);
        run.limits = of_whole;
        let factor = match outcome {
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
    // A stopped count still owes its lower bound, if that takes only a moment.
    let limits =
        &if stop.is_some() { Limits::default().within(GRACE_TIME) } else { run.limits.clone() };
    let factors: Vec<_> = factors.values().iter().zip(exponents).collect();
    let product = Polynomial::product_of_powers(&factors, weighted.wanted_degrees(), limits);
    match stop {
        Some(reason) => Err(Partial { reason, so_far: product.unwrap_or_default() }),
        None => Ok(product?),
    }
}

fn count_connected(
    weighted: &WeightedMatrix,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    if run.engine != Engine::Sweep {
        return race::race(weighted, declared, true, run);
    }
    let swept = Plan::within(weighted, u64::MAX, run).and_then(|plan| plan.count(u64::MAX, run));
    swept.map_err(|halt| Halt::reason(halt).into())
}
