//! Decides how a long count is divided, in the same way on every machine.

use std::sync::Arc;

use super::findings::Goal;
use super::methods::{MOST_SEARCH_WORK, search_work};
use super::solver::if_it_fits;
use super::table::solver;
use crate::base::StopReason;
use crate::engine::{Engine, Run};
use crate::instance::{Instance, Unit};
use crate::symmetry::Orbits;

/// A sweep is first tried for this much work, and then for `TRIAL_GROWTH` times as much again and again.
const FIRST_TRIAL: u64 = 1_000_000;
const TRIAL_GROWTH: u64 = 4;
/// Every shard repeats the trial, so it ends at this share of a shard's search, or at `LONGEST_TRIAL`.
const TRIAL_DIVISOR: u64 = 32;
const LONGEST_TRIAL: u64 = 400_000_000;
/// A sweep's forecast is believed once two longer trials have raised it by less than this factor.
const STEADY_GROWTH: f64 = 1.5;
/// A shard this short is searched whatever might be faster, as trying a sweep would slow it down.
const SHORT_SEARCH: u64 = 200_000_000;
/// A sweep's forecast is the less certain, so it must be this many times as fast as one shard's search.
const SWEEP_ADVANTAGE: u64 = 4;

pub(crate) enum Division {
    /// Searches count these weighted units.
    Units(Vec<Unit>),
    /// Each shard sweeps the whole instance, by another modulus.
    Residues,
    /// Independent parts are searched one by one, which is far faster than any division.
    None,
}

/// `run` must have the default memory and threads.
pub(crate) fn divide(
    instance: &Arc<Instance>,
    shards: u32,
    run: &mut Run,
) -> Result<Division, StopReason> {
    if run.engine == Engine::Sweep || !instance.side.is_empty() {
        return Ok(Division::Residues);
    } else if !run.has_shortcuts() {
        return Ok(Division::Units(vec![Unit::whole()]));
    }
    let work = search_work(&instance.matrix, shards, run)?;
    if work / u64::from(shards) > SHORT_SEARCH {
        let counted = Arc::new(Instance::clone(instance).with_counter());
        // Forced options are components too, but do not multiply the search.
        let is_choice = |Instance { matrix, .. }: &Instance| {
            matrix.option_count() > 1 || matrix.items().all(|item| matrix.bounds(item).least == 0)
        };
        let parts = counted.components().into_iter().flatten().filter(is_choice);
        if let Some(largest) = parts.skip(1).last() {
            let work = search_work(&largest.matrix, 1, run)?;
            let is_searched = is_best_searched(largest, (work, 1), run)?;
            return Ok(if is_searched { Division::None } else { Division::Residues });
        } else if !is_best_searched(Arc::unwrap_or_clone(counted), (work, shards), run)? {
            return Ok(Division::Residues);
        }
    }
    Orbits::new(instance, work, run).into_units(run).map(Division::Units)
}

/// Every shard repeats the planning, and a sweep is only better if it beats one shard's search. A search that
/// is hopeless is preferred only to a sweep that cannot even start.
fn is_best_searched(
    instance: Instance,
    (whole_work, shards): (u64, u32),
    run: &Run,
) -> Result<bool, StopReason> {
    let (work, is_hopeless) = (whole_work / u64::from(shards), whole_work == MOST_SEARCH_WORK);
    let trial = &mut Run { limits: run.limits.clone(), engine: Engine::Sweep, ..Run::default() };
    let mut sweep = solver(Goal::Count, instance);
    let to_beat = work / SWEEP_ADVANTAGE;
    let (mut trial_work, mut earlier) = (FIRST_TRIAL, [0.0; 2]);
    while trial_work <= LONGEST_TRIAL.min(work / TRIAL_DIVISOR) {
        while !sweep.findings.is_settled() && sweep.work_done() < trial_work {
            if if_it_fits(sweep.run_round_within(to_beat, trial))?.is_none() {
                return Ok(true);
            }
        }
        // While its tables still grow, a sweep forecasts far too little.
        let forecast = sweep.work_done() as f64 + sweep.forecast().likely;
        let is_steady = earlier.iter().all(|earlier| forecast < STEADY_GROWTH * earlier);
        if sweep.findings.is_settled() || is_hopeless || (is_steady && forecast < to_beat as f64) {
            return Ok(false);
        }
        trial_work = TRIAL_GROWTH * sweep.work_done();
        earlier = [earlier[1], forecast];
    }
    Ok(true)
}
