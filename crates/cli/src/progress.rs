//! Progress on standard error: a bar on a terminal, or plain lines for logs. The searches only store
//! a number; a thread of its own does the rest.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use dlx::Report;
use dlx::plumbing::Trend;
use dlx_render::describe_progress;
use indicatif::{ProgressBar, ProgressStyle};

/// The bar appears after this long, because a shorter run is over before anyone would read it.
const BAR_DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const BAR_STEPS: f64 = 1000.0;

const NO_SHARE: u64 = f64::NAN.to_bits();

/// The bits of the latest share that has not been taken, negated if it only counts steps.
static SHARE: AtomicU64 = AtomicU64::new(NO_SHARE);
/// Whether a method has begun since the reports were last taken.
static HAS_STARTED: AtomicBool = AtomicBool::new(false);
/// A run that never reports a share, such as a search for one solution, gets no bar.
static HAS_REPORTED: AtomicBool = AtomicBool::new(false);
static BAR: OnceLock<ProgressBar> = OnceLock::new();

pub fn report(report: Report) {
    let (share, flag) = match report {
        Report::Start => (NO_SHARE, &HAS_STARTED),
        Report::Done(share) => (share.abs().to_bits(), &HAS_REPORTED),
        Report::Steps(share) => ((-share.abs()).to_bits(), &HAS_REPORTED),
    };
    SHARE.store(share, Relaxed);
    flag.store(true, Relaxed);
}

/// The reports since the last call, without those that a later one replaces.
fn take_reports() -> impl Iterator<Item = Report> {
    let start = HAS_STARTED.swap(false, Relaxed).then_some(Report::Start);
    let latest = match f64::from_bits(SHARE.swap(NO_SHARE, Relaxed)) {
        share if share.is_nan() => None,
        share if share.is_sign_negative() => Some(Report::Steps(-share)),
        share => Some(Report::Done(share)),
    };
    start.into_iter().chain(latest)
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
        if HAS_REPORTED.load(Relaxed) && !bar.is_finished() {
            bar.set_message(text);
            bar.set_position((done.unwrap_or(0.0) * BAR_STEPS) as u64);
        }
    });
}

pub fn show_lines(every: Duration) {
    watch(every, every, |_, text| {
        // A failed write has nowhere to be reported.
        let _ = io::stderr().write_all(format!("progress: {text}\n").as_bytes());
    });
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

fn watch(delay: Duration, every: Duration, show: impl Fn(Option<f64>, String) + Send + 'static) {
    // Without a thread there is no progress to see, and the run goes on.
    let _ = thread::Builder::new().spawn(move || {
        let (start, mut due, mut trend) = (Instant::now(), delay, Trend::default());
        loop {
            thread::sleep(TICK.min(due.saturating_sub(start.elapsed())));
            let now = start.elapsed();
            take_reports().for_each(|report| trend.observe(now.as_secs_f64(), report));
            if now >= due {
                due = now.saturating_add(every);
                show(trend.done(), describe_progress(now.as_secs_f64(), &trend));
            }
        }
    });
}
