//! Forbids options that are in no solution, found by trying each and following what it forces.
//!
//! The search would refute them quickly too, but again and again, and meanwhile they would make
//! their items look harder than they are.

use crate::base::StopReason;
use crate::engine::{self, Event, Meter, Run, Tuning, Walk};
use crate::instance::{Matrix, Unit};

/// Pruning may find nothing, so it gets a small share of the search's work, and a second at most.
const PRUNING_DIVISOR: u64 = 25;
const MOST_PRUNING: u64 = 1_000_000_000;
/// Passes over the matrix that it takes to set up an engine.
const SET_UP_PASSES: u64 = 20;

/// The same solutions in narrower units. `work` is the estimate of searching them all.
pub(crate) fn prune(
    matrix: &Matrix,
    units: Vec<Unit>,
    work: u64,
    run: &mut Run,
) -> Result<Vec<Unit>, StopReason> {
    let budget = run.budget((work / PRUNING_DIVISOR).min(MOST_PRUNING), MOST_PRUNING);
    let budget = if run.tuning.pruning { budget / units.len().max(1) as u64 } else { 0 };
    units.into_iter().filter_map(|unit| narrow(matrix, unit, budget, run).transpose()).collect()
}

/// `None` if the unit has no solution.
fn narrow(
    matrix: &Matrix,
    mut unit: Unit,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Unit>, StopReason> {
    let mut meter = Meter { pause_at_solution: true, ..Meter::default() };
    loop {
        meter.work += SET_UP_PASSES * matrix.size();
        if meter.work > budget {
            return Ok(Some(unit));
        }
        let Ok(residual) = matrix.restrict(&unit) else { return Ok(None) };
        let options = residual.matrix.options();
        // This walk only ever settles the root, where repacking cannot pay.
        let tuning = Tuning { compaction: false, ..run.beside_a_search().tuning };
        let mut walk = engine::start_unmixed(residual.matrix, tuning);
        if !survives(&mut *walk, None, &mut meter) {
            return Ok(None);
        }
        // Forced options go first, or every probe would take them again.
        let mut found = Unit { required: walk.path().to_vec(), ..Unit::whole() };
        for option in options {
            if meter.work > budget || !found.required.is_empty() {
                break;
            }
            run.limits.check()?;
            if !survives(&mut *walk, Some(option), &mut meter) {
                found.forbidden.push(option);
            }
        }
        if found == Unit::whole() {
            return Ok(Some(unit));
        }
        run.note("pruning");
        unit = unit.narrowed(&found, &residual.origin);
    }
}

fn survives(walk: &mut dyn Walk, option: Option<u32>, meter: &mut Meter) -> bool {
    walk.restart(option);
    walk.advance(meter) != Event::Done
}
