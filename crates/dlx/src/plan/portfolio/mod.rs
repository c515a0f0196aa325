//! Runs finders with opposite strengths side by side, as one method.
//!
//! Search is fastest where solutions are many, learning where the same conflicts recur, and
//! arithmetic where a counting argument decides. Nothing shows in advance which it will be, so each
//! gets a share of every turn, and one that is heading for the end of its tree gets more. The shares
//! depend only on work, so a run repeats exactly on any number of threads.

mod paced;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::findings::Findings;
use super::scheduler::{Method, Outcome, Turn, UNFORESEEN_FACTOR};
use crate::base::map_on_threads;
use crate::engine::{Forecast, Lease, Progress, Run};
use crate::instance::Instance;
use crate::jobs::shortest_restart;
pub(super) use paced::{PacedFinder, SEARCH_SLOWNESS};

/// A solution may come at any moment, so a rival plans for only this share of the portfolio's work so far.
const SPARING_DIVISOR: f64 = 2.0;

pub(super) struct Portfolio {
    instance: Arc<Instance>,
    finders: Vec<PacedFinder>,
    work_done: u64,
    lease: Lease,
}

impl Portfolio {
    pub fn new(instance: &Arc<Instance>, finders: Vec<PacedFinder>) -> Self {
        Self { instance: Arc::clone(instance), finders, work_done: 0, lease: Lease::default() }
    }

    /// Plays one round, in which each finder works for its share of `work` on whichever thread is free.
    ///
    /// No finder hears of another's results before the round is over, and the results are read in the
    /// order of the finders. So they are the same on any number of threads.
    fn play(&mut self, work: u64, findings: &mut Findings, run: &mut Run) {
        let Self { instance, finders, work_done, .. } = self;
        let work = work.max(2 * shortest_restart(&instance.matrix, run));
        let all_shares: u64 = finders.iter().map(|finder| finder.share).sum();
        let (count, nodes_left) = (finders.len(), run.nodes_left());
        let first_decisive = AtomicUsize::new(usize::MAX);
        let play = |(): &mut (), (index, finder): (usize, &mut PacedFinder)| {
            let work = (work * finder.share / all_shares).max(1);
            let nodes = nodes_left.saturating_sub(index as u64).div_ceil(count as u64);
            let is_obsolete =
                || first_decisive.load(Relaxed) < index || run.limits.check().is_err();
            let (found, meter, is_decisive) =
                finder.play(instance, findings, work, nodes, is_obsolete);
            if is_decisive {
                first_decisive.fetch_min(index, Relaxed);
            }
            (found, meter)
        };
        let turns = finders.iter_mut().enumerate().collect();
        let mut results = map_on_threads(run.limits.thread_count().min(count), turns, || (), play);
        // The finders after one that settles the question alone may have been cut short, so they are skipped.
        results.truncate(first_decisive.into_inner().saturating_add(1));
        for (finder, (found, meter)) in finders.iter().zip(results) {
            run.absorb(&meter);
            *work_done += meter.work;
            found
                .solutions
                .iter()
                .for_each(|(_, options)| findings.offer(instance.complete(options)));
            finder.name.inspect(|name| run.note(name));
            findings.raise_bound(finder.lower_bound());
        }
        finders.retain(|finder| finder.end != Progress::GaveUp);
    }
}

impl Method for Portfolio {
    fn forecast(&self, _: &Findings) -> Forecast {
        if self.finders.is_empty() {
            return Forecast::NEVER;
        }
        let done = self.work_done as f64;
        let likely = self.paced_work_left().min(UNFORESEEN_FACTOR * done);
        Forecast { least: 0.0, likely, to_beat: done / SPARING_DIVISOR }
    }

    fn advance(&mut self, turn: Turn, findings: &mut Findings, run: &mut Run) -> Outcome {
        if self.work_done >= turn.until {
            return Ok(());
        }
        self.play(turn.until - self.work_done, findings, run);
        self.lease = run.memory.lease(self.finders.iter().map(|of| of.finder.bytes()).sum());
        // A round that was cut short may have missed an earlier finder's solution.
        run.limits.check()
    }

    fn work_done(&self) -> u64 {
        self.work_done
    }

    /// The work in all until some finder has searched its whole tree.
    fn paced_work_left(&self) -> f64 {
        let all_shares: f64 = self.finders.iter().map(|of| of.share as f64).sum();
        let left = self.finders.iter().map(|of| of.pace.left_at_this_pace() / of.share as f64);
        left.map(|left| left * all_shares).fold(f64::INFINITY, f64::min)
    }
}
