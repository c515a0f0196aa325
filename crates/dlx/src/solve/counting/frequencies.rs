//! How many solutions have each option.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::tally::SLICE_WORK;
use super::{count, race};
use crate::base::{Count, StopReason};
use crate::engine::sweep::{Halt, Plan};
use crate::engine::{Engine, Run};
use crate::matrix::{Matrix, Portion, Unit, WeightedMatrix};
use crate::schedule::{Job, Sink};

/// The search's share of the work grows by this factor each time that the sweep has lost.
const GROWTH_FACTOR: u64 = 4;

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
    if run.engine == Engine::Sweep {
        return by_sweep(weighted, u64::MAX, run).map_err(Halt::reason);
    }
    let mut job = Job::new(Cow::Borrowed(&weighted.matrix), Portion::equal(vec![Unit::whole()]));
    let new_sink = || Uses { solutions: 0, of_options: vec![0; weighted.matrix.option_count()] };
    let (mut all, mut work) = (new_sink(), race::quick_work(weighted));
    for round in 0.. {
        if has_shortcuts && (round > 0 || run.tuning.eager) {
            work = if round <= 1 { race::search_work(weighted, 1, run)?.max(work) } else { work };
            if let Some(census) = Halt::unless_beaten(by_sweep(weighted, work, run))? {
                return Ok(census);
            }
        }
        while job.work_done() < work && !job.is_done() {
            run.check()?;
            for uses in job.run_slice(run, SLICE_WORK.min(work - job.work_done()), new_sink) {
                all.solutions += uses.solutions;
                all.of_options.iter_mut().zip(uses.of_options).for_each(|(all, more)| *all += more);
            }
        }
        if job.is_done() {
            break;
        }
        work = work.saturating_mul(GROWTH_FACTOR);
    }
    Ok((all.solutions.into(), all.of_options.into_iter().map(Count::from).collect()))
}

/// No search visits 2^64 solutions.
struct Uses {
    solutions: u64,
    of_options: Vec<u64>,
}

impl Sink for Uses {
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, _weight: u64) -> ControlFlow<()> {
        self.solutions += 1;
        options.for_each(|option| self.of_options[option as usize] += 1);
        ControlFlow::Continue(())
    }
}

fn by_sweep(weighted: &WeightedMatrix, budget: u64, run: &mut Run) -> Result<Census, Halt> {
    let (matrix, plan) =
        (&weighted.matrix, Plan::within(&weighted.clone().with_counter(), budget, run)?);
    match plan.compile(budget, run) {
        Ok(circuit) => {
            Ok((circuit.count(), circuit.frequencies(matrix.option_count(), &run.limits)?))
        }
        // A count keeps one table where a circuit keeps all, so each option gets a count of its own.
        Err(Halt::Stopped(StopReason::MemoryLimit)) => {
            let each = if budget < u64::MAX {
                budget / matrix.option_count().max(1) as u64
            } else {
                budget
            };
            let total = plan.count(each, run)?.total();
            run.note("count per option");
            let frequency =
                |option| match matrix.restrict(&Unit { required: vec![option], ..Unit::whole() }) {
                    Ok(rest) => count(weighted.for_part(rest), &[], run)
                        .map(|polynomial| polynomial.total()),
                    Err(_) => Ok(Count::default()),
                };
            let frequencies: Result<_, _> = matrix.options().map(frequency).collect();
            Ok((total, frequencies.map_err(|partial| partial.reason)?))
        }
        Err(halt) => Err(halt),
    }
}
