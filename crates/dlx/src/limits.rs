//! What a run may spend, and how to stop it from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const DEFAULT_MEMORY: u64 = 1 << 30;
const MOST_THREADS: usize = 4096;

/// Stops searches from another thread or a signal handler. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every run that holds this token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a run ended before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The search tried as many branches as it was allowed.
    #[error("the node limit was reached")]
    NodeLimit,
    /// The [`CancelToken`] was cancelled.
    #[error("the run was cancelled")]
    Cancelled,
    /// The method that was asked for needs more memory than it was allowed.
    #[error("the memory limit was reached")]
    MemoryLimit,
}

/// The resources of a run. Several searches, or a modeler's own counters, can share one deadline.
///
/// The default is one thread, 1 GiB for tables, and no limit on time or nodes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    deadline: Option<Instant>,
    pub(crate) nodes: u64,
    memory: u64,
    threads: usize,
    cancel: Option<CancelToken>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { deadline: None, nodes: u64::MAX, memory: DEFAULT_MEMORY, threads: 1, cancel: None }
    }
}

impl Limits {
    /// Stops runs once `time` has passed, counted from this call.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Stops a run after this many nodes: branches tried, or states swept.
    ///
    /// On one thread a run always stops at the same place.
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Keeps tables within about this many bytes, on top of a few copies of the problem.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Uses up to this many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: if threads == 0 { cores() } else { threads.min(MOST_THREADS) }, ..self }
    }

    /// Stops runs when `token` is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Fails once the token is cancelled or the time is up. Long loops call this now and then.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// How many threads a run may use: at least 1.
    pub fn thread_count(&self) -> usize {
        self.threads
    }

    /// How many bytes a run's tables may take.
    pub fn memory_bytes(&self) -> u64 {
        self.memory
    }
}
