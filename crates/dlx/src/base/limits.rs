//! What a run may spend, and how to stop it from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::{Instant, Report};

/// Most machines can spare this much unasked.
const DEFAULT_MEMORY: u64 = 1 << 30;
/// A mistyped number must not exhaust the system's threads.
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
    /// The problem itself needs more memory than the process may have.
    #[error("out of memory, as the problem needs more than this process may have")]
    OutOfMemory,
}

/// The resources of a run. Several searches, or a modeler's own counters, can share one deadline.
///
/// The default is one thread, 1 GiB for tables, and no limit on time or nodes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    deadline: Option<Instant>,
    time_per_run: Option<Duration>,
    pub(crate) nodes: u64,
    memory: u64,
    pub(super) memory_gauge: Option<fn() -> u64>,
    threads: usize,
    cancel: Option<CancelToken>,
    observer: Option<Observer>,
    /// Whether so much follows this part of a run that its progress says nothing of the whole.
    is_minor_part: bool,
}

#[derive(Clone)]
struct Observer(Arc<dyn Fn(Report) + Send + Sync>);

impl std::fmt::Debug for Observer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Observer")
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            deadline: None,
            time_per_run: None,
            nodes: u64::MAX,
            memory: DEFAULT_MEMORY,
            memory_gauge: None,
            threads: 1,
            cancel: None,
            observer: None,
            is_minor_part: false,
        }
    }
}

impl Limits {
    /// Stops runs once `time` has passed, counted from this call.
    ///
    /// This is one deadline for all the runs that use these limits, and idle time counts too. For a
    /// search or limits that are used again, see [`time_limit_per_run`](Self::time_limit_per_run).
    pub fn time_limit(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Stops each run once it has lasted `time`. A run is one question, or one step of an iterator.
    pub fn time_limit_per_run(self, time: Duration) -> Self {
        Self { time_per_run: Some(time), ..self }
    }

    /// The limits of a run that starts now, in which the time for each run has become a deadline.
    #[doc(hidden)]
    pub fn started(&self) -> Self {
        let limits = Self { time_per_run: None, ..self.clone() };
        self.time_per_run.into_iter().fold(limits, |limits, time| limits.within(time))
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

    /// Tells `observer` now and then roughly how much of a count or listing is done, from 0 to 1.
    ///
    /// It never falls, except to start again when a run turns to another method or part. Calls may
    /// be frequent and come from any thread, so it should do no more than store the number.
    pub fn on_progress(self, observer: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.on_report(move |report| observer(report.share()))
    }

    /// Like [`on_progress`](Self::on_progress), but also tells what each number is worth.
    #[doc(hidden)]
    pub fn on_report(self, observer: impl Fn(Report) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Observer(Arc::new(observer))), ..self }
    }

    /// Calls the observer of [`on_progress`](Self::on_progress). For a modeler's own counters.
    pub fn report_progress(&self, fraction_done: f64) {
        self.report(Report::Done(fraction_done.clamp(0.0, 1.0)));
    }

    #[doc(hidden)]
    pub fn report(&self, report: Report) {
        if let Some(Observer(observer)) = &self.observer {
            observer(match report {
                Report::Done(share) if self.is_minor_part => Report::Steps(share),
                _ => report,
            });
        }
    }

    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Announces a part of a run, and returns its limits. Work grows at least as fast as size, so the
    /// part's progress stands for the run's if all the later parts together are under half its size.
    #[doc(hidden)]
    pub fn start_part(&self, size: usize, later_size: usize) -> Self {
        self.report(Report::Start);
        Self { is_minor_part: self.is_minor_part || later_size > size / 2, ..self.clone() }
    }

    /// Keeps only the means of stopping, as a plan must not depend on the machine.
    pub(crate) fn for_planning(&self) -> Self {
        Self { deadline: self.deadline, cancel: self.cancel.clone(), ..Self::default() }
    }

    /// The same, but stopping after `time` at the latest.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let deadlines = Instant::now().checked_add(time).into_iter().chain(self.deadline);
        Self { deadline: deadlines.min(), ..self.clone() }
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

    /// The [`node_limit`](Self::node_limit). This is not part of the supported API.
    #[doc(hidden)]
    pub fn most_nodes(&self) -> u64 {
        self.nodes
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
