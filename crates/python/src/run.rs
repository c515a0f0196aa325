//! Work on a thread of its own, as Python sees it.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dlx::{Limits, StopReason};
use pyo3::prelude::*;

use crate::failure::{Failure, without_panic};
use crate::mailbox::{Best, Mailbox};
use crate::reply::Reply;
use crate::solution::Solution;

/// Python handles signals between polls. With `GRACE`, this bounds the delay of an interrupt.
const POLL: Duration = Duration::from_millis(20);
/// How long a cancelled run is waited for. One that is slower ends on its own.
const GRACE: Duration = Duration::from_millis(100);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A question that is being answered, or a subject that is being read. Dropping it cancels it.
#[pyclass(frozen)]
pub struct Run {
    mailbox: Arc<Mailbox>,
    start: Instant,
    thread: Mutex<Option<JoinHandle<Result<Reply, Failure>>>>,
}

impl Run {
    pub fn start(
        limits: Limits,
        work: impl FnOnce(&Limits, &Mailbox) -> Result<Reply, Failure> + Send + 'static,
    ) -> PyResult<Self> {
        let (mailbox, start) = (Arc::new(Mailbox::default()), Instant::now());
        let (shared, observed) = (Arc::clone(&mailbox), Arc::clone(&mailbox));
        let limits = limits.cancel_token(mailbox.cancel.clone()).on_report(move |report| {
            observed.state().trend.observe(start.elapsed().as_secs_f64(), report);
        });
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let reply = without_panic(|| work(&limits, &shared));
            shared.close();
            reply
        })?;
        Ok(Self { mailbox, start, thread: Mutex::new(Some(thread)) })
    }
}

#[pymethods]
impl Run {
    /// Waits a moment without the GIL. Returns the new solutions, and whether the run is over.
    fn poll(&self, py: Python<'_>) -> (Vec<Solution>, bool) {
        py.detach(|| self.mailbox.collect(POLL))
    }

    /// The seconds so far, and where they are known, the share that is done and the seconds left.
    fn progress(&self) -> (f64, Option<f64>, Option<f64>) {
        let (seconds, state) = (self.start.elapsed().as_secs_f64(), self.mailbox.state());
        (seconds, state.trend.done(), state.trend.credible_time_left(seconds))
    }

    fn best(&self) -> Option<Best> {
        self.mailbox.state().best.clone()
    }

    /// Cancels the run unless it is over, and returns its reply or raises its failure.
    fn finish(&self, py: Python<'_>) -> PyResult<Reply> {
        let thread = self.thread.lock().ok().and_then(|mut thread| thread.take());
        let reply = py.detach(|| thread.filter(|_| self.mailbox.stop(GRACE))?.join().ok());
        Ok(reply.unwrap_or_else(|| Err(StopReason::Cancelled.into()))?)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.mailbox.stop(Duration::ZERO);
    }
}
