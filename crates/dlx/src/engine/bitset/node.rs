//! The search loop within one frame.
//!
//! `WORDS` is the frame's width where that is small, so that sets live in registers, or else
//! [`ANY_WIDTH`]. `QUOTAS` says whether the frame has any, or the walk has a cost bound.

use super::bits::{self, mask};
use super::clashes::Clashes;
use super::frame::{Frame, Level};
use super::kernel::{Kernel, LANES, Lanes, best_column, scan, singles};
use super::lockstep::Policy;
use crate::engine::impact::Impact;
use crate::engine::{Branches, CostBound, Meter};
use crate::instance::Unit;

pub(super) const ANY_WIDTH: usize = 0;
/// Work units for one scan, besides those for the columns' words.
const SCAN_WORK: u64 = 10;
/// Work units for copying and subtracting the sets of a node, where they do not fit the registers.
const WORK_PER_WORD: u64 = 2;

/// A scan of fewer steps than the first size gains nothing from compaction, and one of the second always does.
const LEAST_SIZE_TO_COMPACT: usize = 8;
const LARGE_SIZE: usize = 128;
/// With fewer live options, the subtrees are too small to repay measuring impacts.
const LEAST_SCORED_OPTIONS: u32 = 64;
/// With more options in every column, scores would saturate.
const MOST_SCORED_OPTIONS: u32 = 400;

/// Why the loop left its frame.
pub(super) enum Exit {
    Solution,
    Paused,
    Exhausted,
    /// The level just past the frame's depth should go on in a frame of this many words.
    Compact(usize),
    /// The deepest level has had enough nodes that lockstep may suit its other branches.
    Large,
}

enum Settled {
    Dead,
    Solved,
    /// The branches, and their column if its impact is being measured.
    Choice(Branches, Option<u16>),
}

/// The state that all frames share.
pub(super) struct Shared {
    pub clashes: Clashes,
    /// The options taken. The list is never cut back, as each node knows how many of them are its own.
    pub path: Vec<u32>,
    pub path_len: usize,
    /// What is taken and left out at the root.
    pub root: Unit,
    pub lockstep: Policy,
    /// The impact of each item.
    pub impacts: Vec<Impact>,
    pub cost_bound: Option<CostBound>,
    pub impact_branching: bool,
    pub compaction: bool,
    pub eager: bool,
}

pub(super) struct Stepper<'a, K, const WORDS: usize, const QUOTAS: bool> {
    pub kernel: K,
    pub frame: &'a mut Frame,
    pub ancestors: &'a mut [Frame],
    pub shared: &'a mut Shared,
    pub meter: Meter,
    pub path_len: usize,
    pub open_columns: u32,
    /// Adding this to the meter's nodes, with wrapping, gives the nodes of the whole walk.
    pub node_offset: u64,
    /// How many nodes make a level [`Exit::Large`], and the meter's nodes when that was last considered.
    pub large_nodes: u64,
    pub considered_at: u64,
}

impl<K: Kernel, const WORDS: usize, const QUOTAS: bool> Stepper<'_, K, WORDS, QUOTAS> {
    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == ANY_WIDTH { self.frame.words } else { WORDS }
    }

    /// `scratch` has room for two sets. A frame of depth 0 starts by settling all its options.
    #[inline(always)]
    pub fn run(&mut self, scratch: &mut [u64]) -> Exit {
        let words = self.words();
        let (mut own_live, mut own_picked) = ([0; WORDS], [0; WORDS]);
        let (live, picked) = match WORDS {
            ANY_WIDTH => scratch[..2 * words].split_at_mut(words),
            _ => (&mut own_live[..], &mut own_picked[..]),
        };
        let mut at_root = self.frame.depth == 0;
        loop {
            if std::mem::take(&mut at_root) {
                bits::fill(live, self.frame.options.len());
                self.open_columns = self.frame.column_items.len() as u32;
                for &option in &self.shared.root.forbidden {
                    bits::remove(live, option as usize);
                }
                for index in 0..self.shared.root.required.len() {
                    self.take(self.shared.root.required[index] as usize, live);
                }
            } else if let Some(exit) = self.enter_next_branch(live) {
                return exit;
            }
            if WORDS == ANY_WIDTH {
                self.meter.work += WORK_PER_WORD * words as u64;
            }
            let path_before = self.path_len;
            let settled = self.settle(live, picked);
            if WORDS != 1 {
                let survives = !matches!(settled, Settled::Dead);
                self.record_impact(survives.then_some(self.path_len - path_before));
            }
            match settled {
                Settled::Dead => {}
                Settled::Solved => {
                    self.meter.solutions += 1;
                    if self.meter.pause_at_solution {
                        return Exit::Solution;
                    }
                }
                Settled::Choice(branches, column) => {
                    if let Some(exit) = self.open_level(live, picked, branches, column) {
                        return exit;
                    }
                }
            }
        }
    }

    /// Credits the column of the deepest level with what came of its branch.
    #[inline(always)]
    fn record_impact(&mut self, forced: Option<usize>) {
        let frame = &mut *self.frame;
        if let Some(column) = frame.levels[..frame.depth].last().and_then(|level| level.column) {
            let impact = &mut self.shared.impacts[frame.column_items[usize::from(column)] as usize];
            impact.record(forced);
            let column = usize::from(column);
            frame.factors[column / LANES].0[column % LANES] = impact.factor().into();
        }
    }

    /// Backtracks to the deepest untried branch, and makes `live` the options that it leaves.
    #[inline(always)]
    fn enter_next_branch(&mut self, live: &mut [u64]) -> Option<Exit> {
        let words = self.words();
        let frame = &mut *self.frame;
        let Some(slot) = frame.levels[..frame.depth].iter().rposition(|l| l.branches_left > 0)
        else {
            frame.depth = 0;
            return Some(Exit::Exhausted);
        };
        frame.depth = slot + 1;
        if self.meter.is_spent() {
            return Some(Exit::Paused);
        }
        let level = &mut frame.levels[slot];
        let walk_nodes = self.meter.nodes.wrapping_add(self.node_offset);
        if !QUOTAS
            && walk_nodes.saturating_sub(level.nodes_before) >= self.large_nodes
            && self.meter.nodes != self.considered_at
        {
            return Some(Exit::Large);
        }
        self.meter.nodes += 1;
        level.branches_left -= 1;
        (self.path_len, self.open_columns) = (level.path_len as usize, level.open_columns);
        let (level_live, untried) = frame.sets[slot * 2 * words..][..2 * words].split_at_mut(words);
        live.copy_from_slice(level_live);
        let option = bits::pop_first(untried);
        if let Some(option) = option {
            bits::remove(level_live, option);
        }
        if QUOTAS {
            let count = frame.quota_count;
            match &mut frame.quotas[slot * count..][..2 * count] {
                // A frame usually has one quota, and a loop copies that faster than a call would.
                [level, node] => *node = *level,
                both => both.copy_within(..count, count),
            }
        }
        // The last branch among free options takes none of them.
        if let Some(option) = option {
            self.take(option, live);
        }
        None
    }

    #[inline(always)]
    fn take(&mut self, option: usize, live: &mut [u64]) {
        let words = self.words();
        let frame = &mut *self.frame;
        let taken = frame.options[option];
        if !taken.has_clashes {
            frame.find_clashes(self.kernel, option, self.ancestors, &mut self.shared.clashes);
        }
        bits::subtract(live, &frame.clashes[(option & frame.slot_mask) * words..][..words]);
        self.shared.path[self.path_len] = u32::from(taken.in_matrix);
        if QUOTAS && let Some(cost_bound) = &mut self.shared.cost_bound {
            cost_bound.add(self.path_len, taken.in_matrix.into());
        }
        self.path_len += 1;
        self.open_columns -= u32::from(taken.columns);
        if QUOTAS {
            let quotas = &mut frame.quotas[frame.depth * frame.quota_count..];
            for (column, quota) in frame.quota_columns.chunks_exact(words).zip(quotas) {
                let uses = i32::from(bits::contains(column, option));
                quota.need -= uses;
                quota.room -= uses;
                if quota.room == 0 {
                    bits::subtract(live, column);
                }
            }
            self.meter.work += 2 + frame.quota_count as u64;
        }
    }

    /// Removes the options that would pass the cost limit. False if the path itself does.
    #[inline(always)]
    fn prune_by_cost(&mut self, live: &mut [u64]) -> bool {
        let Some(cost_bound) = &self.shared.cost_bound else { return true };
        let Some(slack) = cost_bound.slack(self.path_len, self.meter.cost_limit) else {
            return false;
        };
        let within_limit = self
            .frame
            .options
            .partition_point(|option| cost_bound.cost(option.in_matrix.into()) <= slack);
        bits::truncate(live, within_limit);
        self.meter.work += 15;
        true
    }

    /// Takes forced options until there is a choice, which it leaves in `picked`.
    #[inline(always)]
    fn settle(&mut self, live: &mut [u64], picked: &mut [u64]) -> Settled {
        let words = self.words();
        let (mut fewest, mut scored_column, mut is_nested) = (u32::MAX, None, false);
        // A covered column is empty, so the node fails if fewer columns are nonempty than open.
        loop {
            if QUOTAS && !self.prune_by_cost(live) {
                return Settled::Dead;
            }
            if self.open_columns == 0 {
                break;
            }
            let frame = &mut *self.frame;
            self.meter.work +=
                SCAN_WORK + (2 * frame.groups.len() + 3 * frame.counts.len()) as u64 / 4;
            let scan = scan(&frame.groups, live, &mut frame.counts);
            if scan.nonempty < self.open_columns {
                return Settled::Dead;
            }
            if scan.fewest != 1 {
                let mut column = scan.column as usize;
                fewest = scan.fewest;
                let is_large = WORDS != 1 && bits::len(live) > LEAST_SCORED_OPTIONS;
                if is_large && self.shared.impact_branching && scan.fewest < MOST_SCORED_OPTIONS {
                    column = best_column(&frame.counts, &frame.factors);
                    scored_column = Some(column as u16);
                    fewest = frame.counts[column / LANES].0[column % LANES] as u32;
                }
                let group = &frame.groups[column / LANES * words..][..words];
                for ((picked, lanes), live) in picked.iter_mut().zip(group).zip(&*live) {
                    *picked = lanes.0[column % LANES] & live;
                }
                break;
            }
            singles(&frame.groups, live, &frame.counts, picked);
            while let Some(option) = bits::pop_first(picked) {
                if !bits::contains(live, option) {
                    return Settled::Dead;
                }
                self.take(option, live);
            }
        }
        self.meter.work += 3;
        if QUOTAS {
            let frame = &*self.frame;
            let quotas = &frame.quotas[frame.depth * frame.quota_count..];
            let (live_options, mut has_room_for_one) = (bits::len(live), false);
            for (column, quota) in frame.quota_columns.chunks_exact(words).zip(quotas) {
                let options = bits::common(column, live);
                has_room_for_one |= quota.room == 1 && options == live_options;
                let spare = options as i32 - quota.need;
                if spare < 0 {
                    return Settled::Dead;
                }
                // The last `need - 1` options cannot be the first that a solution has.
                let branches = if quota.need > 0 { spare as u32 + 1 } else { u32::MAX };
                if branches < fewest {
                    (fewest, scored_column, is_nested) = (branches, None, true);
                    picked.iter_mut().zip(column).zip(&*live).for_each(|((p, r), l)| *p = r & l);
                }
            }
            if has_room_for_one && self.open_columns == 0 && fewest != u32::MAX {
                return self.settle_last_option(live, picked);
            }
        }
        if fewest != u32::MAX {
            Settled::Choice(Branches { count: fewest, are_nested: is_nested }, scored_column)
        } else if live.iter().all(|&word| word == 0) {
            Settled::Solved
        } else {
            picked.copy_from_slice(live);
            Settled::Choice(Branches { count: bits::len(live) + 1, are_nested: true }, None)
        }
    }

    /// Where just one more option can be taken, it must meet every need that the quotas have left.
    #[inline(always)]
    fn settle_last_option(&mut self, live: &mut [u64], picked: &mut [u64]) -> Settled {
        let frame = &*self.frame;
        let quotas = &frame.quotas[frame.depth * frame.quota_count..];
        for (column, quota) in frame.quota_columns.chunks_exact(self.words()).zip(quotas) {
            let (is_met, can_be_met) = (mask(quota.need <= 0), mask(quota.need == 1));
            live.iter_mut().zip(column).for_each(|(live, own)| *live &= is_met | can_be_met & own);
        }
        let count = bits::len(live);
        let meter = &mut self.meter;
        if count == 0 {
            Settled::Dead
        } else if meter.pause_at_solution
            || self.shared.cost_bound.is_some()
            || meter.nodes + u64::from(count) > meter.pause_at_nodes
        {
            picked.copy_from_slice(live);
            Settled::Choice(Branches { count, are_nested: false }, None)
        } else {
            // Each branch is a solution, and the caller only counts them, so none need be taken.
            meter.nodes += u64::from(count);
            meter.solutions += u64::from(count - 1);
            Settled::Solved
        }
    }

    #[inline(always)]
    fn open_level(
        &mut self,
        live: &[u64],
        picked: &[u64],
        branches: Branches,
        column: Option<u16>,
    ) -> Option<Exit> {
        let words = self.words();
        let frame = &mut *self.frame;
        let slot = frame.depth;
        frame.levels[slot] = Level {
            path_len: self.path_len as u32,
            open_columns: self.open_columns,
            branches,
            branches_left: branches.count,
            nodes_before: self.meter.nodes.wrapping_add(self.node_offset),
            column,
        };
        let sets = &mut frame.sets[slot * 2 * words..][..2 * words];
        sets[..words].copy_from_slice(live);
        sets[words..].copy_from_slice(picked);
        let size = Frame::node_steps(words, frame.column_items.len(), frame.quota_count);
        let Shared { compaction, eager, .. } = *self.shared;
        if compaction && size >= if eager { 1 } else { LEAST_SIZE_TO_COMPACT } {
            let (options, open) = (bits::len(live) as usize, self.open_columns as usize);
            // Long options, with few of them to a column, leave too small a subtree to repay compacting a small frame.
            let entries = self.shared.clashes.matrix().entries(frame.options[0].in_matrix.into());
            let enough = entries.len().saturating_sub(2) * open * 3 / 2;
            let narrower = bits::words_for(options);
            let pays = options >= enough || size >= LARGE_SIZE || eager;
            if pays && 2 * Frame::node_steps(narrower, open, frame.quota_count) <= size {
                if self.open_columns == 0 {
                    frame.counts.fill(Lanes::default());
                }
                return Some(Exit::Compact(narrower));
            }
        }
        frame.depth += 1;
        frame.make_room();
        None
    }
}
