//! A finder of the portfolio, with its claim to the work.

use crate::base::Trend;
use crate::engine::{Finder, Meter, POLL_WORK, Progress};
use crate::instance::Instance;
use crate::plan::findings::Findings;
use crate::plan::incumbents::Incumbents;

/// A unit of a depth-first search's work takes about this many times as long as the others'.
pub(in crate::plan) const SEARCH_SLOWNESS: u64 = 4;
/// Storing a solution takes about this much work for each of its options.
const WORK_PER_OPTION: u64 = 10;

pub(crate) struct PacedFinder {
    /// The name for the statistics, unless the engines that it runs give their own.
    pub name: Option<&'static str>,
    pub finder: Box<dyn Finder>,
    /// How the finder has ended its last round, which is never with a solution.
    pub end: Progress,
    /// The finder's share of each round's work.
    pub share: u64,
    work_done: u64,
    pace: Trend,
}

impl PacedFinder {
    pub fn new(name: Option<&'static str>, finder: impl Finder + 'static, share: u64) -> Self {
        let (finder, end, pace) = (Box::new(finder), Progress::Paused, Trend::default());
        Self { name, finder, end, share, work_done: 0, pace }
    }

    /// The finder's work to the end of its tree at its present pace.
    pub fn work_left(&self) -> f64 {
        self.pace.left_at_this_pace()
    }

    /// Works for one round. Returns the solutions, the work, and whether this finder alone has settled
    /// the question.
    pub(super) fn play(
        &mut self,
        instance: &Instance,
        findings: &Findings,
        work: u64,
        nodes: u64,
        is_obsolete: impl Fn() -> bool,
    ) -> (Incumbents, Meter, bool) {
        let mut found = Incumbents { solutions: Default::default(), ..findings.best };
        let (mut meter, mut is_decisive) = (Meter::default(), false);
        let may_go_on = |meter: &Meter| meter.work < work && meter.nodes < nodes && !is_obsolete();
        while self.end == Progress::Paused && !is_decisive && may_go_on(&meter) {
            meter.allow(nodes - meter.nodes, (work - meter.work).min(POLL_WORK));
            match self.finder.advance(&mut meter, found.cutoff) {
                Progress::Solution(options) => {
                    meter.work += 1 + WORK_PER_OPTION * options.len() as u64;
                    found.offer(instance.cost_of(&options), options);
                }
                other => self.end = other,
            }
            let bound = findings.lower_bound().max(self.lower_bound());
            is_decisive = found.cutoff < bound || self.end == Progress::Exhausted;
        }
        self.work_done += meter.work;
        self.pace.observe_search(self.work_done, (1.0 - self.finder.share_left()).max(0.0));
        (found, meter, is_decisive)
    }

    /// The least cost of a solution that the finder has not reported, which is `i128::MAX` if there is
    /// none within the cutoff.
    pub fn lower_bound(&self) -> i128 {
        if self.end == Progress::Exhausted { i128::MAX } else { self.finder.lower_bound() }
    }
}
