//! What a count will come to, and how long it will take, without running all of it.

mod interval;
mod measure;
mod seconds;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use crate::base::{Count, Instant, Limits, Random, StopReason};
use crate::engine::{CountMethod, Engine, Run};
use crate::instance::{Instance, Portion, Unit};
use crate::jobs::{Job, Probe};
use crate::plan::methods::search_work;
use crate::symmetry::Orbits;
pub use interval::Interval;
pub(crate) use seconds::Methods;
pub(crate) use trial::Trial;

/// The trial gets this share of the time, so that an easy count ends within it and is exact, and
/// a sweep gets past its planning.
pub(crate) const TRIAL_SHARE: f64 = 0.65;
/// The share of the rest that goes to measuring the speed of search, which a busy machine makes
/// uneven.
const WARM_UP_SHARE: f64 = 0.2;

/// Even where the work is known, a time can be off by this factor, as a machine's load varies.
const SPEED_ERROR: f64 = 2.0;
/// A counter's progress is only a guess at its share of the work, so that time is less sure.
const PACE_ERROR: f64 = 3.0;
/// The factor by which the first part of a search can be richer in solutions than the rest.
const DENSITY_ERROR: f64 = 10.0;

/// The forecast of [`Search::estimate`](crate::Search::estimate).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The count itself, if it finished within the time allowed.
    pub exact: Option<Count>,
    /// The number of solutions.
    pub solutions: Interval,
    /// The time that [`Search::count`](crate::Search::count) takes with the same settings.
    pub seconds: Interval,
}

impl Estimate {
    /// Runs a modeler's own counter for at most `time`, and extrapolates its progress.
    ///
    /// `count` must [check](Limits::check) and [report](Limits::report) to the limits that it is
    /// given. It returns `None` if it cannot count this problem, and so does this function.
    /// `is_out_of_time` says whether an error of `count` is the end of the trial. Any other error
    /// is passed on.
    pub fn by_trial<E>(
        time: Duration,
        limits: &Limits,
        count: impl FnOnce(&Limits) -> Result<Option<Count>, E>,
        is_out_of_time: impl FnOnce(&E) -> bool,
    ) -> Result<Option<Self>, E> {
        let (outcome, trial) = Trial::run(time, limits, count);
        match outcome {
            Ok(count) => Ok(count.map(|count| Self::finished(count, &trial))),
            Err(error) if is_out_of_time(&error) => {
                let seconds = trial.total_seconds(PACE_ERROR);
                Ok(Some(Self { exact: None, solutions: Interval::UNKNOWN, seconds }))
            }
            Err(error) => Err(error),
        }
    }

    pub(crate) fn finished(count: Count, trial: &Trial) -> Self {
        let solutions = Interval::around(count.to_f64(), 1.0);
        Self {
            exact: Some(count),
            solutions,
            seconds: Interval::around(trial.seconds, SPEED_ERROR),
        }
    }

    /// Probes the search tree for about `time`.
    pub(crate) fn by_probes(
        instance: &Arc<Instance>,
        uses_symmetry: bool,
        time: Duration,
        run: &Run,
    ) -> Result<Self, StopReason> {
        let (start, threads) = (Instant::now(), run.limits.thread_count());
        let engine = if run.engine == Engine::Sweep { Engine::Auto } else { run.engine };
        let run = &mut Run { limits: run.limits.for_planning(), engine, ..run.beside_a_search() };

        let planning = &mut Run { limits: run.limits.within(time / 3), ..run.clone() };
        let units = (uses_symmetry && planning.has_shortcuts()).then(|| {
            let work = search_work(&instance.matrix, 1, planning)?;
            Orbits::new(instance, work, planning).into_units(planning)
        });
        let units = units.and_then(Result::ok).unwrap_or(vec![Unit::whole()]);
        let mut job = Job::new(instance, Portion::equal(units.clone()));
        let per_work = job.measure_speed(time.mul_f64(WARM_UP_SHARE), run)? / threads as f64;
        // Impacts from deep in the tree can mislead a probe at the root, where the search itself
        // chose by fewest options. So both rules are tried, and the smaller tree is believed.
        let half = time.saturating_sub(start.elapsed()) / 2;
        let random = &mut Random::new(0);
        let by_impact = job.probe(&units, half, random, run)?;
        run.tuning.impact_branching = false;
        let plain = Job::new(instance, Vec::new()).probe(&units, half, random, run)?;
        let mean_work = |probes: &[Probe]| {
            probes.iter().map(|probe| probe.work).sum::<f64>() / probes.len() as f64
        };
        let all = [&plain[..], &by_impact].concat();
        let probes = if mean_work(&plain) < mean_work(&by_impact) { plain } else { by_impact };
        Ok(Self {
            exact: None,
            solutions: Interval::of_mean(&all, |probe| probe.solutions, 1.0, 1.0),
            seconds: Interval::of_mean(&probes, |probe| probe.work, per_work, SPEED_ERROR),
        })
    }

    /// Corrects what probes say by a trial that had `found` solutions when it stopped in `method`.
    pub(crate) fn corrected(
        mut self,
        trial: &Trial,
        (method, methods): (CountMethod, Methods),
        found: f64,
    ) -> Self {
        self.seconds = seconds::of_count(trial, method, methods, self.seconds);
        // Solutions that are too rare for probes still turn up in a search, at some rate. That says
        // nothing of a sweep or a product, and too little for an upper bound.
        if self.solutions.likely < found {
            let trials = self.seconds.likely / trial.seconds;
            let likely = if trial.is_searching(method) { found * trials } else { f64::NAN };
            self.solutions = Interval { low: likely / DENSITY_ERROR, likely, high: f64::INFINITY };
        }
        self.solutions = self.solutions.at_least(found);
        self
    }
}
