//! What a run may spend, and how to stop it from outside.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::{Instant, Report};

/// Tables may take this many bytes unless a limit is set, as most machines can spare that.
const DEFAULT_MEMORY: u64 = 1 << 30;
/// The number of threads is capped, so that a mistyped number cannot exhaust the system's.
const MOST_THREADS: usize = 4096;
/// This many steps of a loop hide the cost of reading the clock, and still let a stop be prompt.
const STEPS_BETWEEN_CHECKS: usize = 64;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    TimeLimit,
    /// The search tried as many branches as it was allowed.
    NodeLimit,
    /// The [`CancelToken`] was cancelled.
    Cancelled,
    /// The method that was asked for needs more memory than it was allowed.
    MemoryLimit,
    /// The problem itself needs more memory than the process may have.
    OutOfMemory,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimeLimit => "the time limit was reached",
            Self::NodeLimit => "the node limit was reached",
            Self::Cancelled => "the run was cancelled",
            Self::MemoryLimit => "the memory limit was reached",
            Self::OutOfMemory => {
                "out of memory, as the problem needs more than this process may have"
            }
        })
    }
}

impl std::error::Error for StopReason {}

/// The resources of a *run*, which is the work of answering one question.
///
/// The default is one thread, 1 GiB for tables, and no limit on time or nodes.
///
/// ```
/// # let problem = dlx::Problem::<(), ()>::builder().build();
/// let token = dlx::CancelToken::new();
/// let limits = dlx::Limits::default().memory_limit(8 << 30).cancel_token(token.clone());
/// let mut search = problem.search().threads(4).limits(limits);
/// token.cancel();
/// assert!(search.count().is_err());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    /// The time for each run. It becomes the `deadline` when a run starts.
    time: Option<Duration>,
    deadline: Option<Instant>,
    nodes: Option<u64>,
    memory: Option<u64>,
    pub(super) memory_gauge: Option<fn() -> u64>,
    threads: Option<usize>,
    cancel: Option<CancelToken>,
    observer: Option<Observer>,
    /// Whether enough work follows this part of a run that the part's progress says nothing of the whole.
    is_minor_part: bool,
}

#[derive(Clone)]
struct Observer(Arc<dyn Fn(Report) + Send + Sync>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl Limits {
    /// Stops each run once it has lasted `time`. The clock starts anew with each question, unless
    /// the limits have been [`started`](Self::started).
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The same limits with the clock running from now, so that all the runs that use them share one
    /// deadline. A clock that is running already keeps its deadline.
    pub fn started(&self) -> Self {
        let limits = Self { time: None, ..self.clone() };
        self.time.into_iter().fold(limits, |limits, time| limits.within(time))
    }

    /// Stops a run after this many nodes: branches tried, or states swept.
    ///
    /// On one thread a run always stops at the same place.
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Keeps tables within about this many bytes, on top of a few copies of the problem.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Uses up to this many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads.min(MOST_THREADS) };
        Self { threads: Some(threads), ..self }
    }

    /// Stops runs when `token` is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Tells `observer` now and then roughly how much of a count or listing is done.
    ///
    /// Calls may be frequent and come from any thread, so it should do no more than store the report.
    pub fn on_progress(self, observer: impl Fn(Report) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Observer(Arc::new(observer))), ..self }
    }

    /// These limits, with each setting that `later` has made in place of their own.
    pub(crate) fn overridden_by(self, later: Self) -> Self {
        let has_clock = later.time.is_some() || later.deadline.is_some();
        Self {
            time: if has_clock { later.time } else { self.time },
            deadline: later.deadline.or(self.deadline),
            nodes: later.nodes.or(self.nodes),
            memory: later.memory.or(self.memory),
            memory_gauge: later.memory_gauge.or(self.memory_gauge),
            threads: later.threads.or(self.threads),
            cancel: later.cancel.or(self.cancel),
            observer: later.observer.or(self.observer),
            is_minor_part: later.is_minor_part || self.is_minor_part,
        }
    }

    /// Calls the observer of [`on_progress`](Self::on_progress), as a modeler's own counter should.
    pub fn report(&self, report: Report) {
        if let Some(Observer(observer)) = &self.observer {
            observer(match report {
                Report::Done(share) if self.is_minor_part => Report::Steps(share.clamp(0.0, 1.0)),
                Report::Done(share) => Report::Done(share.clamp(0.0, 1.0)),
                _ => report,
            });
        }
    }

    pub(crate) fn unobserved(&self) -> Self {
        Self { observer: None, ..self.clone() }
    }

    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Reports the start of one part of a run, and returns the limits to work on that part with.
    ///
    /// The sizes are in any one unit, such as options. Work grows at least as fast as size, so the
    /// part's progress stands for the run's if all the later parts together are under half its size.
    /// Otherwise the observer gets it as [`Report::Steps`].
    pub fn start_part(&self, size: usize, later_size: usize) -> Self {
        self.report(Report::Start);
        Self { is_minor_part: self.is_minor_part || later_size > size / 2, ..self.clone() }
    }

    /// Keeps only the means of stopping, as a plan must not depend on the machine.
    pub(crate) fn for_planning(&self) -> Self {
        Self { deadline: self.deadline, cancel: self.cancel.clone(), ..Self::default() }
    }

    /// The same limits without the means of stopping, for work that a stop would lose.
    pub(crate) fn without_stops(&self) -> Self {
        Self { deadline: None, cancel: None, nodes: None, ..self.clone() }
    }

    /// The same limits, with a deadline that is `time` from now at the latest.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let deadlines = Instant::now().checked_add(time).into_iter().chain(self.deadline);
        Self { deadline: deadlines.min(), ..self.clone() }
    }

    /// Fails once the token is cancelled, or the time since the limits were [`started`](Self::started)
    /// is up. A long loop calls this now and then.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Calls [`check`](Self::check) at every few of a loop's steps, which are numbered from 0.
    #[inline]
    pub fn poll(&self, step: usize) -> Result<(), StopReason> {
        if step.is_multiple_of(STEPS_BETWEEN_CHECKS) { self.check() } else { Ok(()) }
    }

    /// How many nodes a run may visit, which is `u64::MAX` without a [`node_limit`](Self::node_limit).
    pub fn most_nodes(&self) -> u64 {
        self.nodes.unwrap_or(u64::MAX)
    }

    /// How many threads a run may use: at least 1.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    /// How many bytes a run's tables may take.
    pub fn memory_bytes(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }
}
