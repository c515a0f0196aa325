//! Looks for the first few solutions, with the same answer on any number of threads.
//!
//! The time to a first solution has a heavy tail, so a complete search runs beside short restarts
//! on shuffled copies of the matrix. They go in rounds. A round's attempts and their budgets
//! depend only on earlier rounds, and their results are read in order, whoever finishes first.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::base::{Random, StopReason, on_threads};
use crate::engine::{Event, Meter, Run};
use crate::matrix::{Matrix, Residual, Unit};
use crate::schedule::{POLL_WORK, Task};

/// The complete search is cut into at most this many tasks, as far as their copies of the matrix
/// stay below `MOST_COPIED_ENTRIES`.
const MOST_TASKS: usize = 16;
const MOST_COPIED_ENTRIES: u64 = 1 << 21;
/// A task's budget grows to at most this many shortest restarts, so that rounds stay short.
const LONGEST_STRIDE: u64 = 32;

enum Attempt {
    Restart { seed: u64, work: u64 },
    Resume(Task),
    Start(Unit),
}

#[derive(Default)]
struct Outcome {
    solutions: Vec<Vec<u32>>,
    unfinished: Option<Task>,
    /// Whether `solutions` are all that there are.
    is_exhaustive: bool,
    meter: Meter,
}

/// Fills `found` with `wanted` distinct solutions, which is 1 or 2, or with all that there are.
pub(crate) fn find_first(
    matrix: &Matrix,
    wanted: usize,
    run: &mut Run,
    found: &mut Vec<Vec<u32>>,
) -> Result<(), StopReason> {
    let base_work = if run.tuning.eager { 20 } else { 300_000 + 60 * matrix.size() };
    let most_tasks =
        (MOST_COPIED_ENTRIES / matrix.size().max(1)).clamp(1, MOST_TASKS as u64) as usize;
    let mut attempts = vec![Attempt::Start(Unit::whole())];
    let (mut restarts, mut stride) = (0, 2);
    loop {
        let round = Round { matrix, run, wanted, task_work: stride * base_work };
        let (mut tasks, mut is_exhausted) = (Vec::new(), false);
        for outcome in round.run_attempts(attempts) {
            run.absorb(&outcome.meter);
            tasks.extend(outcome.unfinished);
            is_exhausted |= outcome.is_exhaustive;
            for solution in outcome.solutions {
                if found.len() < wanted && !found.contains(&solution) {
                    found.push(solution);
                }
            }
        }
        // A round that was cut short may have missed an earlier attempt's solution.
        run.limits.check()?;
        if found.len() == wanted || tasks.is_empty() || is_exhausted {
            return Ok(());
        }
        run.check()?;
        if restarts == 0
            && let Some(parts) = matrix.components(None)
        {
            return find_in_components(parts, wanted, run, found);
        }

        let room = most_tasks - tasks.len();
        let units: Vec<_> = tasks.iter_mut().filter_map(Task::split).take(room).collect();
        attempts = tasks.into_iter().map(Attempt::Resume).collect();
        attempts.extend(units.into_iter().map(Attempt::Start));
        stride = (stride + 1).min(LONGEST_STRIDE);
        // Restarts get a third of the work, which is what a proof of "none" loses to them.
        let mut allowance = (attempts.len() as u64 * stride / 2) as i64;
        while allowance > 0 {
            restarts += 1;
            let length = luby(restarts).min(LONGEST_STRIDE);
            allowance -= length as i64;
            attempts.push(Attempt::Restart { seed: restarts, work: length * base_work });
        }
        run.note("restarts");
    }
}

/// Searches independent parts one by one, so that none is searched again for a failure in another.
fn find_in_components(
    parts: impl Iterator<Item = Residual>,
    wanted: usize,
    run: &mut Run,
    found: &mut Vec<Vec<u32>>,
) -> Result<(), StopReason> {
    run.note("components");
    let mut solutions = vec![Vec::new()];
    for Residual { matrix, origin, .. } in parts {
        let mut own = Vec::new();
        find_first(&matrix, wanted.div_ceil(solutions.len()), run, &mut own)?;
        // Only while there is one solution so far can a part have several.
        if own.len() != 1 {
            solutions = vec![solutions.swap_remove(0); own.len()];
        }
        if solutions.is_empty() {
            break;
        }
        for (solution, own) in solutions.iter_mut().zip(own.iter().cycle()) {
            solution.extend(own.iter().map(|&option| origin[option as usize]));
        }
    }
    *found = solutions;
    Ok(())
}

/// Luby, Sinclair and Zuckerman's sequence 1 1 2 1 1 2 4 1 1 2 …, from index 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

struct Round<'a> {
    matrix: &'a Matrix,
    run: &'a Run,
    wanted: usize,
    task_work: u64,
}

impl Round<'_> {
    /// The outcomes in the order of the attempts.
    fn run_attempts(&self, attempts: Vec<Attempt>) -> Vec<Outcome> {
        let count = attempts.len();
        let nodes_left = self.run.nodes_left();
        let queue = Mutex::new(attempts.into_iter().enumerate());
        let next = || queue.lock().ok()?.next();
        let first_success = AtomicUsize::new(usize::MAX);
        let worker = || {
            let outcomes = std::iter::from_fn(next).map(|(index, attempt)| {
                let is_obsolete =
                    || first_success.load(Relaxed) < index || self.run.limits.check().is_err();
                let nodes = nodes_left / count as u64
                    + u64::from((index as u64) < nodes_left % count as u64);
                let outcome = if is_obsolete() {
                    Outcome::default()
                } else {
                    self.run_attempt(attempt, nodes, is_obsolete)
                };
                if outcome.solutions.len() == self.wanted || outcome.is_exhaustive {
                    first_success.fetch_min(index, Relaxed);
                }
                (index, outcome)
            });
            outcomes.collect::<Vec<_>>()
        };
        let threads = self.run.limits.thread_count().min(count);
        let mut outcomes: Vec<_> = on_threads(threads, worker).into_iter().flatten().collect();
        outcomes.sort_by_key(|&(index, _)| index);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    fn run_attempt(&self, attempt: Attempt, nodes: u64, is_obsolete: impl Fn() -> bool) -> Outcome {
        let is_restart = matches!(attempt, Attempt::Restart { .. });
        let (task, work) = match attempt {
            Attempt::Restart { seed, work } => {
                let shuffled = self.matrix.shuffled(&mut Random::new(seed));
                (Some(Task::on(shuffled, Unit::whole(), self.run)), work)
            }
            Attempt::Resume(task) => (Some(task), self.task_work),
            Attempt::Start(unit) => (Task::start(self.matrix, unit, self.run), self.task_work),
        };
        let Some(mut task) = task else { return Outcome::default() };
        let mut meter = Meter { pause_at_solution: true, ..Meter::default() };
        let mut solutions = Vec::new();
        let unfinished = loop {
            meter.allow(nodes - meter.nodes, work.saturating_sub(meter.work).clamp(1, POLL_WORK));
            match task.walk.advance(&mut meter) {
                Event::Done => break None,
                // Every attempt tries a branch, or splitting it would make no progress.
                Event::Paused
                    if (meter.work < work || meter.nodes == 0)
                        && meter.nodes < nodes
                        && !is_obsolete() => {}
                Event::Paused => break Some(task),
                Event::Solution => {
                    let mut solution: Vec<_> = task.solution().collect();
                    solution.sort_unstable();
                    solutions.push(solution);
                    if solutions.len() == self.wanted {
                        break None;
                    }
                }
            }
        };
        let is_exhaustive = is_restart && unfinished.is_none() && solutions.len() < self.wanted;
        Outcome { solutions, is_exhaustive, unfinished: unfinished.filter(|_| !is_restart), meter }
    }
}
