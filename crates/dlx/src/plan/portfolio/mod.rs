//! Runs finders with opposite strengths side by side, as one method.
//!
//! Search is fastest where solutions are many, learning where the same conflicts recur, and
//! arithmetic where a counting argument decides. Nothing shows in advance which it will be, so each
//! gets a share of every turn, and one that is heading for the end of its tree gets more. The shares
//! depend only on work, so a run repeats exactly on any number of threads.

mod round;
mod shares;

use std::sync::Arc;

use super::findings::Findings;
use super::scheduler::{Method, Outcome, Turn, UNFORESEEN_FACTOR};
use crate::engine::{Finder, Forecast, Lease, Run};
use crate::instance::Instance;
use crate::jobs::shortest_restart;
use round::Round;
pub(super) use shares::SplitFinder;

/// A search is split for the threads into at most this many parts, as far as their copies of the
/// matrix stay below `MOST_COPIED_ENTRIES` and each part has the work of several restarts.
const MOST_PARTS: u64 = 16;
const MOST_COPIED_ENTRIES: u64 = 1 << 21;
const RESTARTS_PER_PART: u64 = 16;
/// A solution may come at any moment, so a rival plans for only this share of the portfolio's work so far.
const SPARING_DIVISOR: f64 = 2.0;

pub(super) struct Portfolio {
    instance: Arc<Instance>,
    finders: Vec<SplitFinder>,
    work_done: u64,
    lease: Lease,
}

impl Portfolio {
    pub fn new(instance: &Arc<Instance>, finders: Vec<SplitFinder>) -> Self {
        Self { instance: Arc::clone(instance), finders, work_done: 0, lease: Lease::default() }
    }

    fn play(&mut self, work: u64, findings: &mut Findings, run: &mut Run) {
        let Self { instance, finders, work_done, .. } = self;
        let shortest = shortest_restart(&instance.matrix, run);
        let work = work.max(2 * shortest);
        let all_shares: u64 = finders.iter().map(|finder| finder.share(*work_done)).sum();
        let most_parts = (MOST_COPIED_ENTRIES / instance.matrix.size().max(1)).clamp(1, MOST_PARTS);
        // The complete search and the restarts are each split into that many.
        let most_parts = run.searches_that_fit(&instance.matrix, 2 * most_parts).div_ceil(2);
        let mut parts_with_work: Vec<(&mut dyn Finder, u64)> = Vec::new();
        for finder in finders.iter_mut() {
            let work = work * finder.share(*work_done) / all_shares;
            let parts = run.budget(work / shortest / RESTARTS_PER_PART, 3);
            finder.split_into(parts.min(most_parts) as usize);
            let each = (work / finder.parts.len() as u64).max(1);
            parts_with_work.extend(finder.parts.iter_mut().map(|part| (&mut **part as _, each)));
        }
        let mut results = Round { run, instance, findings }.play(parts_with_work).into_iter();
        for finder in finders.iter_mut() {
            let (mut ends, work_before) = (Vec::new(), *work_done);
            for result in results.by_ref().take(finder.parts.len()) {
                run.absorb(&result.meter);
                *work_done += result.meter.work;
                for (_, options) in &result.found.solutions {
                    findings.offer(instance.complete(options));
                }
                ends.push(result.end);
            }
            // A finder whose result did not count may have found solutions that its bound leaves out.
            if !ends.is_empty() {
                finder.name.inspect(|name| run.note(name));
                findings.raise_bound(finder.record(&ends, *work_done - work_before));
            }
        }
        finders.retain(|finder| !finder.parts.is_empty());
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
        let parts = self.finders.iter().flat_map(|finder| &finder.parts);
        self.lease = run.memory.lease(parts.map(|part| part.bytes()).sum());
        // A round that was cut short may have missed an earlier finder's solution.
        run.limits.check()
    }

    fn work_done(&self) -> u64 {
        self.work_done
    }

    /// The work in all until some finder has searched its whole tree, at the present shares.
    fn paced_work_left(&self) -> f64 {
        let share = |finder: &SplitFinder| finder.share(self.work_done) as f64;
        let all_shares: f64 = self.finders.iter().map(share).sum();
        let left = self.finders.iter().map(|of| of.work_left() * all_shares / share(of));
        left.fold(f64::INFINITY, f64::min)
    }
}
