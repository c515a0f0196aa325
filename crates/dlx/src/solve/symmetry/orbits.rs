//! Turns symmetry into fewer units of work, with weights.
//!
//! What remains of a unit may have symmetries of its own, and is split again while that pays.

use std::collections::VecDeque;

use super::Permutation;
use super::detect::{LEAST_PASSES, detect};
use super::splitting::Splitter;
use crate::base::StopReason;
use crate::engine::Run;
use crate::matrix::{Unit, WeightedMatrix};

/// There may be no symmetry, so detection gets a share of the search's work, and a ceiling.
const DETECTION_DIVISOR: u64 = 10;
const MOST_DETECTION: u64 = 2_000_000_000;

/// A split must leave the mean unit this many passes over the matrix, to repay starting it.
const UNIT_PASSES: u64 = 30;
/// Each unit is examined for symmetries again, so one split may not make too many.
const MOST_UNITS: u64 = 2000;

/// Units whose weighted counts add up to the matrix's. `work` is the estimate of its search.
pub(crate) fn orbit_units(
    weighted: &WeightedMatrix,
    mut declared: &[Permutation],
    work: u64,
    run: &mut Run,
) -> Result<Vec<Unit>, StopReason> {
    let work = if run.tuning.eager { u64::MAX } else { work };
    let mut allowance = MOST_DETECTION.min(work / DETECTION_DIVISOR);
    let mut finished = Vec::new();
    let mut queue = VecDeque::from([(Unit::whole(), work)]);
    while let Some((unit, work)) = queue.pop_front() {
        run.limits.check()?;
        let budget = allowance.min(work / DETECTION_DIVISOR);
        let can_detect = run.tuning.symmetry && budget > LEAST_PASSES * weighted.matrix.size();
        if !can_detect && declared.is_empty() {
            finished.push(unit);
            continue;
        }
        let Ok(residual) = weighted.matrix.restrict(&unit) else { continue };
        let origin = residual.origin.clone();
        let part = weighted.for_part(residual);
        // Only for the whole matrix, whose options `restrict` leaves as they are.
        let mut generators = std::mem::take(&mut declared).to_vec();
        if can_detect {
            let spent = detect(&part, &mut generators, budget, &run.limits);
            allowance = allowance.saturating_sub(spent + 10 * weighted.matrix.size());
        }
        let most_units =
            (work / (UNIT_PASSES * weighted.matrix.size().max(1))).min(MOST_UNITS) as usize;
        let split = Splitter::new(&part.matrix, &generators).split(most_units);
        let fits = |(part, _): &(Unit, f64)| unit.weight.checked_mul(part.weight).is_some();
        match split.filter(|parts| parts.iter().all(fits)) {
            Some(parts) => {
                queue.extend(parts.iter().map(|(part, share)| {
                    (unit.narrowed(part, &origin), (work as f64 * share) as u64)
                }))
            }
            None => finished.push(unit),
        }
    }
    if finished.iter().any(|unit| unit.weight > 1) {
        run.note("symmetry");
    }
    Ok(finished)
}
