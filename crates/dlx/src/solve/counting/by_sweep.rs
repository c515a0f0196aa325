//! Counts by a sweep that has rivals. It is planned with an effort that suits the work to beat.

use std::rc::Rc;

use crate::base::StopReason;
use crate::engine::sweep::{BEST_PLANNED, Plan, Sweep, if_it_fits};
use crate::engine::{CountMethod, Forecast, Run};
use crate::matrix::WeightedMatrix;
use crate::solve::scheduler::{Contender, Turn};

/// Before it has a plan, a sweep is taken to need this many passes over the matrix, or at least an
/// eighth of them. So only a small matrix is swept before its search has been estimated.
const UNPLANNED_PASSES: f64 = 2000.0;
/// A sweep is planned again once it and its rivals are heading for this many times the work that it
/// was planned for, unless it has come too far.
const REPLANNING_FACTOR: u64 = 4;
const MOST_WASTED_SHARE: f64 = 0.125;

pub(super) struct BySweep<'a> {
    weighted: &'a WeightedMatrix,
    /// There is none before the first plan, or if the memory was too small for it.
    sweep: Option<Sweep>,
    keeps_circuit: bool,
    /// How many such sweeps the answer takes. Without a circuit, frequencies take one for each option.
    repeats: u64,
    planned_for: Option<u64>,
    work_before: u64,
}

impl<'a> BySweep<'a> {
    pub fn new(weighted: &'a WeightedMatrix, keeps_circuit: bool) -> Self {
        Self { weighted, sweep: None, keeps_circuit, repeats: 1, planned_for: None, work_before: 0 }
    }

    pub fn into_finished(self) -> Option<Sweep> {
        self.sweep.filter(Sweep::is_finished)
    }

    fn start(&mut self, plan: Option<Rc<Plan>>, run: &Run) {
        self.work_before += self.sweep.take().map_or(0, |sweep| sweep.work_done());
        self.sweep = plan.map(|plan| Sweep::new(plan, self.keeps_circuit, run));
    }

    /// The work that it and its rivals must be heading for, if a better plan is to be sought.
    fn replanning_work(&self) -> f64 {
        let planned_for = self.planned_for.unwrap_or(0);
        if planned_for < BEST_PLANNED {
            (REPLANNING_FACTOR * planned_for) as f64
        } else {
            f64::INFINITY
        }
    }

    fn as_planned(&self) -> Forecast {
        let forecast = self.sweep.as_ref().map_or(Forecast::NEVER, Sweep::forecast);
        let done = self.sweep.as_ref().map_or(0.0, |sweep| sweep.work_done() as f64);
        let repeated = |left: f64| (done + left) * self.repeats as f64 - done;
        Forecast { least: repeated(forecast.least), likely: repeated(forecast.likely), ..forecast }
    }
}

impl Contender for BySweep<'_> {
    fn forecast(&self) -> Forecast {
        if self.planned_for.is_none() {
            let likely = UNPLANNED_PASSES * self.weighted.matrix.size() as f64;
            return Forecast { least: likely / 8.0, likely, to_beat: f64::INFINITY };
        }
        let forecast = self.as_planned();
        Forecast { least: forecast.least.min(self.replanning_work()), ..forecast }
    }

    fn advance(&mut self, turn: Turn, run: &mut Run) -> Result<bool, StopReason> {
        let (own, done) = (self.as_planned(), self.sweep.as_ref().map_or(0, Sweep::work_done));
        if own.likely.min(turn.to_beat as f64) >= self.replanning_work()
            && done as f64 <= MOST_WASTED_SHARE * own.likely
        {
            self.planned_for = Some(turn.to_beat.max(1));
            let plan = if_it_fits(Plan::within(self.weighted, turn.to_beat, run).map(Some))?;
            let states =
                self.sweep.as_ref().map_or(f64::INFINITY, |sweep| sweep.plan().most_states());
            if self.sweep.is_none() || plan.as_ref().is_some_and(|plan| plan.most_states() < states)
            {
                self.start(plan, run);
            }
        } else if !turn.is_favourite && own.least > turn.to_beat as f64 {
            return Ok(false);
        }
        let Some(sweep) = &mut self.sweep else { return Ok(false) };
        match sweep.advance(turn.until.saturating_sub(self.work_before), run) {
            Ok(()) if sweep.is_finished() => {
                sweep.note(run);
                Ok(true)
            }
            Err(StopReason::MemoryLimit) => {
                let plan = std::mem::take(&mut self.keeps_circuit).then(|| Rc::clone(sweep.plan()));
                if plan.is_some() {
                    self.repeats += self.weighted.matrix.option_count() as u64;
                }
                self.start(plan, run);
                Ok(false)
            }
            outcome => outcome.map(|()| false),
        }
    }

    fn count_method(&self) -> Option<CountMethod> {
        self.sweep.as_ref().map(|sweep| sweep.plan().count_method())
    }
}
