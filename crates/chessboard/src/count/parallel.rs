//! Runs a counter's jobs on threads.

use std::sync::Mutex;

use dlx::plumbing::on_threads;
use dlx::{Limits, StopReason};

/// Fewer steps than this, of about a nanosecond each, do not repay starting threads.
const STEPS_WORTH_THREADS: f64 = 2e6;

/// The same limits, but on one thread if the work is this short.
pub(crate) fn limits_for(steps: f64, limits: &Limits) -> Limits {
    if steps < STEPS_WORTH_THREADS { limits.clone().threads(1) } else { limits.clone() }
}

/// Runs `work` on every job, over the threads that the limits allow, and checks them before each.
/// Each thread has its own state from `start`; those states are returned.
pub(crate) fn run<J, S: Send>(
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
