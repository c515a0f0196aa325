//! Counts and polynomials, by whichever engine suits each part of a problem.

mod components;
mod planning;
mod polynomial;
mod question;
mod race;
mod sampling;
mod tally;

use crate::matrix::Unit;
use crate::schedule::Run;
use crate::sweep::Halt;
use crate::symmetry::Permutation;
use crate::{Engine, StopReason};
pub(crate) use planning::plan_units;
pub(crate) use polynomial::Polynomial;
pub use polynomial::Term;
pub(crate) use question::Question;
pub(crate) use sampling::sample;
pub(crate) use tally::Tally;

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
    let Some(mut parts) = components::components(question) else {
        return count_connected(question, declared, run);
    };
    run.note("components");
    let end = question.wanted_degrees().end;
    let mut product = Polynomial::constant(1u64.into());
    while let Some(part) = parts.next().filter(|_| !product.is_zero()) {
        run.limits.check()?;
        product = match count_connected(&part, &[], run) {
            Ok(factor) => product.times(&factor, end),
            Err(Partial { reason, so_far }) if parts.len() == 0 => {
                return Err(Partial { reason, so_far: product.times(&so_far, end) });
            }
            // A part not yet counted may have no solution.
            Err(partial) => return Err(partial.reason.into()),
        };
    }
    Ok(product)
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
