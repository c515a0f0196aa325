//! `--estimate`: what a count will come to, and how long it will take.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use dlx::{Count, Interval, Limits, StopReason};
use serde_json::json;

use super::Lengthy;
use crate::failure::Failure;
use crate::output;
use crate::progress::{rough_number, rough_time};
use crate::run::Run;

pub const TIME: Duration = Duration::from_secs(1);

/// How far off a time can be, as a factor, when it was measured, and when it was extrapolated.
const MEASURED_DOUBT: f64 = 1.5;
const TRIAL_DOUBT: f64 = 3.0;

pub struct Forecast {
    pub exact: Option<Count>,
    pub solutions: Interval,
    pub seconds: Interval,
}

impl Forecast {
    pub const UNKNOWN: Interval = Interval { low: 0.0, likely: f64::NAN, high: f64::INFINITY };

    fn finished(count: Count, seconds: f64) -> Self {
        let solutions = around(count.to_f64(), 1.0);
        Self { exact: Some(count), solutions, seconds: around(seconds, MEASURED_DOUBT) }
    }

    pub fn print(&self, run: &Run) {
        let threads = if run.plain_dfs { 1 } else { run.limits.thread_count() };
        if run.json {
            // What is unknown or infinite becomes null.
            let object =
                |of: Interval| json!({"low": of.low, "likely": of.likely, "high": of.high});
            let (solutions, seconds) = (object(self.solutions), object(self.seconds));
            let mut all = json!({"solutions": solutions, "seconds": seconds, "threads": threads});
            if let Some(count) = &self.exact {
                all["count"] = count.to_string().into();
            }
            return output::line(&all.to_string());
        }
        let solutions = match &self.exact {
            Some(count) => format!("exactly {count}"),
            None if self.solutions.likely == 0.0 => "unknown: the probes met none".into(),
            None => describe(self.solutions, rough_number),
        };
        let time = describe(self.seconds, rough_time);
        output::line(&format!("solutions: {solutions}\ntime: {time}\nthreads: {threads}"));
    }
}

fn describe(Interval { low, likely, high }: Interval, show: fn(f64) -> String) -> String {
    match (likely.is_finite(), high.is_finite()) {
        (true, true) => format!("about {} ({} to {})", show(likely), show(low), show(high)),
        (true, false) => {
            format!("about {} (from {}, with no upper bound)", show(likely), show(low))
        }
        _ if low.is_normal() => format!("unknown, but more than {}", show(low)),
        _ => "unknown".into(),
    }
}

fn around(likely: f64, factor: f64) -> Interval {
    Interval { low: likely / factor, likely, high: likely * factor }
}

/// The core's forecast, from random probes.
pub fn by_search(
    modeler: &impl Lengthy,
    time: Duration,
    run: &mut Run,
) -> Result<Forecast, Failure> {
    let start = Instant::now();
    if modeler.has_no_solution(run) {
        return Ok(Forecast::finished(Count::default(), start.elapsed().as_secs_f64()));
    }
    let estimate = modeler.with_search(run, |search, _| search.estimate(time))?;
    Ok(Forecast { exact: estimate.exact, solutions: estimate.solutions, seconds: estimate.seconds })
}

/// Runs a count for at most `time`, and extrapolates its progress. `None` if `count` gives that.
pub fn by_trial(
    time: Duration,
    run: &Run,
    count: impl FnOnce(&Limits) -> Result<Option<Count>, Failure>,
) -> Result<Option<Forecast>, Failure> {
    let start = Instant::now();
    // When the latest phase first and last gained ground, and how far it had come.
    let marks = Arc::new(Mutex::new([(0.0, 0.0); 2]));
    let observed = Arc::clone(&marks);
    let limits = run.limits.clone().time_limit(time).on_progress(move |done| {
        let Ok(mut marks) = observed.lock() else { return };
        let mark = (start.elapsed().as_secs_f64(), done);
        if done == 0.0 || done < marks[1].1 / 2.0 {
            *marks = [mark; 2];
        } else if done > marks[1].1 {
            marks[1] = mark;
        }
    });
    let outcome = count(&limits);
    let spent = start.elapsed().as_secs_f64();
    match outcome {
        Ok(count) => Ok(count.map(|count| Forecast::finished(count, spent))),
        Err(Failure::Stopped { reason: StopReason::TimeLimit, .. }) => {
            let [(since, from), (until, to)] = *marks.lock().expect("the observer does not panic");
            let likely = since + (until - since) * (1.0 - from) / (to - from);
            let mut seconds = match likely.is_finite() {
                true => around(likely.max(spent), TRIAL_DOUBT),
                false => Forecast::UNKNOWN,
            };
            seconds.low = seconds.low.max(spent);
            Ok(Some(Forecast { exact: None, solutions: Forecast::UNKNOWN, seconds }))
        }
        Err(other) => Err(other),
    }
}
