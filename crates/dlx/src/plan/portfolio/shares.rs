//! A finder of the portfolio, split into parts for the threads, with its claim to the work.

use crate::base::Trend;
use crate::engine::{Finder, Progress};

/// A unit of a depth-first search's work takes about this many times as long as the others'.
const SEARCH_SLOWNESS: u64 = 4;
/// A tree whose end seems this many times the time so far away gets at least this share. Such
/// forecasts are rough, so the others keep some work even when the end seems near.
const SHARES_BY_FORECAST: [(f64, u64); 2] = [(6.0, 96), (60.0, 16)];

pub(crate) struct SplitFinder {
    /// The name for the statistics, unless the engines that it runs give their own.
    pub name: Option<&'static str>,
    pub parts: Vec<Box<dyn Finder>>,
    usual_share: u64,
    /// The work that the finder does in a given time, in proportion to the other finders.
    speed: u64,
    work_done: u64,
    pace: Trend,
}

impl SplitFinder {
    pub fn new(
        name: Option<&'static str>,
        finder: impl Finder + 'static,
        usual_share: u64,
    ) -> Self {
        Self {
            name,
            parts: vec![Box::new(finder)],
            usual_share,
            speed: SEARCH_SLOWNESS,
            work_done: 0,
            pace: Trend::default(),
        }
    }

    pub fn of_searches(
        name: Option<&'static str>,
        finder: impl Finder + 'static,
        share: u64,
    ) -> Self {
        Self { speed: 1, ..Self::new(name, finder, share) }
    }

    /// The finder's work to the end of its tree at its present pace.
    pub fn work_left(&self) -> f64 {
        self.pace.left_at_this_pace()
    }

    /// The finder's share of a round's work. `all_work` is that of the whole portfolio so far.
    pub fn share(&self, all_work: u64) -> u64 {
        let left = self.work_left() * (SEARCH_SLOWNESS / self.speed) as f64;
        let forecast = SHARES_BY_FORECAST.iter().find(|(times, _)| left < times * all_work as f64);
        self.speed * forecast.map_or(self.usual_share, |&(_, share)| self.usual_share.max(share))
    }

    /// Splits its parts, each once at most, until there are `count`.
    pub fn split_into(&mut self, count: usize) {
        let room = count.saturating_sub(self.parts.len());
        let new = Vec::from_iter(self.parts.iter_mut().filter_map(|part| part.split()).take(room));
        self.parts.extend(new);
    }

    /// Takes in how its first parts ended a round, and their work. Returns the least cost of a
    /// solution that it has not reported, which is `i128::MAX` if there is none within the cutoff.
    pub fn record(&mut self, ends: &[Progress], work: u64) -> i128 {
        let is_partition = !self.parts[0].covers_everything();
        let exhausted = ends.iter().filter(|&end| *end == Progress::Exhausted).count();
        if exhausted >= if is_partition { self.parts.len() } else { 1 } {
            return i128::MAX;
        }
        let bound = self.parts[0].lower_bound();
        let mut ends = ends.iter();
        if ends.clone().any(|end| *end == Progress::GaveUp) {
            self.parts.clear();
        }
        self.parts.retain(|_| ends.next() != Some(&Progress::Exhausted));
        self.work_done += work;
        let left: f64 = self.parts.iter().map(|part| part.share_left()).sum();
        self.pace.observe_search(self.work_done, (1.0 - left).max(0.0));
        bound
    }
}
