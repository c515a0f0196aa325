//! One slice of a job, on as many threads as it has work for.
//!
//! A thread that finds no work ends. A busy one that sees room for another thread splits its task if
//! nothing else is waiting, and starts that thread. So no thread ever waits for another.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope};

use super::Job;
use super::task::Task;
use crate::engine::{Event, Meter, POLL_WORK, Run};
use crate::instance::Portion;

/// Passes over the matrix that it takes to start an engine on a unit.
const SET_UP_PASSES: u64 = 10;

/// A task gives nothing away until it has done this many times the work of starting it. Otherwise
/// the threads would pass the rest of a wide level to and fro, and do little but start engines.
const SET_UPS_BEFORE_GIVING: u64 = 8;

/// The work of leaving an engine at a solution, and entering it again.
const SOLUTION_WORK: u64 = 30;
/// What a sink spends on each option of a solution that it sees, without weights and with them.
const WORK_PER_OPTION: [u64; 2] = [2, 20];

/// Gathers one thread's results during one slice.
pub(crate) trait Sink: Send {
    /// Whether the sink needs to see the solutions, or only to hear how many there were.
    const SEES_SOLUTIONS: bool;

    /// Breaking ends the slice.
    fn solution(&mut self, _options: impl Iterator<Item = u32>, _weight: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn counted(&mut self, _solutions: u64, _weight: u64) {}
}

pub(super) enum Work {
    Unstarted(Portion),
    Paused(Task),
}

pub(super) struct Slice<'a, S> {
    pub job: &'a Job,
    pub run: &'a Run,
    /// The most nodes and work that one meter may count.
    pub nodes: u64,
    pub work: u64,
    /// The work that no thread has taken, with the next last.
    pub waiting: Mutex<Vec<Work>>,
    /// Each thread holds one meter and sink while it runs, and leaves them here for the next.
    pub results: Mutex<Vec<(Meter, S)>>,
    pub spare_threads: AtomicU64,
    pub is_over: AtomicBool,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Sink> Slice<'_, S> {
    /// Takes work on this thread until none is waiting, or the slice is over.
    pub fn work<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let (mut meter, mut sink) =
            lock(&self.results).pop().expect("there is one for each thread");
        meter.pause_at_solution = S::SEES_SOLUTIONS;
        let next = || lock(&self.waiting).pop_if(|_| !self.is_over.load(SeqCst));
        while let Some(work) = next() {
            self.call_for_help(scope);
            let task = match work {
                Work::Paused(task) => Some(task),
                Work::Unstarted(portion) => self.start(portion, &mut meter),
            };
            let unfinished =
                task.and_then(|task| self.run_task(task, &mut meter, &mut sink, scope));
            self.is_over.fetch_or(unfinished.is_some() || self.must_stop(&meter), SeqCst);
            lock(&self.waiting).extend(unfinished.map(Work::Paused));
        }
        lock(&self.results).push((meter, sink));
        self.spare_threads.fetch_add(1, SeqCst);
    }

    /// Starts one more thread, if work is waiting and the limits allow it.
    fn call_for_help<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let claim =
            || self.spare_threads.fetch_update(SeqCst, SeqCst, |spare| spare.checked_sub(1));
        if !lock(&self.waiting).is_empty() && claim().is_ok() {
            // Where the system refuses a thread, the others do its share.
            let _ = Builder::new().spawn_scoped(scope, || self.work(scope));
        }
    }

    fn start(&self, Portion { unit, share }: Portion, meter: &mut Meter) -> Option<Task> {
        let setting_up = SET_UP_PASSES * self.job.matrix().size();
        meter.work += setting_up;
        let mut task = Task::start(self.job.matrix(), unit, self.run)?;
        (task.share, task.work_before_giving) = (share, SET_UPS_BEFORE_GIVING * setting_up);
        task.load_impacts(&self.job.impacts());
        Some(task)
    }

    fn must_stop(&self, meter: &Meter) -> bool {
        meter.work >= self.work || self.is_over.load(SeqCst) || self.run.limits.check().is_err()
    }

    /// Returns the task if the slice ends first.
    fn run_task<'s>(
        &'s self,
        mut task: Task,
        meter: &mut Meter,
        sink: &mut S,
        scope: &'s Scope<'s, '_>,
    ) -> Option<Task> {
        let per_option = WORK_PER_OPTION[usize::from(self.job.instance.has_weights())];
        loop {
            meter.allow(self.nodes - meter.nodes, self.run.budget(POLL_WORK, 1));
            let (nodes_before, work_before) = (meter.nodes, meter.work);
            let mut event = task.walk.advance(meter);
            while event == Event::Solution
                && sink.solution(task.solution(), task.unit.weight).is_continue()
            {
                let options = task.unit.required.len() + task.walk.path().len();
                meter.work += SOLUTION_WORK + per_option * options as u64;
                event = task.walk.advance(meter);
            }
            sink.counted(std::mem::take(&mut meter.solutions), task.unit.weight);
            task.work_before_giving =
                task.work_before_giving.saturating_sub(meter.work - work_before);
            if event != Event::Paused || meter.nodes >= self.nodes || self.must_stop(meter) {
                task.store_impacts(&mut self.job.impacts());
                return (event != Event::Done).then_some(task);
            }
            let is_wanted = task.work_before_giving == 0 && self.spare_threads.load(SeqCst) > 0;
            // A task that has tried no branch would give itself away whole.
            if meter.nodes > nodes_before
                && (is_wanted || self.run.tuning.eager)
                && let Some(portion) = task.donate()
            {
                task.store_impacts(&mut self.job.impacts());
                lock(&self.waiting).push(Work::Unstarted(portion));
                self.call_for_help(scope);
            }
        }
    }
}
