//! Runs a count for a short while, and extrapolates its progress.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Interval;
use crate::base::{Instant, Limits, Trend};
use crate::engine::CountMethod;

/// How long a trial ran, and what its last method reported.
pub(crate) struct Trial {
    pub seconds: f64,
    pub(super) trend: Trend,
}

impl Trial {
    /// Runs `count` for at most `time`.
    pub fn run<T>(time: Duration, limits: &Limits, count: impl FnOnce(&Limits) -> T) -> (T, Self) {
        let (start, trend) = (Instant::now(), Arc::new(Mutex::new(Trend::default())));
        let observed = Arc::clone(&trend);
        let outcome = count(&limits.within(time).on_progress(move |report| {
            let _ = observed
                .lock()
                .map(|mut trend| trend.observe(start.elapsed().as_secs_f64(), report));
        }));
        let trend = trend.lock().map(|trend| trend.clone()).unwrap_or_default();
        (outcome, Self { seconds: start.elapsed().as_secs_f64(), trend })
    }

    /// The time of the whole count, where the rest can be off by `factor` beyond what the trial shows.
    pub(super) fn total_seconds(&self, factor: f64) -> Interval {
        let Some(left) = self.trend.time_left(self.seconds) else { return self.unknown() };
        let interval = Interval {
            low: (self.seconds + left.least) / factor,
            likely: self.seconds + left.likely,
            high: (self.seconds + left.most) * factor,
        };
        interval.at_least(self.seconds)
    }

    /// Whether the trial was stopped in a search of the whole problem, and not in planning one.
    pub(super) fn is_searching(&self, method: CountMethod) -> bool {
        method == CountMethod::Search && self.trend.start().is_some()
    }

    /// All that is known of the time without a forecast.
    pub(super) fn unknown(&self) -> Interval {
        Interval { low: self.seconds, ..Interval::UNKNOWN }
    }
}
