//! The search engines, behind one interface: a depth-first walk that can pause and be split.

mod bitset;
mod cost_bound;
mod finder;
mod forecast;
pub(crate) mod gap_search;
mod impact;
pub(crate) mod learn;
pub(crate) mod linear;
mod links;
pub(crate) mod matching;
mod memory;
mod run;
pub(crate) mod sweep;

use std::fmt;
use std::str::FromStr;

use crate::base::ParseError;
use crate::instance::{Matrix, Unit};
use bitset::Bitset;
pub(crate) use bitset::{fits as fits_bitset, suits as suits_bitset};
pub(crate) use cost_bound::CostBound;
pub(crate) use finder::{Finder, MOST_SEARCHES, NO_CUTOFF, Progress};
pub(crate) use forecast::Forecast;
pub(crate) use impact::Impact;
use links::LinksWalk;
pub use links::TraceStep;
pub(crate) use links::trace;
pub(crate) use memory::Lease;
pub(crate) use run::{CountMethod, POLL_WORK, Run};

/// Which method a search uses. All give the same solutions and counts.
///
/// It prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses and combines the others, with preprocessing, symmetry, matching and linear bounds.
    #[default]
    Auto,
    /// Dancing Links alone. Takes every problem, in memory linear in its size.
    Links,
    /// Bit sets alone. Fastest on small or dense problems; takes 65,535 options at most.
    Bitset,
    /// Dynamic programming along a narrow path or tree alone. Counts, samples and finds one optimum,
    /// but does not list.
    Sweep,
    /// Conflict learning alone. Finds solutions, the cheapest too, but does not count or list.
    Learn,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Bitset => "bitset",
            Self::Sweep => "sweep",
            Self::Learn => "learn",
        })
    }
}

impl FromStr for Engine {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let engines = [Self::Auto, Self::Links, Self::Bitset, Self::Sweep, Self::Learn];
        let named = engines.into_iter().find(|engine| engine.to_string() == text);
        named.ok_or(ParseError("auto, links, bitset, sweep or learn"))
    }
}

/// The optimisations in force. Tests switch each off, and expect the same results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 has vectors"))]
    pub vectors: bool,
    pub compaction: bool,
    pub hand_off: bool,
    /// Whether to branch by [`Impact`], and not by fewest options alone.
    pub impact_branching: bool,
    pub symmetry: bool,
    /// Whether a sweep may follow a tree, and not only a path.
    pub trees: bool,
    /// The most memory for which the bitset engine is used unasked.
    pub bitset_bytes: u64,
    /// Ignores cost models and small budgets, so that small tests reach what large problems do.
    pub eager: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            vectors: true,
            compaction: true,
            hand_off: true,
            impact_branching: true,
            symmetry: true,
            trees: true,
            bitset_bytes: 128 << 20,
            eager: false,
        }
    }
}

/// What a walk has done, and where it must pause.
///
/// Work is a deterministic estimate of time, scaled to about a nanosecond a unit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    pub nodes: u64,
    pub work: u64,
    pub solutions: u64,
    pub pause_at_nodes: u64,
    pub pause_at_work: u64,
    pub pause_at_solution: bool,
    /// The most that a solution may cost, for a walk with a [`CostBound`]. It may only fall.
    pub cost_limit: u128,
    pub used_links: bool,
    pub used_bitset: bool,
}

impl Meter {
    pub fn allow(&mut self, nodes: u64, work: u64) {
        self.pause_at_nodes = self.nodes.saturating_add(nodes);
        self.pause_at_work = self.work.saturating_add(work);
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.nodes >= self.pause_at_nodes || self.work >= self.pause_at_work
    }
}

/// Why [`Walk::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Solution,
    Paused,
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Shallowest,
    Deepest,
}

/// The branches of a level.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branches {
    pub count: u32,
    /// Whether the options could be taken together. Each branch then leaves out those before it,
    /// so the first ones are by far the largest.
    pub are_nested: bool,
}

impl Branches {
    /// Roughly what share of the level's subtree lies in its last `count` branches.
    pub fn share_of_last(self, count: u32) -> f64 {
        let share = f64::from(count) / f64::from(self.count);
        if self.are_nested { (share * share) * (share * share) } else { share }
    }
}

/// A level that has just been opened.
pub(crate) struct Fork {
    pub live_options: usize,
    pub branches: Branches,
    /// The options that the level branches on, in order.
    pub options: Vec<u32>,
}

/// The share of a tree in the untried branches of `levels`, which go from the root down, each with
/// its number of untried branches; and the share of the branch below the last.
fn share_left(levels: impl Iterator<Item = (Branches, u32)>) -> (f64, f64) {
    levels.fold((0.0, 1.0), |(left, width), (branches, untried)| {
        let later = branches.share_of_last(untried);
        (left + width * later, width * (branches.share_of_last(untried + 1) - later))
    })
}

/// A depth-first walk over the solutions of a matrix in normal form.
///
/// After any `advance`, all that is left to do lies in the untried branches of its levels.
pub(crate) trait Walk: Send + Sync {
    /// Walks on, and counts solutions in `meter`. The first call always settles the root.
    fn advance(&mut self, meter: &mut Meter) -> Event;

    /// The options of the solution that `advance` has just reported; or of the node that
    /// it settled last, if it paused right after that without hand-off.
    fn path(&self) -> &[u32];

    /// Gives away the untried branches of the level nearest to `end` that has any.
    fn split(&mut self, end: End) -> Option<Unit>;

    /// Roughly what share of the tree is left.
    fn share_left(&self) -> f64;

    /// After a pause, without hand-off: the deepest level, if none of its branches has been tried.
    fn fork(&self) -> Option<Fork>;

    /// After a pause, without hand-off: drops the untried branches of the deepest level.
    fn drop_deepest(&mut self);

    /// After a pause: drops all the branches of the deepest level but the one that `pick` names.
    fn keep_one_branch(&mut self, pick: &mut dyn FnMut(Branches) -> u32);

    /// The impact that the walk has measured for each item.
    fn impacts(&self) -> &[Impact];

    /// Gives the first items impacts that other walks have measured.
    fn set_impacts(&mut self, impacts: &mut dyn Iterator<Item = Impact>);

    /// Starts again at `unit`, which the matrix must [allow](Matrix::allows), and keeps the impacts. That
    /// is far cheaper than a new walk. Paths then begin with the unit's required options.
    fn confine(&mut self, unit: &Unit);
}

/// Whether [`start`] gives all of `matrix` to the bitset engine.
fn starts_on_bitset(matrix: &Matrix, engine: Engine, tuning: Tuning) -> bool {
    match engine {
        Engine::Bitset => true,
        Engine::Links => false,
        _ => {
            tuning.hand_off
                && !tuning.eager
                && suits_bitset(matrix, tuning)
                && !links::blocks::beat_bit_sets(matrix)
        }
    }
}

pub(crate) fn start(
    matrix: Matrix,
    cost_bound: Option<CostBound>,
    engine: Engine,
    tuning: Tuning,
) -> Box<dyn Walk> {
    if starts_on_bitset(&matrix, engine, tuning) {
        return Box::new(Bitset::new(matrix, cost_bound, tuning));
    }
    let hand_off = tuning.hand_off && engine != Engine::Links;
    Box::new(LinksWalk::new(&matrix, cost_bound, Tuning { hand_off, ..tuning }))
}
