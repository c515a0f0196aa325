//! Progress on standard error: a bar on a terminal, or plain lines for logs. The searches only store
//! a number; a thread of its own does the rest.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use dlx::plumbing::Pace;
use dlx_query::plumbing::describe_progress;
use indicatif::{ProgressBar, ProgressStyle};

/// A shorter run is over before anyone would read a bar.
const BAR_DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const BAR_STEPS: f64 = 1000.0;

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

fn watch(delay: Duration, every: Duration, show: impl Fn(f64, String) + Send + 'static) {
    // Without a thread there is no progress to see, and the run goes on.
    let _ = thread::Builder::new().spawn(move || {
        let (start, mut due, mut pace) = (Instant::now(), delay, Pace::default());
        loop {
            thread::sleep(TICK.min(due.saturating_sub(start.elapsed())));
            let (now, done) = (start.elapsed(), f64::from_bits(DONE.load(Relaxed)));
            pace.observe(now.as_secs_f64(), done);
            if now >= due {
                due = now.saturating_add(every);
                show(done, describe_progress(now.as_secs_f64(), done, pace.rate()));
            }
        }
    });
}
