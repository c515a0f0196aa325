//! Counts and polynomials, by whichever engine suits each part of a problem.

mod by_portfolio;
mod by_search;
mod by_sweep;
mod frequencies;
mod planning;
mod sampling;
mod tally;

use std::cell::Cell;

use crate::base::{Interner, Limits, Polynomial, StopReason};
use crate::engine::sweep::{Plan, Sweep};
use crate::engine::{CountMethod, Engine, Run};
use crate::matrix::{Unit, WeightedMatrix};
use crate::reduce::{Implied, fill_gaps};
use crate::solve::scheduler::{self, Contender, Offer};
use crate::solve::symmetry::Permutation;
use by_portfolio::ByPortfolio;
use by_search::{BySearch, quick_work};
use by_sweep::BySweep;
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
    let (tally, has_many) = (Tally::new(weighted, vec![Unit::whole()]), Cell::default());
    search_alone(tally, &has_many, run).map(|tally| tally.so_far)
}

fn search_alone<'a>(
    mut tally: Tally<'a>,
    has_many: &'a Cell<bool>,
    run: &mut Run,
) -> Result<Tally<'a>, Partial> {
    if search_quickly(&mut tally, run)? {
        return Ok(tally);
    }
    let mut search = BySearch::new(tally, None, has_many, run);
    match scheduler::take_turns(&mut [&mut search], run) {
        Ok(()) => Ok(search.tally),
        Err(reason) => Err(Partial { reason, so_far: search.tally.so_far }),
    }
}

/// Says whether a search has the answer at once.
fn search_quickly(tally: &mut Tally, run: &mut Run) -> Result<bool, Partial> {
    let work = if run.tuning.eager { 0 } else { quick_work(tally.weighted) };
    tally.advance(work, run).map_err(|reason| Partial { reason, so_far: tally.so_far.clone() })
}

/// `declared` are verified symmetries of the solutions and their terms.
pub(crate) fn count(
    weighted: WeightedMatrix,
    declared: &[Permutation],
    run: &mut Run,
) -> Result<Polynomial, Partial> {
    Ok(count_unless_slower(weighted, declared, None, run)?.expect("nothing else was offered"))
}

/// The same, or `None` if a modeler's own counter, which takes `offered` work, is likely to be faster.
pub(crate) fn count_unless_slower(
    weighted: WeightedMatrix,
    declared: &[Permutation],
    offered: Option<u64>,
    run: &mut Run,
) -> Result<Option<Polynomial>, Partial> {
    if matches!(run.engine, Engine::Links | Engine::Bitset) {
        return enumerate(&weighted, run).map(Some);
    }
    let weighted = weighted.with_counter();
    let ungraded = |polynomial: Polynomial| match weighted.counter {
        Some(_) => Polynomial::constant(polynomial.sum(weighted.wanted_degrees())),
        None => polynomial,
    };
    multiply_components(&weighted, declared, offered, run)
        .map(|polynomial| polynomial.map(ungraded))
        .map_err(|partial| Partial { so_far: ungraded(partial.so_far), ..partial })
}

fn multiply_components(
    weighted: &WeightedMatrix,
    declared: &[Permutation],
    offered: Option<u64>,
    run: &mut Run,
) -> Result<Option<Polynomial>, Partial> {
    let Some(mut parts) = weighted.components() else {
        return count_connected(weighted, declared, offered, run);
    };
    let mut tally = Tally::new(weighted, vec![Unit::whole()]);
    if run.engine == Engine::Auto && search_quickly(&mut tally, run)? {
        return Ok(Some(tally.so_far));
    }
    drop(tally);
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
        let outcome = count_connected(&part, &[], offered, run);
        run.limits = of_whole;
        let factor = match outcome {
            Ok(Some(factor)) if !factor.is_zero() => factor,
            Ok(zero_or_slower) => return Ok(zero_or_slower),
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
        None => Ok(Some(product?)),
    }
}

fn count_connected(
    weighted: &WeightedMatrix,
    declared: &[Permutation],
    offered: Option<u64>,
    run: &mut Run,
) -> Result<Option<Polynomial>, Partial> {
    if run.engine == Engine::Sweep {
        let plan = Plan::within(weighted, u64::MAX, run)?;
        return Ok(Some(Sweep::new(plan, false, run).finished(run)?.total));
    }
    let (filled, has_many);
    let (mut tally, mut declared) = (Tally::new(weighted, vec![Unit::whole()]), declared);
    if search_quickly(&mut tally, run)? {
        return Ok(Some(tally.so_far));
    }
    // Only the search gains by gap options, as their number would multiply the states of a sweep.
    match fill_gaps(&weighted.matrix, run) {
        Implied::Nothing => {}
        Implied::NoSolution => return Ok(Some(Polynomial::default())),
        Implied::Items(matrix) => {
            filled = weighted.extended_to(matrix);
            (tally, declared) = (Tally::new(&filled, vec![Unit::whole()]), &[]);
        }
    }
    has_many = Cell::default();
    let mut search = BySearch::new(tally, Some(declared), &has_many, run);
    let mut sweep = BySweep::new(weighted, false);
    let mut portfolio = ByPortfolio::new(weighted, &has_many, run);
    let mut offer = offered.map(Offer::new);
    let mut methods: Vec<&mut dyn Contender> = vec![&mut search, &mut sweep, &mut portfolio];
    methods.extend(offer.as_mut().map(|offer| offer as &mut dyn Contender));
    if let Err(reason) = scheduler::take_turns(&mut methods, run) {
        return Err(Partial { reason, so_far: search.tally.so_far });
    } else if offer.is_some_and(|offer| offer.has_won()) {
        return Ok(None);
    }
    let swept = sweep.into_finished().map(|sweep| sweep.total);
    Ok(Some(swept.or(portfolio.polynomial()).unwrap_or(search.tally.so_far)))
}
