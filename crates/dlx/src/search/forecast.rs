//! What a count will come to, and how long it will take, without running all of it.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Search, SearchError};
use crate::counting::{Question, likely_units};
use crate::pace::Pace;
use crate::schedule::{Job, Portion, Probe, Run};
use crate::{Count, Engine, Limits, StopReason};

/// Shares of the time allowed: for just trying the count, and for measuring the speed of search.
const TRIAL_SHARE: f64 = 0.45;
const WARM_UP_SHARE: f64 = 0.1;
/// Standard errors on each side. Probes have heavy tails, so this is more than the usual two.
const ERRORS: f64 = 3.0;
/// How far times can be off, as a factor, even where the tree's size is known; and for a sweep.
const SPEED_DOUBT: f64 = 1.5;
const SWEEP_DOUBT: f64 = 4.0;
/// How much richer in solutions than the rest the first part of a search can be, as a factor.
const RATE_DOUBT: f64 = 10.0;

/// How far a time that is extrapolated from a counter's progress can be off, as a factor.
const PACE_DOUBT: f64 = 3.0;

const UNKNOWN: Interval = Interval { low: 0.0, likely: f64::NAN, high: f64::INFINITY };

/// A likely value, and bounds that it seldom falls outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The value is seldom below this.
    pub low: f64,
    /// The best guess.
    pub likely: f64,
    /// The value is seldom above this. It is infinite where no bound is known.
    pub high: f64,
}

impl Interval {
    fn around(likely: f64, factor: f64) -> Self {
        Self { low: likely / factor, likely, high: likely * factor }
    }

    fn at_least(self, least: f64) -> Self {
        Self {
            low: self.low.max(least),
            likely: self.likely.max(least),
            high: self.high.max(least),
        }
    }

    /// The mean of `probes`, as seen by `figure`.
    fn of_mean(probes: &[Probe], figure: fn(&Probe) -> f64, scale: f64, doubt: f64) -> Self {
        let count = probes.len() as f64;
        let mean = probes.iter().map(figure).sum::<f64>() / count;
        let spread =
            probes.iter().map(|probe| (figure(probe) / mean - 1.0).powi(2)).sum::<f64>().sqrt();
        if mean == 0.0 {
            return Self { low: 0.0, likely: 0.0, high: f64::INFINITY };
        }
        let interval = Self::around(scale * mean, doubt * (ERRORS * spread / count).exp());
        // Where a few probes carry the whole mean, rarer and larger ones are likely to exist.
        let is_open =
            count < 10.0 || spread / count > 0.6 || probes.iter().any(|probe| probe.is_capped());
        Self { high: if is_open { f64::INFINITY } else { interval.high }, ..interval }
    }
}

/// The forecast of [`Search::estimate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The count itself, if it finished within the time allowed.
    pub exact: Option<Count>,
    /// The number of solutions.
    pub solutions: Interval,
    /// The time that [`Search::count`] takes with the same settings.
    pub seconds: Interval,
}

impl Estimate {
    /// Runs a modeler's own counter for at most `time`, and extrapolates its progress. It is `None`
    /// if `count` gives that. This is not part of the supported API.
    #[doc(hidden)]
    pub fn by_trial<E>(
        time: Duration,
        limits: &Limits,
        count: impl FnOnce(&Limits) -> Result<Option<Count>, E>,
        is_out_of_time: impl FnOnce(&E) -> bool,
    ) -> Result<Option<Self>, E> {
        let (start, pace) = (Instant::now(), Arc::new(Mutex::new(Pace::default())));
        let observed = Arc::clone(&pace);
        let outcome = count(&limits.within(time).on_progress(move |done| {
            let _ =
                observed.lock().map(|mut pace| pace.observe(start.elapsed().as_secs_f64(), done));
        }));
        let spent = start.elapsed().as_secs_f64();
        match outcome {
            Ok(count) => Ok(count.map(|count| Self::finished(count, spent))),
            Err(error) if is_out_of_time(&error) => {
                let end = pace.lock().ok().and_then(|pace| pace.end());
                let seconds = end.map_or(Interval { low: spent, ..UNKNOWN }, |end| {
                    Interval::around(end.max(spent), PACE_DOUBT).at_least(spent)
                });
                Ok(Some(Self { exact: None, solutions: UNKNOWN, seconds }))
            }
            Err(error) => Err(error),
        }
    }

    fn finished(count: Count, seconds: f64) -> Self {
        let solutions = Interval::around(count.to_f64(), 1.0);
        Self { exact: Some(count), solutions, seconds: Interval::around(seconds, SPEED_DOUBT) }
    }
}

impl<P> Search<'_, P> {
    /// Forecasts [`count`](Self::count) in about `time`, from a trial run and random probes.
    pub fn estimate(&mut self, time: Duration) -> Result<Estimate, SearchError> {
        if self.up_to_symmetry {
            return Err(SearchError::Unsupported("a count up to symmetry is not estimated"));
        }
        let start = Instant::now();
        let (limits, reached) = (self.run.limits.clone(), Arc::new(AtomicU64::new(0)));
        let gauge = Arc::clone(&reached);
        self.run.limits = limits
            .within(time.mul_f64(TRIAL_SHARE))
            .on_progress(move |done| gauge.store(done.to_bits(), Relaxed));
        let trial = self.count();
        self.run.limits = limits;
        let trial_seconds = start.elapsed().as_secs_f64();
        let found = match trial {
            Ok(count) => {
                let (solutions, seconds) = (
                    Interval::around(count.to_f64(), 1.0),
                    Interval::around(trial_seconds, SPEED_DOUBT),
                );
                return Ok(Estimate { exact: Some(count), solutions, seconds });
            }
            Err(SearchError::Stopped { reason: StopReason::TimeLimit, lower_bound }) => {
                lower_bound.to_f64()
            }
            Err(other) => return Err(other),
        };
        let was_sweeping = self.run.is_sweeping;
        let was_searching = !was_sweeping && !self.run.stats.methods().contains(&"components");
        let mut estimate = self.probe(time.mul_f64(1.0 - TRIAL_SHARE), was_sweeping)?;
        if was_sweeping {
            estimate.seconds = Interval::around(
                trial_seconds / f64::from_bits(reached.load(Relaxed)),
                SWEEP_DOUBT,
            );
        }
        estimate.seconds = estimate.seconds.at_least(trial_seconds);
        estimate.seconds.high = estimate.seconds.high.max(SPEED_DOUBT * trial_seconds);
        // Solutions that are too rare for probes still turn up in a search, at some rate. That says
        // nothing of a sweep or a product, and too little for an upper bound.
        if estimate.solutions.likely < found && was_searching {
            let likely = found * estimate.seconds.likely / trial_seconds;
            estimate.solutions = Interval { low: likely / RATE_DOUBT, likely, high: f64::INFINITY };
        }
        if estimate.solutions.likely > 0.0 {
            estimate.solutions = estimate.solutions.at_least(found);
        }
        Ok(estimate)
    }

    fn probe(&mut self, time: Duration, was_sweeping: bool) -> Result<Estimate, SearchError> {
        let start = Instant::now();
        let stopped = |reason| SearchError::stopped(reason, 0u64);
        let prepared =
            self.prepare()?.ok_or(SearchError::Unsupported("there is nothing to estimate"))?;
        let declared = self.verified(&self.symmetries, &prepared, false)?;
        let question = Question::new(prepared.matrix, Vec::new());
        let engine = if self.run.engine == Engine::Sweep { Engine::Auto } else { self.run.engine };
        let run = &mut Run { limits: self.run.limits.for_planning(), engine, ..self.run.clone() };

        let hurried = &mut Run { limits: run.limits.within(time / 3), ..run.clone() };
        let declared = (!self.enumerate && !was_sweeping).then_some(&declared[..]);
        let units = likely_units(&question, declared, hurried);
        let mut job = Job::new(Cow::Borrowed(&question.matrix), Portion::equal(units.clone()));
        let seconds_per_work = job.measure_speed(time.mul_f64(WARM_UP_SHARE), run);
        // What a search learns deep in the tree can mislead a probe at the root, where the search
        // itself chose by fewest options. So both are tried, and the smaller tree is believed.
        let half = time.saturating_sub(start.elapsed()) / 2;
        let taught = job.probe(&units, half, run).map_err(stopped)?;
        run.tuning.learning = false;
        let plain = Job::new(Cow::Borrowed(&question.matrix), Vec::new())
            .probe(&units, half, run)
            .map_err(stopped)?;
        let mean_work = |probes: &[Probe]| {
            probes.iter().map(|probe| probe.work).sum::<f64>() / probes.len() as f64
        };
        let probes = if mean_work(&plain) < mean_work(&taught) { plain } else { taught };
        let per_work = seconds_per_work / self.run.limits.thread_count() as f64;
        Ok(Estimate {
            exact: None,
            solutions: Interval::of_mean(&probes, |probe| probe.solutions, 1.0, 1.0),
            seconds: Interval::of_mean(&probes, |probe| probe.work, per_work, SPEED_DOUBT),
        })
    }
}
