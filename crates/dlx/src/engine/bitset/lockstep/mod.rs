//! Counts the solutions of a subtree with 512 of its nodes in lockstep.
//!
//! Near the leaves, a search spends its time on branches that the processor cannot predict. Here a
//! node is one *lane* of bits, and each option has a *plane* of the nodes in which it is live. One
//! pass over the entries then moves all the nodes on, with no branch that depends on any of them.
//!
//! Such a run cannot pause or be split, and gains nothing until its lanes are full. So it gets the
//! rest of a level whose first branches promise a subtree that is neither small nor large. If it
//! overruns, what it has found is dropped, and the walk goes on by itself.

mod nodes;
mod plane;
mod waiting;

use super::bits;
use super::frame::{Frame, Level};
use super::kernel::Kernel;
use super::node::Shared;
use crate::engine::Meter;
use nodes::Lockstep;
use waiting::Waiting;

/// The nodes that the rest of a level should promise.
const PROMISED_NODES: std::ops::Range<u64> = 3000..40_000;
/// A walk with less work than this is too short to repay the runs that turn out small.
const LEAST_WALK_WORK: u64 = 1_000_000;
/// A run gives up after this much work, or after this many times the walk's work so far.
const MOST_WORK: u64 = 30_000_000;
const OVERRUN_FACTOR: u64 = 16;
/// A step does about as much as this many nodes of the walk, as each node takes several steps.
const NODES_PER_STEP: u64 = 64;
/// Setting up a run takes as long as this many steps.
const SET_UP_STEPS: u64 = 4;
/// Where lockstep turns out slower, it may lose this share of the walk's work.
const LOSS_DIVISOR: u64 = 64;

/// What a walk has done by itself, and what it has gained from lockstep.
#[derive(Default)]
pub(super) struct Policy {
    own_nodes: u64,
    own_work: u64,
    lockstep_nodes: u64,
    spent: u64,
    saved: u64,
    is_impossible: bool,
    /// The store of waiting nodes is kept from one run to the next, only to reuse its memory.
    waiting: Waiting,
}

impl Policy {
    pub fn record_own(&mut self, nodes: u64, work: u64) {
        self.own_nodes += nodes;
        self.own_work += work;
    }

    pub fn walk_nodes(&self) -> u64 {
        self.own_nodes + self.lockstep_nodes
    }

    /// A level that has had fewer nodes so far need not be considered.
    pub fn least_nodes(&self, meter: &Meter, eager: bool) -> u64 {
        let has_credit = self.own_work >= LEAST_WALK_WORK
            && self.spent <= self.saved + self.own_work / LOSS_DIVISOR;
        if meter.pause_at_solution || self.is_impossible || !(eager || has_credit) {
            u64::MAX
        } else if eager {
            1
        } else {
            PROMISED_NODES.start / 4
        }
    }

    fn node_work(&self) -> u64 {
        self.own_work / self.own_nodes.max(1)
    }

    fn is_promising(&self, level: Level, step_work: u64) -> bool {
        let tried = (level.branches.count - level.branches_left).max(1);
        let each = (self.walk_nodes() - level.nodes_before) / u64::from(tried);
        PROMISED_NODES.contains(&each.saturating_mul(level.branches_left.into()))
            && step_work <= NODES_PER_STEP * self.node_work()
    }
}

/// Finishes the deepest level of a frame without quotas, if lockstep can and promises to be faster.
pub(super) fn try_level(
    kernel: impl Kernel,
    frame: &mut Frame,
    shared: &mut Shared,
    meter: &mut Meter,
) {
    let (slot, policy) = (frame.depth - 1, &mut shared.lockstep);
    let (level, matrix) = (frame.levels[slot], shared.clashes.matrix());
    let step_work =
        Lockstep::step_work(bits::len(frame.live(slot)) as usize * matrix.mean_option_size());
    // Small tests leave every other level to the walk, so that they reach both.
    let is_wanted = match shared.eager {
        true => policy.walk_nodes().is_multiple_of(2),
        false => policy.is_promising(level, step_work),
    };
    if !is_wanted {
        return;
    }
    let options = frame.in_matrix(frame.live(slot));
    let factor = |item: u32| shared.impacts[item as usize].factor();
    let Some(mut lockstep) = Lockstep::new(matrix, &options, factor) else {
        policy.is_impossible = true;
        return;
    };
    let most_work = MOST_WORK.min(OVERRUN_FACTOR.saturating_mul(policy.own_work + policy.spent));
    // The run has a meter of its own, because the solutions and nodes of one that overruns are dropped.
    let mut tally = Meter::default();
    tally.allow(meter.pause_at_nodes - meter.nodes, most_work);
    tally.work = SET_UP_STEPS * step_work;
    // The branches that were tried may have had all the options of some other column.
    let is_finished = lockstep.column_count() < level.open_columns as usize
        || kernel.enter(
            #[inline(always)]
            || lockstep.run(&mut policy.waiting, &mut tally),
        );
    meter.work += tally.work;
    policy.spent += tally.work;
    if is_finished {
        frame.levels[slot].branches_left = 0;
        meter.solutions += tally.solutions;
        meter.nodes += tally.nodes;
        policy.lockstep_nodes += tally.nodes;
        // The walk chooses its columns better, and would have had fewer nodes.
        policy.saved += tally.nodes * policy.node_work() * 3 / 4;
    } else {
        frame.levels[slot].nodes_before = u64::MAX;
    }
}

#[cfg(test)]
mod tests;
