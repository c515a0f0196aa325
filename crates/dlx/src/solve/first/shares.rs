//! A method of the portfolio, split into parts for the threads, with its claim to the work.

use crate::base::Pace;
use crate::engine::{Method, Progress};
use crate::matrix::{Bounds, Matrix};

/// The usual shares of a round's time. Learning wins most of what a quick search has left open.
pub(super) const LEARNING_SHARE: u64 = 32;
/// Without costs, the relaxation either refutes a problem soon or is of little use.
pub(super) const RELAXATION_SHARE: u64 = 5;
/// With costs, bounds matter more than anything that conflicts teach.
pub(crate) const BOUNDING_SHARE: u64 = 64;
/// Each of the two searches has this share where a solution has up to `SHALLOW` options.
const SEARCH_SHARE: f64 = 24.0;
const SHALLOW: f64 = 32.0;
/// A unit of a depth-first search's work takes about this many times as long as the others'.
const SEARCH_SLOWNESS: u64 = 4;
/// A search's unit of work takes this many times longer again where every primary item has bounds.
const BOUNDED_SLOWNESS: f64 = 2.0;

/// The usual share of each of the two searches. The more options that a solution has, the less
/// likely a search is ever to undo an early mistake, and the more of its conflicts recur.
pub(super) fn search_share(matrix: &Matrix) -> u64 {
    let needs = matrix.items().map(|item| u64::from(matrix.bounds(item).least)).sum::<u64>();
    let entries = matrix.options().flat_map(|option| matrix.entries(option));
    let needed = entries.filter(|entry| matrix.bounds(entry.item).least > 0).count();
    let depth = needs as f64 * matrix.option_count() as f64 / needed.max(1) as f64;
    let count = |is_such: fn(Bounds) -> bool| {
        matrix.items().filter(|&item| is_such(matrix.bounds(item))).count()
    };
    let bounded = count(|bounds| bounds.most > 1) as f64
        / count(|bounds| bounds != Bounds::AT_MOST_ONCE).max(1) as f64;
    let share = SEARCH_SHARE * (SHALLOW / depth.max(1.0)).min(1.0);
    (share / (1.0 + BOUNDED_SLOWNESS * bounded)).max(1.0) as u64
}

/// A tree whose end seems this many times the time so far away gets at least this share. Such
/// forecasts are rough, so the others keep some work even when the end seems near.
const SHARES_BY_FORECAST: [(f64, u64); 2] = [(6.0, 96), (60.0, 16)];

pub(super) struct SplitMethod {
    /// The name for the statistics, unless the engines that it runs give their own.
    pub name: Option<&'static str>,
    pub parts: Vec<Box<dyn Method>>,
    usual_share: u64,
    /// The work that it does in a given time, in proportion to the other methods.
    speed: u64,
    work_done: u64,
    pace: Pace,
}

impl SplitMethod {
    pub fn new(
        name: Option<&'static str>,
        method: impl Method + 'static,
        usual_share: u64,
    ) -> Self {
        Self {
            name,
            parts: vec![Box::new(method)],
            usual_share,
            speed: SEARCH_SLOWNESS,
            work_done: 0,
            pace: Pace::default(),
        }
    }

    pub fn of_searches(
        name: Option<&'static str>,
        method: impl Method + 'static,
        share: u64,
    ) -> Self {
        Self { speed: 1, ..Self::new(name, method, share) }
    }

    /// Its work to the end of its tree at its present pace.
    pub fn work_left(&self) -> f64 {
        self.pace.end().map_or(f64::INFINITY, |end| end - self.work_done as f64)
    }

    /// Its share of a round's work. `all_work` is that of the whole portfolio so far.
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
        self.pace.observe(self.work_done as f64, (1.0 - left).max(0.0));
        bound
    }
}
