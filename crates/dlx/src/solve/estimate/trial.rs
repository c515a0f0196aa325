//! Runs a count for a short while, and extrapolates its progress.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Interval;
use crate::base::{Instant, Limits, Pace};

/// How long a trial ran, and when it would have ended.
pub(crate) struct Trial {
    pub seconds: f64,
    end: Option<f64>,
}

impl Trial {
    /// Runs `count` for at most `time`.
    pub fn run<T>(time: Duration, limits: &Limits, count: impl FnOnce(&Limits) -> T) -> (T, Self) {
        let (start, pace) = (Instant::now(), Arc::new(Mutex::new(Pace::default())));
        let observed = Arc::clone(&pace);
        let outcome = count(&limits.within(time).on_progress(move |done| {
            let _ =
                observed.lock().map(|mut pace| pace.observe(start.elapsed().as_secs_f64(), done));
        }));
        let end = pace.lock().ok().and_then(|pace| pace.end());
        (outcome, Self { seconds: start.elapsed().as_secs_f64(), end })
    }

    /// The time of the whole count, where its pace can be off by `factor`.
    pub(super) fn total_seconds(&self, factor: f64) -> Interval {
        self.end.map_or(Interval { low: self.seconds, ..Interval::UNKNOWN }, |end| {
            Interval::around(end.max(self.seconds), factor).at_least(self.seconds)
        })
    }
}
