//! The progress of a counter.

use std::sync::{Mutex, PoisonError};

use dlx::Limits;
use dlx::Report;

/// Adds up the finished parts of a count, from any thread, and reports the progress.
pub(crate) struct ProgressTracker<'l> {
    limits: &'l Limits,
    whole: f64,
    /// The sum stays locked during a report, so that the threads report in order.
    done: Mutex<f64>,
}

impl<'l> ProgressTracker<'l> {
    /// `whole` is what the parts will add up to.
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
pub(crate) fn choices(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|done| all.saturating_sub(done) as f64 / (done + 1) as f64).product()
}
