//! Decides how a long count is divided, in the same way on every machine.

use std::sync::Arc;

use super::findings::Goal;
use super::methods::search_work;
use super::table::solver;
use crate::base::StopReason;
use crate::engine::{CountMethod, Engine, Run};
use crate::instance::{Instance, Unit};
use crate::symmetry::Orbits;

/// A sweep that has visited this many states and still expects to win is believed.
const TRIAL_STATES: u64 = 1_000_000;
/// A shard this short is searched whatever might be faster, as trying a sweep would slow it down.
const SHORT_SEARCH: u64 = 200_000_000;
/// A sweep cannot be resumed, so it must be this many times as fast as one shard's search.
const SWEEP_ADVANTAGE: u64 = 4;

/// Weighted units for searches to count; `None` if a sweep or components, which cannot be divided,
/// are far better. `run` must have the default memory and threads.
pub(crate) fn plan_units(
    instance: &Arc<Instance>,
    shards: u32,
    run: &mut Run,
) -> Result<Option<Vec<Unit>>, StopReason> {
    if !run.has_shortcuts() {
        return Ok((run.engine != Engine::Sweep).then(|| vec![Unit::whole()]));
    }
    let work = search_work(&instance.matrix, shards, run)?;
    // Every shard repeats the planning, and a sweep is only better if it beats one shard.
    let share = work / u64::from(shards);
    if share > SHORT_SEARCH && !is_best_searched(instance, share, run)? {
        return Ok(None);
    }
    Orbits::new(instance, work, run).into_units(run).map(Some)
}

fn is_best_searched(instance: &Instance, work: u64, run: &Run) -> Result<bool, StopReason> {
    let instance = Arc::new(instance.clone().with_counter());
    // Forced options are components too, but do not multiply the search.
    let is_choice = |Instance { matrix, .. }: &Instance| {
        matrix.option_count() > 1 || matrix.items().all(|item| matrix.bounds(item).least == 0)
    };
    if instance.components().is_some_and(|parts| parts.filter(is_choice).nth(1).is_some()) {
        return Ok(false);
    }
    let limits = run.limits.clone().node_limit(TRIAL_STATES);
    let trial = &mut Run { limits, engine: Engine::Sweep, ..Run::default() };
    match solver(Goal::Count, &instance).beats(work / SWEEP_ADVANTAGE, trial) {
        Err(StopReason::NodeLimit) => {
            Ok(!matches!(trial.count_method, CountMethod::Path | CountMethod::Tree))
        }
        Err(StopReason::MemoryLimit) => Ok(true),
        outcome => outcome.map(|is_swept| !is_swept),
    }
}
