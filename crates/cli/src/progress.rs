//! Progress on standard error: a bar on a terminal, or plain lines for logs. The searches only store
//! a number; a thread of its own does the rest.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::console;

const BAR_DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const BAR_STEPS: f64 = 1000.0;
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

/// The bits of the fraction that is done; not a number before the first report.
static DONE: AtomicU64 = AtomicU64::new(f64::NAN.to_bits());
static BAR: OnceLock<ProgressBar> = OnceLock::new();

pub fn report(fraction_done: f64) {
    DONE.store(fraction_done.to_bits(), Relaxed);
}

/// Shows a bar once the run has lasted a second, if standard error is a terminal.
pub fn show_bar() {
    if !io::stderr().is_terminal() {
        return;
    }
    let style =
        ProgressStyle::with_template("[{bar:20}] {wide_msg}").expect("the template is good");
    let bar = BAR
        .get_or_init(|| ProgressBar::new(BAR_STEPS as u64).with_style(style.progress_chars("=> ")));
    watch(BAR_DELAY, TICK, move |done, text| {
        if !done.is_nan() && !bar.is_finished() {
            bar.set_message(text);
            bar.set_position((done * BAR_STEPS) as u64);
        }
    });
}

pub fn show_lines(every: Duration) {
    watch(every, every, |_, text| console::say(format_args!("progress: {text}")));
}

/// The bar, once it is on the screen.
fn shown_bar() -> Option<&'static ProgressBar> {
    BAR.get().filter(|bar| !bar.is_finished() && !bar.message().is_empty())
}

/// Keeps the bar out of the way of other output.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match shown_bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Removes the bar for good.
pub fn finish() {
    shown_bar().inspect(|bar| bar.finish_and_clear());
}

fn watch(delay: Duration, every: Duration, show: impl Fn(f64, String) + Send + 'static) {
    // Without a thread there is no progress to see, and the run goes on.
    let _ = thread::Builder::new().spawn(move || {
        let (start, mut due, mut pace) = (Instant::now(), delay, Pace::default());
        loop {
            thread::sleep(TICK.min(due.saturating_sub(start.elapsed())));
            let (now, done) = (start.elapsed(), f64::from_bits(DONE.load(Relaxed)));
            let rate = pace.observe(now.as_secs_f64(), done);
            if now >= due {
                due = now.saturating_add(every);
                show(done, describe(now.as_secs_f64(), done, rate));
            }
        }
    });
}

/// The rate over the later part of a phase. A phase ends when a run turns to another method or part.
#[derive(Default)]
struct Pace {
    phase_start: f64,
    latest: f64,
    /// Two earlier times, each with its fraction.
    marks: Option<[(f64, f64); 2]>,
}

impl Pace {
    /// The fraction done in a second; not a positive number if that is unknown.
    fn observe(&mut self, now: f64, done: f64) -> f64 {
        let is_same_phase = done >= 0.9 * self.latest;
        self.latest = done;
        let [older, newer] = match self.marks.filter(|_| is_same_phase) {
            Some([_, newer]) if now - newer.0 > newer.0 - self.phase_start => [newer, (now, done)],
            Some(marks) => marks,
            None => {
                self.phase_start = now;
                [(now, done); 2]
            }
        };
        self.marks = Some([older, newer]);
        (done - older.1) / (now - older.0)
    }
}

fn describe(now: f64, done: f64, rate: f64) -> String {
    let spent = rough_time(now);
    if done.is_nan() {
        return format!("unknown after {spent}");
    }
    let so_far = format!("{:.2}% after {spent}", 100.0 * done);
    if rate > 0.0 {
        let per_cent = |&(_, seconds): &(&str, f64)| 100.0 * rate * seconds;
        let unit =
            TIME_UNITS[1..3].iter().find(|unit| per_cent(unit) >= 0.1).unwrap_or(&TIME_UNITS[3]);
        let (rate, left) = (rough_number(per_cent(unit)), rough_time((1.0 - done) / rate));
        format!("{so_far}, {rate}%/{}, {left} left", unit.0)
    } else {
        so_far
    }
}

/// To two or three digits.
pub fn rough_number(number: f64) -> String {
    match number {
        0.0 | 10.0..1000.0 => format!("{number:.0}"),
        1.0..10.0 => format!("{number:.1}"),
        0.1..1.0 => format!("{number:.2}"),
        _ => format!("{number:.1e}"),
    }
}

pub fn rough_time(seconds: f64) -> String {
    let unit = TIME_UNITS.iter().rfind(|(_, length)| seconds >= *length).unwrap_or(&TIME_UNITS[0]);
    format!("{} {}", rough_number(seconds / unit.1), unit.0)
}

#[test]
fn the_rate_leaves_out_earlier_runs_and_phases() {
    let mut pace = Pace::default();
    let mut text = |now, done| describe(now, done, pace.observe(now, done));
    assert_eq!(text(1.0, f64::NAN), "unknown after 1.0 s");
    assert_eq!(text(2.0, 0.5), "50.00% after 2.0 s");
    assert_eq!(text(4.0, 0.6), "60.00% after 4.0 s, 5.0%/s, 8.0 s left");
    assert_eq!(text(60.0, 0.01), "1.00% after 1.0 min");
    assert_eq!(text(120.0, 0.02), "2.00% after 2.0 min, 1.0%/min, 1.6 h left");
}
