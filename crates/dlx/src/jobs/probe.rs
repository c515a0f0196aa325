//! Knuth's estimate of a search tree, from random paths through it (Math. Comp. 29, 1975).

use crate::base::{Limits, Random, StopReason};
use crate::engine::{self, Branches, Event, Meter, Run, Tuning, Walk};
use crate::instance::{Matrix, Unit};

/// This cap on the nodes that one node stands for keeps sums of squares finite.
const MOST_BREADTH: f64 = 1e140;
/// No search this long will end, so a deep probe that has seen so much need not go on.
const ENDLESS_WORK: f64 = 1e26;

/// What one random path says of the whole tree. The mean of many is right.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    pub work: f64,
    pub solutions: f64,
}

impl Probe {
    pub fn take(
        walk: &mut dyn Walk,
        meter: &mut Meter,
        random: &mut Random,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let mut probe = Self::default();
        dive(walk, meter, random, limits, |_, breadth, work, event| {
            probe.work += breadth * work as f64;
            probe.solutions += if event == Event::Solution { breadth } else { 0.0 };
            true
        })?;
        Ok(probe)
    }

    /// Whether the tree is too large for the figures to mean more than "at least".
    pub fn is_capped(self) -> bool {
        self.work >= MOST_BREADTH
    }
}

/// Follows one random path of a walk that has just been confined. At each node `visit` hears how many
/// nodes that one stands for, its work and what came of it, and says whether to go on.
pub(super) fn dive(
    walk: &mut dyn Walk,
    meter: &mut Meter,
    random: &mut Random,
    limits: &Limits,
    mut visit: impl FnMut(&dyn Walk, f64, u64, Event) -> bool,
) -> Result<(), StopReason> {
    meter.pause_at_solution = true;
    let mut breadth = 1.0f64;
    for depth in 0u64.. {
        limits.poll(depth as usize)?;
        let work_before = meter.work;
        meter.work += 1;
        meter.allow(depth.min(1), u64::MAX);
        let event = walk.advance(meter);
        if !visit(walk, breadth, meter.work - work_before, event) || event != Event::Paused {
            break;
        }
        walk.keep_one_branch(&mut |branches| {
            let (branch, chance) = pick(branches, random);
            breadth = (breadth / chance).min(MOST_BREADTH);
            branch
        });
    }
    Ok(())
}

/// A random branch, and the chance that it had. Large branches must be likely, or the estimate is
/// nearly always far too low. Shards rest on this, so it keeps to arithmetic that rounds the same
/// everywhere.
fn pick(branches: Branches, random: &mut Random) -> (u32, f64) {
    let uniform = (random.word() >> 11) as f64 / (1u64 << 53) as f64;
    let share_left = if branches.are_nested { uniform.sqrt().sqrt() } else { uniform };
    let branch = (((1.0 - share_left) * f64::from(branches.count)) as u32).min(branches.count - 1);
    let left = branches.count - branch;
    (branch, branches.share_of_last(left) - branches.share_of_last(left - 1))
}

/// The work of searching `matrix`. Probes until that has taken `budget(estimate so far)`.
pub(crate) fn estimate_work(
    matrix: Matrix,
    run: &Run,
    budget: impl Fn(u64) -> u64,
) -> Result<u64, StopReason> {
    // Probes are too few to measure impacts, and would branch worse with them.
    let tuning = Tuning { impact_branching: false, ..run.beside_a_search().tuning };
    let mut walk = engine::start(matrix, None, run.engine, tuning);
    let (meter, random) = (&mut Meter::default(), &mut Random::new(0));
    let (mut sum, mut probes) = (0.0, 0.0);
    loop {
        walk.confine(&Unit::whole());
        dive(&mut *walk, meter, random, &run.limits, |_, breadth, work, _| {
            sum += breadth * work as f64;
            sum < ENDLESS_WORK
        })?;
        probes += 1.0;
        let estimate = (sum / probes) as u64;
        if meter.work >= budget(estimate) || sum >= ENDLESS_WORK {
            return Ok(estimate);
        }
    }
}
