//! The progress of a counter.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dlx::Limits;

/// Adds up the finished parts of a count, from any thread, and reports the progress.
pub(crate) struct ProgressTracker<'l> {
    limits: &'l Limits,
    whole: f64,
    /// The bits of a float.
    done: AtomicU64,
}

impl<'l> ProgressTracker<'l> {
    /// `whole` is what the parts will add up to.
    pub fn new(limits: &'l Limits, whole: f64) -> Self {
        limits.report_progress(0.0);
        Self { limits, whole: whole.max(f64::MIN_POSITIVE), done: AtomicU64::new(0) }
    }

    pub fn add(&self, part: f64) {
        let sum = |bits| f64::from_bits(bits) + part;
        let update = self.done.fetch_update(Relaxed, Relaxed, |bits| Some(sum(bits).to_bits()));
        let (Ok(before) | Err(before)) = update;
        self.limits.report_progress(sum(before) / self.whole);
    }
}

/// Roughly the ways to choose `chosen` of `all`, as a measure of work.
pub(crate) fn choices(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|done| all.saturating_sub(done) as f64 / (done + 1) as f64).product()
}
