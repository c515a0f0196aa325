//! A complete search, run in slices between which the caller's thread has it to itself.

use std::sync::{Arc, Mutex, MutexGuard};

use super::slice::{Sink, Slice, Work, lock};
use crate::base::{Report, StopReason};
use crate::engine::learn::{Enumerator, Learner};
use crate::engine::{Impact, Meter, NO_CUTOFF, Progress, Run};
use crate::instance::{Instance, Matrix, Portion, Unit};

/// A job does this much on one thread first, so that a short one starts no others.
const SOLO_WORK: u64 = 2_000_000;

/// No limit is so small that an ordinary search cannot be saved.
const LEAST_PENDING_BYTES: u64 = 8 << 20;

pub(crate) struct Job {
    pub instance: Arc<Instance>,
    /// Under side constraints, the enumerator takes the place of the search engines.
    enumerator: Option<Box<Enumerator>>,
    /// The work that is left, with the next last.
    unfinished: Vec<Work>,
    /// The impact of each item, as the tasks so far have measured it.
    impacts: Mutex<Vec<Impact>>,
    work_done: u64,
    /// The largest share that has been reported as done. Splitting a task can revise its share.
    reported: f64,
}

impl Job {
    /// A search of all the solutions.
    pub fn whole(instance: &Arc<Instance>) -> Self {
        Self::new(instance, Portion::equal(vec![Unit::whole()]))
    }

    /// A search of some units of an instance without side constraints.
    pub fn new(instance: &Arc<Instance>, pending: Vec<Portion>) -> Self {
        Self {
            instance: Arc::clone(instance),
            enumerator: None,
            impacts: Mutex::new(vec![Impact::UNTRIED; instance.matrix.item_count()]),
            unfinished: pending.into_iter().map(Work::Unstarted).collect(),
            work_done: 0,
            reported: 0.0,
        }
    }

    /// What is left, for a later `new`. Each level of a paused search becomes a unit that names the
    /// whole path to it, so those of a very deep search may not fit in `bytes`.
    pub fn into_pending(self, bytes: u64) -> Result<Vec<Portion>, StopReason> {
        let (mut pending, mut bytes_left) = (Vec::new(), bytes.max(LEAST_PENDING_BYTES));
        for work in self.unfinished {
            match work {
                Work::Unstarted(portion) => pending.push(portion),
                Work::Paused(mut task) => {
                    while let Some(portion) = task.donate() {
                        let Unit { required, forbidden, .. } = &portion.unit;
                        let size = size_of_val(&required[..]) + size_of_val(&forbidden[..]);
                        bytes_left =
                            bytes_left.checked_sub(size as u64).ok_or(StopReason::MemoryLimit)?;
                        pending.push(portion);
                    }
                }
            }
        }
        Ok(pending)
    }

    pub fn matrix(&self) -> &Matrix {
        &self.instance.matrix
    }

    pub fn impacts(&self) -> MutexGuard<'_, Vec<Impact>> {
        lock(&self.impacts)
    }

    pub fn is_done(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// Roughly what share of the job is still to do.
    pub fn share_left(&self) -> f64 {
        let share = |work: &Work| match work {
            Work::Unstarted(portion) => portion.share,
            Work::Paused(task) => task.share_left(),
        };
        self.unfinished.iter().map(share).sum()
    }

    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    /// Searches until a thread has done `work`, a sink breaks, a limit is hit or all is done.
    pub fn run_slice<S: Sink>(
        &mut self,
        run: &mut Run,
        work: u64,
        new_sink: impl Fn() -> S,
    ) -> Result<Vec<S>, StopReason> {
        if !self.instance.side.is_empty() {
            return self.enumerate(run, work, new_sink()).map(|sink| vec![sink]);
        }
        let (solo_work, matrix) = (run.budget(SOLO_WORK, 0), &*Arc::clone(&self.instance.matrix));
        let most_threads = run.searches_that_fit(matrix, run.limits.thread_count() as u64);
        let (threads, work) = match most_threads {
            2.. if self.work_done < solo_work => (1, work.min(solo_work)),
            threads => (run.nodes_left().clamp(1, threads), work),
        };
        let slice = Slice {
            waiting: std::mem::take(&mut self.unfinished).into(),
            job: self,
            run: &run.sharing_memory(most_threads),
            nodes: run.nodes_left() / threads,
            work,
            results: Vec::from_iter((0..threads).map(|_| (Meter::default(), new_sink()))).into(),
            spare_threads: (threads - 1).into(),
            is_over: false.into(),
        };
        std::thread::scope(|scope| slice.work(scope));
        let Slice { waiting, results, .. } = slice;
        self.unfinished.append(&mut lock(&waiting));
        self.reported = self.reported.max(1.0 - self.share_left());
        run.limits.report(Report::Done(self.reported));
        let account = |(meter, sink): (Meter, S)| {
            run.absorb(&meter);
            self.work_done += meter.work;
            sink
        };
        Ok(lock(&results).drain(..).map(account).collect())
    }

    /// A slice of learning, which has one thread. It fails only for lack of memory.
    fn enumerate<S: Sink>(
        &mut self,
        run: &mut Run,
        work: u64,
        mut sink: S,
    ) -> Result<S, StopReason> {
        run.note("learn");
        if self.enumerator.is_none() {
            let learner = Learner::of(&self.instance, run.spare_memory(), 1, run.tuning);
            self.enumerator = learner.map(|learner| Box::new(Enumerator::new(learner)));
        }
        let enumerator = self.enumerator.as_deref_mut().ok_or(StopReason::MemoryLimit)?;
        let mut work_left = work;
        while let Ok(progress) = run.drive(enumerator, &mut work_left, NO_CUTOFF) {
            match progress {
                Progress::Solution(mut options) => {
                    options.sort_unstable();
                    assert!(self.instance.is_solved_by(&options), "learning gave a wrong solution");
                    sink.counted(1, 1);
                    if sink.solution(options.into_iter(), 1).is_continue() {
                        continue;
                    }
                }
                Progress::Exhausted => self.unfinished.clear(),
                Progress::GaveUp => return Err(StopReason::MemoryLimit),
                Progress::Paused => {}
            }
            break;
        }
        self.work_done += work - work_left;
        Ok(sink)
    }
}
