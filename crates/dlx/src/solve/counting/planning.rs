//! Decides how a long count is divided, in the same way on every machine.

use super::by_search::search_work;
use crate::base::StopReason;
use crate::engine::sweep::{Plan, Sweep, if_it_fits};
use crate::engine::{Engine, Run};
use crate::jobs::prune;
use crate::matrix::{Unit, WeightedMatrix};
use crate::solve::symmetry::{Orbits, Permutation};

/// A sweep that has visited this many states and still expects to win is believed.
const TRIAL_STATES: u64 = 1_000_000;
/// A shard this short is searched whatever might be faster, as trying a sweep would slow it down.
const SHORT_SEARCH: u64 = 200_000_000;

/// Weighted units for searches to count; `None` if a sweep or components, which cannot be divided,
/// are far better. `run` must have the default memory and threads.
pub(crate) fn plan_units(
    weighted: &WeightedMatrix,
    declared: &[Permutation],
    shards: u32,
    run: &mut Run,
) -> Result<Option<Vec<Unit>>, StopReason> {
    match run.engine {
        Engine::Sweep => return Ok(None),
        Engine::Links | Engine::Bitset | Engine::Learn => return Ok(Some(vec![Unit::whole()])),
        Engine::Auto => {}
    }
    let work = search_work(weighted, shards, run)?;
    // Every shard repeats the planning, and a sweep is only better if it beats one shard.
    let share = work / u64::from(shards);
    if share > SHORT_SEARCH && !is_best_searched(weighted.clone().with_counter(), share, run)? {
        return Ok(None);
    }
    let units = Orbits::new(weighted, declared, work, run).into_units(run)?;
    prune(&weighted.matrix, units, share, run).map(Some)
}

/// The units that a search would count, as far as they are known when the run's limits stop this.
/// Without `declared`, no symmetry is used.
pub(crate) fn likely_units(
    weighted: &WeightedMatrix,
    declared: Option<&[Permutation]>,
    run: &mut Run,
) -> Vec<Unit> {
    let mut units = vec![Unit::whole()];
    if run.engine == Engine::Auto
        && let Ok(work) = search_work(weighted, 1, run)
    {
        if let Some(Ok(orbits)) =
            declared.map(|of| Orbits::new(weighted, of, work, run).into_units(run))
        {
            units = orbits;
        }
        units = prune(&weighted.matrix, units.clone(), work, run).unwrap_or(units);
    }
    units
}

fn is_best_searched(weighted: WeightedMatrix, work: u64, run: &Run) -> Result<bool, StopReason> {
    // Forced options are components too, but do not multiply the search.
    let is_choice = |part: &WeightedMatrix| {
        part.matrix.option_count() > 1
            || part.matrix.items().all(|item| part.matrix.bounds(item).least == 0)
    };
    if weighted.components().is_some_and(|parts| parts.filter(is_choice).nth(1).is_some()) {
        return Ok(false);
    }
    let trial = &mut Run { limits: run.limits.clone().node_limit(TRIAL_STATES), ..Run::default() };
    let swept = Plan::within(&weighted, work / 4, trial)
        .and_then(|plan| Sweep::new(plan, false, trial).finished_within(work / 4, trial));
    match if_it_fits(swept) {
        Err(StopReason::NodeLimit) => Ok(false),
        outcome => outcome.map(|sweep| sweep.is_none()),
    }
}
