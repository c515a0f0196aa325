//! Cuts a search into many small units, and keeps those of one shard.
//!
//! The tree is cut where few enough options are live, as their number says more of a subtree's size
//! than its depth does. Every shard makes the same cut: it rests on seeded probes and on branching
//! by fewest options, and on no clock, thread or memory limit.

use super::Run;
use super::estimate::dive;
use super::task::Task;
use crate::engine::{self, End, Event, Meter, Tuning};
use crate::matrix::{Matrix, Unit};
use crate::random::Random;
use crate::workload::Fingerprint;
use crate::{Shard, StopReason};

/// Enough for large and small subtrees to even out.
const UNITS_PER_SHARD: f64 = 150.0;
const MOST_UNITS: f64 = 2e6;
const PROBES: usize = 200;
/// Where the probes were wrong, the rest of a unit is dealt out coarsely after this many times the
/// units that were wanted.
const OVERSHOOT: f64 = 20.0;

/// The shard's part of `units`, and a digest of the whole cut.
pub(crate) fn deal(
    matrix: &Matrix,
    units: &[Unit],
    shard: Shard,
    run: &Run,
) -> Result<(Vec<Unit>, Fingerprint), StopReason> {
    let per_shard = if run.tuning.eager { 1.0 } else { UNITS_PER_SHARD };
    let wanted = (per_shard * f64::from(shard.count())).min(MOST_UNITS);
    let mut dealer =
        Dealer { matrix, run, shard, dealt: 0, own: Vec::new(), digest: Fingerprint::START };
    let cut = dealer.find_cut(units, wanted)?;
    for unit in units {
        dealer.digest = dealer.digest.with_unit(unit);
        if let Some(task) = dealer.start(unit) {
            dealer.cut_up(task, cut, (OVERSHOOT * wanted) as u64)?;
        }
    }
    Ok((dealer.own, dealer.digest))
}

struct Dealer<'a> {
    matrix: &'a Matrix,
    run: &'a Run,
    shard: Shard,
    dealt: u64,
    own: Vec<Unit>,
    digest: Fingerprint,
}

impl Dealer<'_> {
    fn start(&self, unit: &Unit) -> Option<Task> {
        let tuning = Tuning { learning: false, ..Tuning::default() };
        let residual = self.matrix.restrict(unit).ok()?;
        Some(Task::with(residual, unit.clone(), |matrix| engine::start_unmixed(matrix, tuning)))
    }

    /// The most live options that a subtree may have, for there to be about `wanted` of them.
    fn find_cut(&self, units: &[Unit], wanted: f64) -> Result<usize, StopReason> {
        // How the number of subtrees changes as the cut falls below each size.
        let mut changes = Vec::new();
        let (probes, random) = (PROBES.div_ceil(units.len().max(1)), &mut Random::new(0));
        for mut task in units.iter().filter_map(|unit| self.start(unit)) {
            for _ in 0..probes {
                let mut above = usize::MAX;
                dive(
                    &mut *task.walk,
                    &mut Meter::default(),
                    random,
                    &self.run.limits,
                    |walk, breadth, _, event| {
                        let goes_on = event == Event::Paused && breadth < 100.0 * wanted;
                        let size = if event == Event::Paused { walk.deepest_size() } else { above };
                        changes.extend([
                            (above, breadth / probes as f64),
                            (size, -breadth / probes as f64),
                        ]);
                        above = size;
                        goes_on
                    },
                )?;
            }
        }
        changes.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let (mut subtrees, mut best) = (0.0, (0.0, usize::MAX));
        for step in changes.chunk_by(|a, b| a.0 == b.0) {
            subtrees += step.iter().map(|&(_, change)| change).sum::<f64>();
            if subtrees > best.0 && best.0 < wanted {
                best = (subtrees, step[0].0.saturating_sub(1));
            }
        }
        Ok(best.1)
    }

    fn cut_up(&mut self, mut task: Task, cut: usize, most_units: u64) -> Result<(), StopReason> {
        let mut meter = Meter { pause_at_solution: true, ..Meter::default() };
        loop {
            self.run.limits.check()?;
            let event = task.walk.advance(&mut meter);
            meter.allow(0, u64::MAX);
            if event == Event::Done {
                return Ok(());
            }
            let is_overdue = self.dealt > most_units || meter.nodes > 10 * most_units;
            if event == Event::Paused && task.walk.deepest_size() > cut && !is_overdue {
                meter.allow(1, u64::MAX);
                continue;
            }
            self.digest = self.digest.with([meter.nodes]).with(task.walk.path().iter().copied());
            let is_own = self.shard.owns(self.dealt);
            self.dealt += 1;
            match (event, is_own) {
                (Event::Solution, true) => self.own.push(task.solution_alone(self.matrix)),
                (Event::Solution, false) => {}
                (_, true) => self.own.extend(task.split(End::Deepest)),
                (_, false) => task.walk.drop_deepest(),
            }
        }
    }
}
