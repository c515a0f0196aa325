//! How many solutions have each option.

use std::cell::Cell;
use std::rc::Rc;

use super::by_search::BySearch;
use super::by_sweep::BySweep;
use super::{Tally, count, search_alone, search_quickly};
use crate::base::{Count, StopReason};
use crate::engine::sweep::{Plan, Sweep};
use crate::engine::{Engine, Run};
use crate::matrix::{Matrix, Unit, WeightedMatrix};
use crate::solve::scheduler;

/// The number of solutions, and each option's frequency.
pub(crate) type Census = (Count, Vec<Count>);

/// Without `has_shortcuts`, it visits every solution.
pub(crate) fn frequencies(
    matrix: Matrix,
    has_shortcuts: bool,
    run: &mut Run,
) -> Result<Census, StopReason> {
    let has_shortcuts = has_shortcuts && matches!(run.engine, Engine::Auto | Engine::Sweep);
    let Some(parts) = matrix.components(None).filter(|_| has_shortcuts) else {
        return of_connected(matrix.clone(), has_shortcuts, run);
    };
    run.note("components");
    let mut frequencies = vec![Count::default(); matrix.option_count()];
    let (mut total, mut counted) = (Count::from(1u64), Vec::new());
    for part in parts {
        let (solutions, of_options) = of_connected(part.matrix, true, run)?;
        if solutions.is_zero() {
            return Ok((solutions, frequencies));
        }
        total *= &solutions;
        counted.push((solutions, of_options, part.origin));
    }
    // Each frequency is about as long as the total.
    run.limits.check_room(frequencies.len() as u64 * total.0.bits().div_ceil(8))?;
    for (solutions, of_options, origin) in counted {
        let of_other_parts = &total / &solutions;
        for (frequency, option) in of_options.into_iter().zip(origin) {
            run.limits.check()?;
            frequencies[option as usize] = frequency * &of_other_parts;
        }
    }
    Ok((total, frequencies))
}

fn of_connected(matrix: Matrix, has_shortcuts: bool, run: &mut Run) -> Result<Census, StopReason> {
    let weighted = &WeightedMatrix::new(matrix, Vec::new());
    let graded = &weighted.clone().with_counter();
    if run.engine == Engine::Sweep {
        let plan = Plan::within(graded, u64::MAX, run)?;
        let sweep = match Sweep::new(Rc::clone(&plan), true, run).finished(run) {
            Err(StopReason::MemoryLimit) => Sweep::new(plan, false, run).finished(run),
            outcome => outcome,
        };
        return of_sweep(sweep?, weighted, run);
    }
    let (has_many, mut tally) = (Cell::default(), Tally::with_uses(weighted));
    if !has_shortcuts {
        tally = search_alone(tally, &has_many, run).map_err(|partial| partial.reason)?;
    } else if !search_quickly(&mut tally, run).map_err(|partial| partial.reason)? {
        let (mut search, mut sweep) =
            (BySearch::new(tally, None, &has_many, run), BySweep::new(graded, true));
        scheduler::take_turns(&mut [&mut search, &mut sweep], run)?;
        if let Some(sweep) = sweep.into_finished() {
            return of_sweep(sweep, weighted, run);
        }
        tally = search.tally;
    }
    Ok((tally.so_far.total(), tally.uses.into_iter().flatten().map(Count::from).collect()))
}

fn of_sweep(sweep: Sweep, weighted: &WeightedMatrix, run: &mut Run) -> Result<Census, StopReason> {
    let (matrix, total) = (&weighted.matrix, sweep.total.total());
    if let Some(circuit) = sweep.into_circuit() {
        return Ok((total, circuit.frequencies(matrix.option_count(), &run.limits)?));
    }
    // A count keeps one table where a circuit keeps all, so each option gets a count of its own.
    run.note("count per option");
    let frequency = |option| match matrix
        .restrict(&Unit { required: vec![option], ..Unit::whole() })
    {
        Ok(rest) => count(weighted.for_part(rest), &[], run).map(|polynomial| polynomial.total()),
        Err(_) => Ok(Count::default()),
    };
    let frequencies: Result<_, _> = matrix.options().map(frequency).collect();
    Ok((total, frequencies.map_err(|partial| partial.reason)?))
}
