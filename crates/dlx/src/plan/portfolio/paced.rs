//! A finder of the portfolio, with its claim to the work.

use crate::base::Trend;
use crate::engine::{Finder, Meter, POLL_WORK, Progress};
use crate::instance::Instance;
use crate::plan::findings::Findings;
use crate::plan::incumbents::Incumbents;

/// A unit of a depth-first search's work takes about this many times as long as the others'.
pub(in crate::plan) const SEARCH_SLOWNESS: u64 = 4;
/// A finder whose end seems within this many times its work so far has its share multiplied by `HASTE`.
const NEAR_END: f64 = 12.0;
const HASTE: u64 = 8;
/// Storing a solution takes about this much work for each of its options.
const WORK_PER_OPTION: u64 = 10;

pub(crate) struct PacedFinder {
    /// The name for the statistics, unless the engines that it runs give their own.
    pub name: Option<&'static str>,
    pub finder: Box<dyn Finder>,
    /// How the finder has ended its last round, which is never with a solution.
    pub end: Progress,
    /// The finder's share of the next round's work.
    pub share: u64,
    usual_share: u64,
    work_done: u64,
    pub pace: Trend,
}

impl PacedFinder {
    pub fn new(name: Option<&'static str>, finder: impl Finder + 'static, share: u64) -> Self {
        let (finder, end, pace) = (Box::new(finder), Progress::Paused, Trend::default());
        Self { name, finder, end, share, usual_share: share, work_done: 0, pace }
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
        let is_near_end = self.pace.left_at_this_pace() < NEAR_END * self.work_done as f64;
        self.share = self.usual_share * if is_near_end { HASTE } else { 1 };
        (found, meter, is_decisive)
    }

    /// The least cost of a solution that the finder has not reported, which is `i128::MAX` if there is
    /// none within the cutoff.
    pub fn lower_bound(&self) -> i128 {
        if self.end == Progress::Exhausted { i128::MAX } else { self.finder.lower_bound() }
    }
}
