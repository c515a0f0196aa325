//! Counts by search: quickly at first, and then in the units that symmetry and pruning leave.

use std::cell::Cell;

use super::by_portfolio::FEW_SOLUTIONS;
use super::tally::Tally;
use crate::base::{Pace, Report, StopReason};
use crate::engine::{Engine, Forecast, Run};
use crate::jobs::{estimate_work, prune};
use crate::matrix::{Unit, WeightedMatrix};
use crate::solve::scheduler::{Contender, Turn};
use crate::solve::symmetry::{Orbits, Permutation};

/// A search this short, or one a few times the matrix, is over before another method is set up.
const QUICK_WORK: u64 = 200_000;
const QUICK_PASSES: u64 = 60;
/// Estimates tend to be low, and a matrix without symmetry soon shows it. So symmetries are sought
/// as for a search that is this many times as long.
const SYMMETRY_FACTOR: u64 = 3;
/// Probing counts nothing, so it gets a small share of the search, and a ceiling.
const PROBING_DIVISOR: u64 = 100;
const MOST_PROBING: u64 = 4_000_000;
/// A sweep that is heading for less work than this would lose too much of its time to the probes.
pub(super) const SHORTER_THAN_PROBING: u64 = 10 * MOST_PROBING;
/// A rival's budget must stay below `u64::MAX`, which says that it is alone.
const MOST_SEARCH_WORK: u64 = 1 << 60;
/// Where nothing shows the end of the search, it is taken to be this many times the work so far away.
const UNKNOWN_FACTOR: f64 = 24.0;
/// While symmetries are being sought, a rival plans for this share of the search's likely work.
const SPARING_DIVISOR: f64 = 4.0;
/// Once this share of the tree is done, the pace of the search is believed over its estimate.
const TELLING_SHARE: f64 = 0.02;

pub(super) fn quick_work(weighted: &WeightedMatrix) -> u64 {
    QUICK_WORK + QUICK_PASSES * weighted.matrix.size()
}

/// The estimated work of searching, in a time that is small beside one of `shards` equal parts.
pub(super) fn search_work(
    weighted: &WeightedMatrix,
    shards: u32,
    run: &Run,
) -> Result<u64, StopReason> {
    run.limits.report(Report::Start);
    let least_work = if run.tuning.eager { 1 } else { 2 * QUICK_WORK };
    let budget = |estimate: u64| {
        (estimate / PROBING_DIVISOR / u64::from(shards)).clamp(least_work, MOST_PROBING)
    };
    Ok(estimate_work(weighted.matrix.clone(), run, budget)?.clamp(least_work, MOST_SEARCH_WORK))
}

pub(super) struct BySearch<'a> {
    pub tally: Tally<'a>,
    /// The symmetries that are known in advance, if any symmetry may be used.
    declared: Option<&'a [Permutation]>,
    stage: Stage<'a>,
    /// The estimate of the whole search, and the work that is not part of the tally's.
    estimate: f64,
    work_before: u64,
    pace: Pace,
    /// Whether it has met so many solutions that the portfolio cannot count them.
    has_many: &'a Cell<bool>,
}

enum Stage<'a> {
    Unprobed,
    /// A few probes have shown a long search, and more wait while a sweep may be about to finish.
    RoughlyProbed,
    Splitting(Orbits<'a>),
    /// Pruning cannot pause, so it waits until the search is the favourite.
    Unpruned(Vec<Unit>),
    Pruned,
}

impl<'a> BySearch<'a> {
    /// Goes on from a tally of the whole matrix.
    pub fn new(
        tally: Tally<'a>,
        declared: Option<&'a [Permutation]>,
        has_many: &'a Cell<bool>,
        run: &Run,
    ) -> Self {
        let stage = if run.engine == Engine::Auto { Stage::Unprobed } else { Stage::Pruned };
        let estimate = UNKNOWN_FACTOR * quick_work(tally.weighted) as f64;
        Self { tally, declared, stage, estimate, work_before: 0, pace: Pace::default(), has_many }
    }

    /// Starts again with other units, unless they are the same or the search is far advanced.
    fn restart(&mut self, units: Vec<Unit>, before: &[Unit], run: &Run) {
        if units != before && (run.tuning.eager || self.tally.share_left() > 0.5) {
            self.work_before += self.tally.work_done();
            self.tally.restart(units);
            self.pace = Pace::default();
        }
        run.limits.report(Report::Start);
    }

    /// Takes the next step before the search, if one is due in this turn.
    fn prepare(&mut self, turn: Turn, run: &mut Run) -> Result<(), StopReason> {
        let weighted = self.tally.weighted;
        self.stage = match std::mem::replace(&mut self.stage, Stage::Pruned) {
            // The probes for one of very many shards are the fewest.
            Stage::Unprobed => match search_work(weighted, u32::MAX, run)? {
                work if work > SHORTER_THAN_PROBING => Stage::RoughlyProbed,
                work => self.stage_after_probing(work, run),
            },
            Stage::RoughlyProbed if turn.is_favourite || turn.until >= MOST_PROBING => {
                self.stage_after_probing(search_work(weighted, 1, run)?, run)
            }
            Stage::Splitting(orbits) => self.split(orbits, turn.until, run)?,
            Stage::Unpruned(units) if turn.is_favourite => {
                let pruned = prune(&weighted.matrix, units.clone(), self.estimate as u64, run)?;
                self.restart(pruned, &units, run);
                Stage::Pruned
            }
            stage => stage,
        };
        Ok(())
    }

    /// Takes `work` as the estimate of the search.
    fn stage_after_probing(&mut self, work: u64, run: &Run) -> Stage<'a> {
        self.estimate = work as f64;
        let Some(declared) = self.declared else { return Stage::Unpruned(vec![Unit::whole()]) };
        Stage::Splitting(Orbits::new(self.tally.weighted, declared, SYMMETRY_FACTOR * work, run))
    }

    /// Goes on splitting by symmetry, and gives the tally the units once they are all known.
    fn split(
        &mut self,
        mut orbits: Orbits<'a>,
        until: u64,
        run: &mut Run,
    ) -> Result<Stage<'a>, StopReason> {
        let is_finished = orbits.advance(until, run)?;
        self.estimate = self.estimate.min(orbits.search_work / SYMMETRY_FACTOR as f64);
        if !is_finished {
            return Ok(Stage::Splitting(orbits));
        }
        self.work_before += orbits.work_done;
        let units = orbits.into_units(run)?;
        self.restart(units.clone(), &[Unit::whole()], run);
        Ok(Stage::Unpruned(units))
    }
}

impl Contender for BySearch<'_> {
    fn forecast(&self) -> Forecast {
        let done = self.tally.work_done() as f64;
        let paced = self.pace.end().map_or(f64::INFINITY, |end| end - done);
        // The nearer the search comes to its estimate with no end in sight, the less that means.
        let (as_estimated, nearness) = (self.estimate - done, (done / self.estimate).min(1.0));
        let doubted = as_estimated.max(UNKNOWN_FACTOR * done * nearness);
        let searching = match 1.0 - self.tally.share_left() {
            share if share > TELLING_SHARE => paced.min(doubted),
            _ => paced.min(doubted).max(as_estimated),
        };
        let quick = UNKNOWN_FACTOR * quick_work(self.tally.weighted) as f64;
        let (to_beat, likely) = match &self.stage {
            Stage::Unprobed => (self.estimate, self.estimate),
            Stage::RoughlyProbed => (quick, quick.max(SHORTER_THAN_PROBING as f64)),
            // The next symmetry may divide the search by any factor, so rivals are set up sparingly.
            Stage::Splitting(orbits) => {
                let likely = self.estimate.min(UNKNOWN_FACTOR * orbits.work_done as f64);
                (quick.max(likely / SPARING_DIVISOR), likely)
            }
            _ => (searching, searching),
        };
        Forecast { least: 0.0, likely, to_beat: to_beat.min(MOST_SEARCH_WORK as f64) }
    }

    fn advance(&mut self, turn: Turn, run: &mut Run) -> Result<bool, StopReason> {
        let done = self.work_before + self.tally.work_done();
        // Each earlier stage changes the forecast, so the scheduler must hear of it before any search.
        let has_units = matches!(self.stage, Stage::Unpruned(_) | Stage::Pruned);
        self.prepare(turn, run)?;
        let is_finished = has_units && self.tally.advance(turn.until.saturating_sub(done), run)?;
        self.pace.observe(self.tally.work_done() as f64, 1.0 - self.tally.share_left());
        let met = self.tally.so_far.total().to_u64().unwrap_or(u64::MAX);
        self.has_many.set(self.has_many.get() || met >= FEW_SOLUTIONS as u64);
        Ok(is_finished)
    }
}
