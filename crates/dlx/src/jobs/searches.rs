//! Depth-first search as two finders of the portfolio. Neither looks at costs, so both give up once
//! there is a cutoff.
//!
//! The time to a first solution has a heavy tail, so a complete search runs beside short restarts on
//! shuffled copies of the matrix.

use std::sync::Arc;

use super::task::Task;
use crate::base::Random;
use crate::engine::{Event, Finder, MOST_SEARCHES, Meter, NO_CUTOFF, Progress, Run};
use crate::instance::{Matrix, Unit};

/// Passes over the matrix that it takes to copy it and start an engine on the copy.
const SET_UP_PASSES: u64 = 30;

/// The work of the shortest restart, which is enough to repay its start.
pub(crate) fn shortest_restart(matrix: &Matrix, run: &Run) -> u64 {
    run.budget(300_000 + 2 * SET_UP_PASSES * matrix.size(), 20)
}

pub(crate) struct DepthFirst {
    matrix: Arc<Matrix>,
    run: Run,
    /// What shuffles the matrix for each restart. The complete search has none.
    random: Option<Random>,
    started: u64,
    /// The search under way, and the work that it has left.
    current: Option<(Task, u64)>,
}

impl DepthFirst {
    /// One search of the whole tree.
    pub fn complete(matrix: &Arc<Matrix>, run: &Run) -> Self {
        let (matrix, run) = (Arc::clone(matrix), run.sharing_memory(MOST_SEARCHES));
        Self { matrix, run, random: None, started: 0, current: None }
    }

    /// One search after another, each on a shuffled copy, with lengths that follow Luby's sequence.
    pub fn restarting(matrix: &Arc<Matrix>, run: &Run) -> Self {
        Self { random: Some(Random::new(0)), ..Self::complete(matrix, run) }
    }

    /// The next search and its work; `None` if the matrix plainly has no solution.
    fn start(&mut self) -> Option<(Task, u64)> {
        let Self { matrix, run, random, started, .. } = self;
        let Some(random) = random else {
            return Some((Task::start(matrix, Unit::whole(), run)?, u64::MAX));
        };
        *started += 1;
        let task = Task::on(matrix.shuffled(random), Unit::whole(), run);
        Some((task, luby(*started) * shortest_restart(matrix, run)))
    }
}

impl Finder for DepthFirst {
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        if cutoff != NO_CUTOFF {
            return Progress::GaveUp;
        }
        if self.current.is_none() {
            meter.work += SET_UP_PASSES * self.matrix.size();
            self.current = self.start();
        }
        let Some((task, work_left)) = &mut self.current else { return Progress::Exhausted };
        let work_before = meter.work;
        meter.pause_at_solution = true;
        let progress = match task.walk.advance(meter) {
            Event::Solution => Progress::Solution(task.solution().collect()),
            Event::Paused => Progress::Paused,
            Event::Done => Progress::Exhausted,
        };
        *work_left = work_left.saturating_sub(meter.work - work_before);
        self.current.take_if(|(_, work_left)| *work_left == 0);
        progress
    }

    fn share_left(&self) -> f64 {
        // What one restart has done brings the end of the next no nearer.
        let complete = self.current.as_ref().filter(|_| self.random.is_none());
        complete.map_or(1.0, |(task, _)| task.walk.share_left())
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, … of Luby, Sinclair and Zuckerman, from `round` 1. Restarts of these
/// lengths lose least when nothing is known of a search's running time.
fn luby(round: u64) -> u64 {
    let half = 1 << round.ilog2();
    if round == 2 * half - 1 { half } else { luby(round - half + 1) }
}
