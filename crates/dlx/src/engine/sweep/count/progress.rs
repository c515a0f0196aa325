//! How far a sweep has come, and whether its plan's guesses can be believed.
//!
//! A plan guesses the size of a table from its bits. On a path the table may be sparse, and then
//! only its growth tells: the guessed work gets done ever more slowly, for the work that is spent.

use super::gauge::Gauge;
use crate::base::{Report, Trend};
use crate::engine::sweep::plan::Plan;

/// A table outgrows the plan while the rate falls below this share with each doubling of the work.
/// Growing counts alone take it down to 0.71 at worst, and a table that grows by a constant factor
/// in each stage to 0.5.
const LEAST_SPEED_UP: f64 = 0.65;
/// A table also pauses in its growth, so the rate must hold while the work grows by this factor.
const SETTLING: f64 = 1.5;

#[derive(Default)]
pub(super) struct Progress {
    /// The share of the plan's guessed work. It falls when states are set aside.
    pub swept: f64,
    reported: f64,
    by_work: Trend,
    /// The work at which the table was last seen to outgrow the plan.
    last_growth: f64,
}

impl Progress {
    /// States that were set aside no longer merge with the others, so their work is unknown.
    pub fn report(&mut self, plan: &Plan, gauge: &Gauge, is_split: bool) {
        if !gauge.limits.is_observed() {
            return;
        }
        let work = gauge.work() as f64;
        self.reported = self.swept.clamp(self.reported, 1.0);
        self.by_work.observe(work, Report::Done(self.reported));
        if self.by_work.speed_up().is_none_or(|speed_up| speed_up < LEAST_SPEED_UP) {
            self.last_growth = work;
        }
        let is_growing = plan.outline.tree_work.is_none() && work <= SETTLING * self.last_growth;
        let report = if is_split || is_growing { Report::Steps } else { Report::Done };
        gauge.limits.report(report(self.reported));
    }
}
