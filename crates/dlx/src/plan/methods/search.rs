//! Counts by search, in the units that symmetry leaves.

use super::Started;
use crate::base::{Count, Report, StopReason, Trend};
use crate::engine::{Forecast, Run};
use crate::instance::{Matrix, Portion};
use crate::jobs::{Job, Tally, estimate_work};
use crate::plan::findings::{Findings, Goal};
use crate::plan::scheduler::{Method, Outcome, Turn};
use crate::plan::solver::{Request, quick_work};
use crate::symmetry::Orbits;

/// Estimates tend to be low, and a matrix without symmetry soon shows it. So symmetries are sought
/// as for a search that is this many times as long.
const SYMMETRY_FACTOR: u64 = 3;
/// Probing counts nothing, so it gets a small share of the search, between a floor and a ceiling.
const PROBING_DIVISOR: u64 = 100;
const LEAST_PROBING: u64 = 400_000;
const MOST_PROBING: u64 = 4_000_000;
/// A rival's budget must stay below `u64::MAX`, which says that it is alone.
pub(in crate::plan) const MOST_SEARCH_WORK: u64 = 1 << 60;
/// Where nothing shows the end of the search, it is taken to be this many times the work so far away.
const UNKNOWN_FACTOR: f64 = 24.0;
/// While symmetries are being sought, a rival plans for this share of the search's likely work.
const SPARING_DIVISOR: f64 = 4.0;
/// Once this share of the tree is done, the pace of the search is believed over its estimate.
const TELLING_SHARE: f64 = 0.02;

/// The estimated work of a search. The probes take a small share of one of its equal `shards`.
pub(in crate::plan) fn search_work(
    matrix: &Matrix,
    shards: u32,
    run: &Run,
) -> Result<u64, StopReason> {
    run.limits.report(Report::Start);
    let (least, divisor) = (run.budget(LEAST_PROBING, 1), PROBING_DIVISOR * u64::from(shards));
    let budget = |estimate: u64| (estimate / divisor).clamp(least, MOST_PROBING);
    Ok(estimate_work(matrix.clone(), run, budget)?.clamp(least, MOST_SEARCH_WORK))
}

pub(in crate::plan) struct BySearch {
    job: Job,
    tally: Tally,
    uses_symmetry: bool,
    step: Step,
    /// The estimate of the whole search, and the work that is not part of the job's.
    estimate: f64,
    work_before: u64,
    pace: Trend,
}

/// How far the preparation of the search has come.
enum Step {
    Unprobed,
    Splitting(Orbits),
    Ready,
}

impl BySearch {
    pub fn start(request: &Request, _: &mut Findings, run: &mut Run) -> Started {
        let has_rivals = run.has_shortcuts() && request.instance.side.is_empty();
        let step = if has_rivals { Step::Unprobed } else { Step::Ready };
        Some(Box::new(Self::new(request, step)))
    }

    /// A first try, which searches at once. A count without shortcuts has nothing else to try.
    pub fn start_quickly(request: &Request, _: &mut Findings, run: &mut Run) -> Started {
        run.has_shortcuts().then(|| Box::new(Self::new(request, Step::Ready)) as _)
    }

    fn new(Request { goal, instance, with_gaps, .. }: &Request, step: Step) -> Self {
        let watched = if *goal == Goal::Frequencies { instance.matrix.option_count() } else { 0 };
        Self {
            job: Job::whole(with_gaps),
            tally: Tally::new(watched),
            uses_symmetry: *goal == Goal::Count,
            step,
            estimate: UNKNOWN_FACTOR * quick_work(instance) as f64,
            work_before: 0,
            pace: Trend::default(),
        }
    }

    /// Takes the next step before the search, if one is left.
    fn prepare(&mut self, turn: Turn, run: &mut Run) -> Outcome {
        self.step = match std::mem::replace(&mut self.step, Step::Ready) {
            Step::Unprobed => self.probe(run)?,
            Step::Splitting(orbits) => self.split(orbits, turn.until, run)?,
            Step::Ready => Step::Ready,
        };
        Ok(())
    }

    /// Estimates the search, which also decides how much work the symmetries are worth.
    fn probe(&mut self, run: &Run) -> Result<Step, StopReason> {
        let work = search_work(self.job.matrix(), 1, run)?;
        self.estimate = work as f64;
        Ok(match self.uses_symmetry {
            true => Step::Splitting(Orbits::new(&self.job.instance, SYMMETRY_FACTOR * work, run)),
            false => Step::Ready,
        })
    }

    /// Goes on splitting by symmetry, and makes a job of the units once they are all known.
    fn split(&mut self, mut orbits: Orbits, until: u64, run: &mut Run) -> Result<Step, StopReason> {
        let is_finished = orbits.advance(until, run)?;
        self.estimate = self.estimate.min(orbits.search_work / SYMMETRY_FACTOR as f64);
        if !is_finished {
            return Ok(Step::Splitting(orbits));
        }
        self.work_before += orbits.work_done;
        let portions = Portion::by_depth(orbits.into_units(run)?);
        self.job = Job::new(&self.job.instance, portions);
        Ok(Step::Ready)
    }
}

impl Method for BySearch {
    fn forecast(&self, _: &Findings) -> Forecast {
        let done = self.job.work_done() as f64;
        let paced = self.pace.left_at_this_pace();
        // The nearer the search comes to its estimate with no end in sight, the less that means.
        let (as_estimated, nearness) = (self.estimate - done, (done / self.estimate).min(1.0));
        let doubted = as_estimated.max(UNKNOWN_FACTOR * done * nearness);
        let searching = match 1.0 - self.job.share_left() {
            share if share > TELLING_SHARE => paced.min(doubted),
            _ => paced.min(doubted).max(as_estimated),
        };
        let quick = UNKNOWN_FACTOR * quick_work(&self.job.instance) as f64;
        let (to_beat, likely) = match &self.step {
            Step::Unprobed => (self.estimate, self.estimate),
            // The next symmetry may divide the search by any factor, so rivals are set up sparingly.
            Step::Splitting(orbits) => {
                let likely = self.estimate.min(UNKNOWN_FACTOR * orbits.work_done as f64);
                (quick.max(likely / SPARING_DIVISOR), likely)
            }
            Step::Ready => (searching, searching),
        };
        Forecast { least: 0.0, likely, to_beat: to_beat.min(MOST_SEARCH_WORK as f64) }
    }

    fn advance(&mut self, turn: Turn, findings: &mut Findings, run: &mut Run) -> Outcome {
        // Each earlier step changes the forecast, so the scheduler must hear of it before any search.
        let has_units = matches!(self.step, Step::Ready);
        self.prepare(turn, run)?;
        let work = turn.until.saturating_sub(self.work_done());
        let outcome =
            if has_units { self.tally.advance(&mut self.job, work, run) } else { Ok(false) };
        let (job, Tally { so_far, uses }) = (&self.job, &self.tally);
        self.pace.observe_search(job.work_done(), 1.0 - job.share_left());
        if outcome == Ok(true) {
            findings.frequencies = uses.iter().copied().map(Count::from).collect();
            findings.settle_count(so_far.clone());
        } else if so_far.total() > findings.count.total() {
            findings.count = so_far.clone();
        }
        outcome.map(drop)
    }

    fn work_done(&self) -> u64 {
        self.work_before + self.job.work_done()
    }
}
