//! Depth-first search as two finders of the portfolio. Neither looks at costs, so both give up once
//! there is a cutoff.
//!
//! The time to a first solution has a heavy tail, so a complete search runs beside short restarts on
//! shuffled copies of the matrix.

use std::sync::Arc;

use super::pool::Work;
use super::task::Task;
use crate::base::{Random, luby};
use crate::engine::{Event, Finder, MOST_SEARCHES, Meter, NO_CUTOFF, Progress, Run};
use crate::instance::{Matrix, Portion, Unit};

/// Passes over the matrix that it takes to copy it and start an engine on the copy.
const SET_UP_PASSES: u64 = 30;

/// The work of the shortest restart, which is enough to repay its start.
pub(crate) fn shortest_restart(matrix: &Matrix, run: &Run) -> u64 {
    run.budget(300_000 + 2 * SET_UP_PASSES * matrix.size(), 20)
}

fn advance_task(task: &mut Task, meter: &mut Meter) -> Progress {
    meter.pause_at_solution = true;
    match task.walk.advance(meter) {
        Event::Solution => Progress::Solution(task.solution().collect()),
        Event::Paused => Progress::Paused,
        Event::Done => Progress::Exhausted,
    }
}

/// One part of the complete search. Only all the parts together prove that there is no solution.
pub(crate) struct Subtree {
    matrix: Arc<Matrix>,
    run: Run,
    state: Work,
    /// A task that has tried no branch would give itself away whole.
    has_branched: bool,
}

impl Subtree {
    pub fn whole(matrix: &Arc<Matrix>, run: &Run) -> Self {
        let state = Work::Unstarted(Portion { unit: Unit::whole(), share: 1.0 });
        Self {
            matrix: Arc::clone(matrix),
            run: run.sharing_memory(MOST_SEARCHES),
            state,
            has_branched: false,
        }
    }
}

impl Finder for Subtree {
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        match &mut self.state {
            _ if cutoff != NO_CUTOFF => Progress::GaveUp,
            Work::Paused(task) => {
                let nodes_before = meter.nodes;
                let progress = advance_task(task, meter);
                self.has_branched |= meter.nodes > nodes_before;
                progress
            }
            Work::Unstarted(Portion { unit, share }) => {
                meter.work += SET_UP_PASSES * self.matrix.size();
                let Some(mut task) = Task::start(&self.matrix, unit.clone(), &self.run) else {
                    return Progress::Exhausted;
                };
                task.share = *share;
                self.state = Work::Paused(task);
                self.advance(meter, cutoff)
            }
        }
    }

    fn covers_everything(&self) -> bool {
        false
    }

    fn share_left(&self) -> f64 {
        self.state.share_left()
    }

    fn split(&mut self) -> Option<Box<dyn Finder>> {
        let Work::Paused(task) = &mut self.state else { return None };
        let portion = self.has_branched.then(|| task.donate())??;
        Some(Box::new(Self {
            state: Work::Unstarted(portion),
            ..Self::whole(&self.matrix, &self.run)
        }))
    }
}

/// One search after another, each on a shuffled copy, with lengths that follow Luby's sequence.
pub(crate) struct Restarts {
    matrix: Arc<Matrix>,
    run: Run,
    random: Random,
    started: u64,
    /// The search under way, and the work that it has left.
    current: Option<(Task, u64)>,
}

impl Restarts {
    pub fn new(matrix: &Arc<Matrix>, run: &Run) -> Self {
        let (matrix, run) = (Arc::clone(matrix), run.sharing_memory(MOST_SEARCHES));
        Self { matrix, run, random: Random::new(0), started: 0, current: None }
    }
}

impl Finder for Restarts {
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        if cutoff != NO_CUTOFF {
            return Progress::GaveUp;
        }
        let (task, work_left) = self.current.get_or_insert_with(|| {
            self.started += 1;
            meter.work += SET_UP_PASSES * self.matrix.size();
            let task = Task::on(self.matrix.shuffled(&mut self.random), Unit::whole(), &self.run);
            (task, luby(self.started) * shortest_restart(&self.matrix, &self.run))
        });
        let work_before = meter.work;
        let progress = advance_task(task, meter);
        *work_left = work_left.saturating_sub(meter.work - work_before);
        self.current.take_if(|(_, work_left)| *work_left == 0);
        progress
    }

    fn split(&mut self) -> Option<Box<dyn Finder>> {
        let random = Random::new(self.random.word());
        Some(Box::new(Self { random, ..Self::new(&self.matrix, &self.run) }))
    }
}
