//! The work that a sweep has left. A tree's plan knows the share of each stage. A path's tables are
//! often sparse, so there the later stages are taken to be like the latest.

use std::ops::Range;

use crate::engine::Forecast;
use crate::engine::sweep::plan::Plan;

/// The least work that it takes to make a state and to sweep it.
pub(super) const STATE_WORK: u64 = 16;
/// The later stages may take this many times less than those so far suggest.
const TOLERANCE: f64 = 4.0;
/// A table is taken to grow by this factor at most, unless two stages do more, and to level off at
/// this many paths to a state.
const MOST_GROWTH: f64 = 8.0;
const LEVELLING_PATHS: f64 = 64.0;
/// Each split of a table means work done twice, so it doubles the forecast, this many times at most.
const MOST_PENALTIES: i32 = 6;
/// A table of more states outgrows the caches, and its work then takes this many times as long.
const CACHED_STATES: usize = 1 << 18;
const UNCACHED_FACTOR: f64 = 2.0;

#[derive(Default)]
pub(super) struct History {
    /// The next stage, and the work of each one in the latest block.
    stage: usize,
    stage_work: f64,
    /// The factor by which each stage of the latest block has grown the table.
    stage_growth: f64,
    /// The size of the latest table, and each stage whose table was the largest so far, with its size.
    states: usize,
    peaks: Vec<(usize, usize)>,
    pub splits: i32,
}

impl History {
    /// The stages have taken a table of `before` states to one of `states`.
    pub fn record(&mut self, stages: Range<usize>, work: u64, (before, states): (usize, usize)) {
        let (length, ratio) = (stages.len() as f64, states as f64 / before.max(1) as f64);
        (self.stage, self.states) = (stages.end, states);
        self.stage_growth = 1.0 + (ratio - 1.0) / length;
        self.stage_work = work as f64 / length;
        if self.peaks.last().is_none_or(|&(_, peak)| states > peak) {
            self.peaks.push((stages.end, states));
        }
    }

    /// `share` of the plan's guessed work has taken `work`. The states of the latest table have
    /// `mean_value` paths each.
    pub fn forecast(&self, plan: &Plan, (work, share): (f64, f64), mean_value: f64) -> Forecast {
        let (least, likely) = match (plan.outline.tree_work, plan.stages.get(self.stage)) {
            (Some(guess), _) if share <= 0.0 => (0.0, guess as f64),
            (Some(_), _) => ((work / (TOLERANCE * share) - work).max(0.0), work / share - work),
            (None, next) => {
                let stages = plan.stages.len().saturating_sub(self.stage) as f64;
                // A table has less room to grow as the items run out.
                let (growth, left) = (self.growth(mean_value), stages / plan.stages.len() as f64);
                let states = self.states as f64 * stages * growth.min(1.0 + growth * left * left);
                let states = states.min(next.map_or(0.0, |stage| stage.states_ahead));
                let level = self.stage_work * stages;
                (level / TOLERANCE, (level / 2.0).max(states * STATE_WORK as f64))
            }
        };
        let likely = likely * f64::from(1 << self.splits.min(MOST_PENALTIES));
        let slowness = if self.states > CACHED_STATES { UNCACHED_FACTOR } else { 1.0 };
        Forecast { least: least * slowness, likely: likely * slowness, to_beat: f64::INFINITY }
    }

    /// The factor by which the table has yet to grow. Once many paths share a state, it levels off,
    /// and shrinks towards the end. Nor will it grow by more than in the later half of its stages.
    fn growth(&self, mean_value: f64) -> f64 {
        let peak_by = |stage| {
            let count = self.peaks.partition_point(|&(at, _)| at <= stage);
            self.peaks[..count].last().map_or(1.0, |&(_, states)| states.max(1) as f64)
        };
        let lately = peak_by(usize::MAX) / peak_by(self.stage / 2);
        (LEVELLING_PATHS / mean_value)
            .min(lately)
            .clamp(0.5, MOST_GROWTH.max(self.stage_growth * self.stage_growth))
    }
}
