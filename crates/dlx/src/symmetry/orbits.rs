//! Turns symmetry into fewer units of work, with weights.
//!
//! What remains of a unit may have symmetries of its own, and is split again while that pays.

use std::collections::VecDeque;
use std::sync::Arc;

use super::detect::{LEAST_PASSES, detect};
use super::splitting::Splitter;
use crate::base::StopReason;
use crate::engine::Run;
use crate::instance::{Instance, Unit};

/// There may be no symmetry, so detection gets a share of the search's work, and a ceiling.
const DETECTION_DIVISOR: u64 = 10;
const MOST_DETECTION: u64 = 2_000_000_000;

/// A split must leave the mean unit this many passes over the matrix, to repay starting it.
const UNIT_PASSES: u64 = 30;
/// Each unit is examined for symmetries again, so one split may not make too many.
const MOST_UNITS: u64 = 2000;
/// A detection first gets this many times the least work, and as many times more each time it fails.
const RETRY_FACTOR: u64 = 4;

/// A matrix on its way to units whose weighted counts add up to its own.
pub(crate) struct Orbits {
    instance: Arc<Instance>,
    /// Each unit has the estimate of its search.
    finished: Vec<(Unit, u64)>,
    queue: VecDeque<(Unit, u64)>,
    /// The estimates of all those units together.
    pub search_work: f64,
    /// The most that the next detection may take.
    longest_detection: u64,
    pub work_done: u64,
    /// The part of that work which pauses have cost. It must not leave less for finding symmetries.
    work_repeated: u64,
}

impl Orbits {
    /// `work` is the estimate of the instance's search.
    pub fn new(instance: &Arc<Instance>, work: u64, run: &Run) -> Self {
        let work = run.budget(work, u64::MAX);
        Self {
            instance: Arc::clone(instance),
            finished: Vec::new(),
            queue: VecDeque::from([(Unit::whole(), work)]),
            search_work: work as f64,
            longest_detection: RETRY_FACTOR * LEAST_PASSES * instance.matrix.size(),
            work_done: 0,
            work_repeated: 0,
        }
    }

    /// Splits without a pause.
    pub fn into_units(mut self, run: &mut Run) -> Result<Vec<Unit>, StopReason> {
        self.longest_detection = u64::MAX;
        self.advance(u64::MAX, run)?;
        if self.finished.iter().any(|(unit, _)| unit.weight > 1) {
            run.note("symmetry");
        }
        Ok(self.finished.into_iter().map(|(unit, _)| unit).collect())
    }

    /// Splits until it has done `until` work in all, and says whether it has finished.
    pub fn advance(&mut self, until: u64, run: &Run) -> Result<bool, StopReason> {
        while self.work_done < until
            && let Some((unit, work)) = self.queue.pop_front()
        {
            run.limits.check()?;
            self.split(unit, work, run);
        }
        Ok(self.queue.is_empty())
    }

    fn split(&mut self, unit: Unit, work: u64, run: &Run) {
        let (instance, size) = (&self.instance, self.instance.matrix.size());
        let allowance = MOST_DETECTION.min(self.search_work as u64 / DETECTION_DIVISOR);
        let budget = allowance
            .saturating_sub(self.work_done - self.work_repeated)
            .min(work / DETECTION_DIVISOR);
        let can_detect = run.tuning.symmetry && budget > LEAST_PASSES * size;
        // The declared symmetries are of the whole matrix, whose options `restrict` leaves as they are.
        let mut generators =
            if unit == Unit::whole() { instance.symmetries.clone() } else { Vec::new() };
        if !can_detect && generators.is_empty() {
            return self.finished.push((unit, work));
        }
        let Ok(residual) = instance.matrix.restrict(&unit) else { return };
        let origin = residual.origin.clone();
        let part = instance.part(residual);
        if can_detect {
            let allowed = budget.min(self.longest_detection);
            let spent = detect(&part, &mut generators, allowed, &run.limits);
            self.work_done += spent + 10 * size;
            if spent > allowed && allowed < budget {
                self.work_repeated += spent + 10 * size;
                self.longest_detection *= RETRY_FACTOR;
                return self.queue.push_front((unit, work));
            }
        }
        let most_units = (work / (UNIT_PASSES * size.max(1))).min(MOST_UNITS) as usize;
        let split = Splitter::new(&part.matrix, &generators).split(most_units);
        let fits = |(part, _): &(Unit, f64)| unit.weight.checked_mul(part.weight).is_some();
        match split.filter(|parts| parts.iter().all(fits)) {
            Some(parts) => {
                self.search_work -= work as f64;
                for (part, share) in parts {
                    self.search_work += work as f64 * share;
                    self.queue
                        .push_back((unit.narrowed(&part, &origin), (work as f64 * share) as u64));
                }
            }
            None => self.finished.push((unit, work)),
        }
    }
}
