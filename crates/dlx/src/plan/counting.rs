//! Counts and polynomials.

use super::findings::Goal;
use super::table::solver;
use crate::base::{Polynomial, StopReason};
use crate::engine::Run;
use crate::instance::Instance;

/// A count that was stopped. Each coefficient of `so_far` is a lower bound.
pub(crate) struct Partial {
    pub reason: StopReason,
    pub so_far: Polynomial,
}

pub(crate) fn count(instance: Instance, run: &mut Run) -> Result<Polynomial, Partial> {
    Ok(count_unless_slower(instance, None, run)?.expect("nothing else was offered"))
}

/// The same, or `None` if a modeler's own counter, which takes `offered` work, is likely to be faster.
pub(crate) fn count_unless_slower(
    instance: Instance,
    offered: Option<u64>,
    run: &mut Run,
) -> Result<Option<Polynomial>, Partial> {
    let instance = instance.with_counter();
    let mut solver = solver(Goal::Count, &instance);
    let outcome = match offered {
        Some(work) => solver.beats(work, run),
        None => solver.finish(run).map(|()| true),
    };
    let count = instance.ungraded(solver.findings.count);
    match outcome {
        Ok(is_whole) => Ok(is_whole.then_some(count)),
        Err(reason) => Err(Partial { reason, so_far: count }),
    }
}
