//! Runs a counter's jobs on threads, and reports its progress.

use std::sync::{Mutex, PoisonError};

use dlx::plumbing::on_threads;
use dlx::{Limits, Report, StopReason};

/// Fewer steps than this, of about a nanosecond each, do not repay starting threads.
const STEPS_WORTH_THREADS: f64 = 2e6;

/// The same limits, but on one thread if `steps` are too few for more.
pub(super) fn limits_for(steps: f64, limits: &Limits) -> Limits {
    if steps < STEPS_WORTH_THREADS { limits.clone().threads(1) } else { limits.clone() }
}

/// Runs `work` on every job, over the threads that the limits allow, and checks the limits before
/// each job. Each thread has its own state from `start`, and those states are returned.
pub(super) fn run<J, S: Send>(
    jobs: impl Iterator<Item = J> + Send,
    limits: &Limits,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, J) -> Result<(), StopReason> + Sync,
) -> Result<Vec<S>, StopReason> {
    let threads = limits.thread_count().min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.next();
    let worker = || {
        let mut state = start();
        while let Some(job) = next_job() {
            limits.check()?;
            work(&mut state, job)?;
        }
        Ok(state)
    };
    on_threads(threads, worker).into_iter().collect()
}

/// Adds up the finished parts of a count, from any thread, and reports their share of the whole.
pub(super) struct Progress<'l> {
    limits: &'l Limits,
    whole: f64,
    /// The sum stays locked during a report, so that the threads report in order.
    done: Mutex<f64>,
}

impl<'l> Progress<'l> {
    pub fn new(limits: &'l Limits, whole: f64) -> Self {
        limits.report(Report::Start);
        limits.report(Report::Done(0.0));
        Self { limits, whole: whole.max(f64::MIN_POSITIVE), done: Mutex::new(0.0) }
    }

    pub fn add(&self, part: f64) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += part;
        self.limits.report(Report::Done(*done / self.whole));
    }
}

/// Roughly the ways to choose `chosen` of `all`, as a measure of work.
pub(super) fn choices(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|done| all.saturating_sub(done) as f64 / (done + 1) as f64).product()
}
