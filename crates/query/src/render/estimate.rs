//! Rough figures in words: estimates, and the progress of a run.

use dlx::{Estimate, Interval};
use serde_json::json;

/// Each with its length in seconds.
const TIME_UNITS: [(&str, f64); 7] = [
    ("µs", 1e-6),
    ("ms", 1e-3),
    ("s", 1.0),
    ("min", 60.0),
    ("h", 3600.0),
    ("days", 86_400.0),
    ("years", 31_557_600.0),
];

/// What is unknown or infinite becomes null.
pub(super) fn to_json(estimate: &Estimate, threads: usize) -> serde_json::Value {
    let object = |of: Interval| json!({"low": of.low, "likely": of.likely, "high": of.high});
    let (solutions, seconds) = (object(estimate.solutions), object(estimate.seconds));
    let mut all = json!({"solutions": solutions, "seconds": seconds, "threads": threads});
    if let Some(count) = &estimate.exact {
        all["count"] = count.to_string().into();
    }
    all
}

pub(super) fn to_text(estimate: &Estimate, threads: usize) -> String {
    let solutions = match &estimate.exact {
        Some(count) => format!("exactly {count}"),
        None if estimate.solutions.likely == 0.0 => "unknown: the probes met none".into(),
        None => describe(estimate.solutions, rough_number),
    };
    let time = describe(estimate.seconds, rough_time);
    format!("solutions: {solutions}\ntime: {time}\nthreads: {threads}")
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

/// The fraction that is `done` after so many `seconds`, which is not a number if it is unknown,
/// and the time that is left at this `rate` a second.
pub fn describe_progress(seconds: f64, done: f64, rate: Option<f64>) -> String {
    let spent = rough_time(seconds);
    if done.is_nan() {
        return format!("unknown after {spent}");
    }
    let so_far = format!("{:.2}% after {spent}", 100.0 * done);
    let Some(rate) = rate else { return so_far };
    let per_cent = |&(_, seconds): &(&str, f64)| 100.0 * rate * seconds;
    let unit = TIME_UNITS[2..4].iter().find(|unit| per_cent(unit) >= 0.1).unwrap_or(&TIME_UNITS[4]);
    let (rate, left) = (rough_number(per_cent(unit)), rough_time((1.0 - done) / rate));
    format!("{so_far}, {rate}%/{}, {left} left", unit.0)
}

/// The number to two or three digits.
fn rough_number(number: f64) -> String {
    match number {
        0.0 | 10.0..1000.0 => format!("{number:.0}"),
        1.0..10.0 => format!("{number:.1}"),
        0.1..1.0 => format!("{number:.2}"),
        _ => format!("{number:.1e}"),
    }
}

fn rough_time(seconds: f64) -> String {
    let unit = TIME_UNITS.iter().rfind(|(_, length)| seconds >= *length).unwrap_or(&TIME_UNITS[0]);
    format!("{} {}", rough_number(seconds / unit.1), unit.0)
}

#[test]
fn the_rate_leaves_out_earlier_runs_and_phases() {
    let mut pace = dlx::plumbing::Pace::default();
    let mut text = |seconds, done| {
        pace.observe(seconds, done);
        describe_progress(seconds, done, pace.rate())
    };
    assert_eq!(text(1.0, f64::NAN), "unknown after 1.0 s");
    assert_eq!(text(2.0, 0.5), "50.00% after 2.0 s");
    assert_eq!(text(4.0, 0.6), "60.00% after 4.0 s, 5.0%/s, 8.0 s left");
    assert_eq!(text(60.0, 0.01), "1.00% after 1.0 min");
    assert_eq!(text(120.0, 0.02), "2.00% after 2.0 min, 1.0%/min, 1.6 h left");
    assert_eq!(text(1920.0, 0.03), "3.00% after 32 min, 2.0%/h, 2.0 days left");
}
