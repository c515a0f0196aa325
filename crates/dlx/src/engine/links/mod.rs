//! Dancing Links: Knuth's Algorithms X, C and M (TAOCP 7.2.2.1) on an explicit stack.
//!
//! Forced options are taken from a queue of tight items and open no level, so the depth of the
//! stack is the number of real choices. A level branches on the options of one item; each branch
//! takes one option and excludes those before it.

pub(super) mod blocks;
mod hand_off;
mod trace;

use foldhash::HashSet;

use super::bitset;
use super::impact::Impact;
use super::{Branches, CostBound, End, Event, Fork, Meter, Tuning, Walk, share_left};
use crate::instance::{Matrix, Unit};
use crate::links::{Arena, Item};
use blocks::Blocks;
use hand_off::HandOff;
pub use trace::TraceStep;
pub(crate) use trace::trace;

/// With more open items than this, scanning them all would cost more than the rest of a node, so the
/// search branches on one of the items that have just lost options.
const FULL_SCAN_ITEMS: usize = 4096;

struct Level {
    item: u32,
    /// Whether the item is covered for all branches at once, as it has room for one option only.
    covered: bool,
    /// The node of the branch last taken, or the item's head.
    cursor: u32,
    branches: Branches,
    branches_left: u32,
    live_options: usize,
    mark: usize,
    path_len: usize,
    excluded_len: usize,
    /// The part of the queue of tight items that holds for every remaining branch.
    tight_items: std::ops::Range<usize>,
    blocks: Option<Box<Blocks>>,
}

impl Level {
    /// Makes the arena's present state the one that the remaining branches start from.
    fn keep_changes(&mut self, arena: &Arena) {
        (self.mark, self.tight_items.end) = (arena.mark(), arena.tight_items.len());
    }
}

pub(super) struct LinksWalk {
    arena: Arena,
    levels: Vec<Level>,
    path: Vec<u32>,
    /// The options that the levels have branched on so far.
    excluded: Vec<u32>,
    /// A subtree that the bitset engine is walking, below the deepest level.
    hand_off: Option<HandOff>,
    /// The most live options of a subtree that is handed off. A larger one would have too many colours.
    most_to_hand_off: usize,
    /// Copying a subtree adds twice its work to this debt, and all work repays it. The next copy
    /// waits until the debt is repaid, so copies waste at most half of the work.
    copying_debt: i64,
    /// The impact of each item, and of the loose options.
    impacts: Vec<Impact>,
    cost_bound: Option<CostBound>,
    at_root: bool,
    tuning: Tuning,
}

impl LinksWalk {
    pub fn new(matrix: &Matrix, cost_bound: Option<CostBound>, tuning: Tuning) -> Self {
        let waits_for_colours =
            tuning.hand_off && bitset::has_ids_for(matrix) && blocks::beat_bit_sets(matrix);
        Self {
            arena: Arena::new(matrix),
            levels: Vec::new(),
            path: Vec::new(),
            excluded: Vec::new(),
            hand_off: None,
            most_to_hand_off: matrix.option_count() / if waits_for_colours { 2 } else { 1 },
            copying_debt: 0,
            impacts: vec![Impact::UNTRIED; matrix.item_count() + 1],
            cost_bound,
            at_root: true,
            tuning,
        }
    }

    fn take(&mut self, option: u32) {
        self.arena.remove(option);
        self.commit(option, None);
    }

    fn commit(&mut self, option: u32, covered: Option<u32>) {
        self.arena.commit(option, covered);
        if let Some(cost_bound) = &mut self.cost_bound {
            cost_bound.add(self.path.len(), option);
        }
        self.path.push(option);
    }

    /// Removes the options that would pass the cost limit, and propagates. Returns false at a dead end.
    fn prune_by_cost(&mut self, cost_limit: u128) -> bool {
        while let Some(cost_bound) = &self.cost_bound {
            let Some(slack) = cost_bound.slack(self.path.len(), cost_limit) else { return false };
            let (first_tight, path_len) = (self.arena.tight_items.len(), self.path.len());
            for index in 0..=self.arena.open().len() {
                let item = self.arena.open().get(index).copied().unwrap_or(self.arena.loose());
                while let Some(option) =
                    self.arena.last_option(item).filter(|&o| cost_bound.cost(o) > slack)
                {
                    self.arena.remove(option);
                }
            }
            if !self.propagate(first_tight) {
                return false;
            }
            if self.path.len() == path_len {
                break;
            }
        }
        true
    }

    /// Takes forced options until none is left. Returns false if an item can no longer be satisfied.
    fn propagate(&mut self, mut next_tight: usize) -> bool {
        while let Some(&item) = self.arena.tight_items.get(next_tight) {
            next_tight += 1;
            let Item { len, need, .. } = self.arena.item(item);
            if len < need {
                return false;
            }
            if len == need && need > 0 {
                self.take(self.arena.option_at(self.arena.below(item)));
            }
        }
        true
    }

    /// The open item whose number of branches times its impact factor is least. The earliest wins a tie.
    fn best_item(&mut self) -> Option<u32> {
        let arena = &self.arena;
        let rank = |&item: &u32| {
            let Item { len, need, .. } = arena.item(item);
            ((len - need + 1) as u64 * u64::from(self.impacts[item as usize].factor())) << 28
                | u64::from(item)
        };
        let open = arena.open();
        let best = if open.len() <= FULL_SCAN_ITEMS {
            open.iter().map(rank).min()
        } else {
            let changed = arena.changed_since(self.levels.last().map_or(0, |level| level.mark));
            let changed = changed.filter(|&item| arena.item(item).need > 0);
            changed.chain(open.last().copied()).map(|item| rank(&item)).min()
        };
        self.arena.work += if open.len() <= FULL_SCAN_ITEMS { open.len() as u64 } else { 0 };
        best.map(|rank| rank as u32 & ((1 << 28) - 1))
    }

    /// Propagates, then opens a level if there is a choice to make. Returns true at a solution.
    fn settle(&mut self, first_tight: usize, cost_limit: u128) -> bool {
        let path_before = self.path.len();
        let survives = self.propagate(first_tight) && self.prune_by_cost(cost_limit);
        if let Some(level) = self.levels.last().filter(|_| self.tuning.impact_branching) {
            self.impacts[level.item as usize]
                .record(survives.then_some(self.path.len() - path_before));
        }
        if !survives {
            return false;
        }
        if self.arena.live_options == 0 {
            return true;
        }
        if self.wants_hand_off() {
            self.hand_off = HandOff::new(self);
        }
        if self.hand_off.is_some() {
            return false;
        }
        let item = self.best_item().unwrap_or(self.arena.loose());
        let Item { len, need, room, .. } = self.arena.item(item);
        let tight_start = self.levels.last().map_or(0, |level| level.tight_items.end);
        self.arena.tight_items.truncate(tight_start);
        let live_options = self.arena.live_options;
        // The loose options have one more branch than options: taking none of them.
        let branches = (len - need.max(0) + 1) as u32;
        if room == 1 {
            self.arena.use_item(item);
        }
        let mut level = Level {
            item,
            covered: room == 1,
            cursor: item,
            branches: Branches { count: branches, are_nested: room > 1 },
            branches_left: branches,
            live_options,
            mark: self.arena.mark(),
            path_len: self.path.len(),
            excluded_len: self.excluded.len(),
            tight_items: tight_start..self.arena.tight_items.len(),
            blocks: None,
        };
        level.blocks = Blocks::of(&level, &mut self.arena, self.tuning.eager);
        self.levels.push(level);
        false
    }

    fn wants_hand_off(&mut self) -> bool {
        self.tuning.hand_off
            && if self.tuning.eager {
                self.levels.len() == 1
            } else {
                (self.arena.live_options <= self.most_to_hand_off && self.copying_debt <= 0)
                    && HandOff::suits(&self.arena, self.tuning.bitset_bytes)
            }
    }

    /// Returns to the deepest level, and moves it past its next option, which it returns.
    fn next_option(&mut self) -> Option<u32> {
        let level = self.levels.last_mut()?;
        self.arena.rewind(level.mark);
        self.arena.tight_items.truncate(level.tight_items.end);
        self.path.truncate(level.path_len);
        self.excluded.truncate(level.excluded_len);
        if let Some(mut blocks) = level.blocks.take() {
            blocks.advance(level, &mut self.arena);
            level.blocks = Some(blocks);
        }
        level.branches_left -= 1;
        level.cursor = self.arena.below(level.cursor);
        if level.cursor == level.item {
            return None;
        }
        let option = self.arena.option_at(level.cursor);
        self.excluded.push(option);
        level.excluded_len += 1;
        if !level.covered {
            self.arena.remove(option);
            level.keep_changes(&self.arena);
        }
        Some(option)
    }

    /// Runs the handed-off subtree, if there is one, until it has something to report.
    fn advance_hand_off(&mut self, meter: &mut Meter) -> Option<Event> {
        let event = self.hand_off.as_mut()?.advance(meter, &mut self.path);
        if event == Event::Done {
            let HandOff { open, bitset, .. } = self.hand_off.take()?;
            open.iter().zip(bitset.impacts()).for_each(|(&at, &of)| self.impacts[at as usize] = of);
            return None;
        }
        Some(event)
    }

    /// The solutions below the first `path_len` choices that avoid the options already tried.
    fn unit_below(&self, path_len: usize, excluded_len: usize) -> Unit {
        let required = self.path[..path_len].to_vec();
        let taken: HashSet<_> = required.iter().collect();
        let tried = self.excluded[..excluded_len].iter().filter(|option| !taken.contains(option));
        Unit { forbidden: tried.copied().collect(), required, weight: 1 }
    }
}

impl Walk for LinksWalk {
    fn advance(&mut self, meter: &mut Meter) -> Event {
        meter.used_links = true;
        let mut solved = std::mem::take(&mut self.at_root) && {
            self.arena.tight_items = self.arena.open().to_vec();
            self.arena.work += self.arena.tight_items.len() as u64;
            self.settle(0, meter.cost_limit)
        };
        loop {
            let work_before = meter.work;
            meter.work += std::mem::take(&mut self.arena.work);
            meter.solutions += u64::from(solved);
            let pauses = solved && meter.pause_at_solution;
            let event = if pauses { Some(Event::Solution) } else { self.advance_hand_off(meter) };
            self.copying_debt -= (meter.work - work_before) as i64;
            if let Some(event) = event {
                return event;
            }
            while self.levels.pop_if(|level| level.branches_left == 0).is_some() {}
            let Some(level) = self.levels.last() else { return Event::Done };
            if meter.is_spent() {
                return Event::Paused;
            }
            meter.nodes += 1;
            let (covered, first_tight) =
                (level.covered.then_some(level.item), level.tight_items.start);
            solved = self.next_option().is_none_or(|option| {
                self.commit(option, covered);
                self.settle(first_tight, meter.cost_limit)
            });
        }
    }

    fn path(&self) -> &[u32] {
        &self.path
    }

    fn share_left(&self) -> f64 {
        let (left, below) =
            share_left(self.levels.iter().map(|level| (level.branches, level.branches_left)));
        left + self.hand_off.as_ref().map_or(0.0, |hand_off| below * hand_off.bitset.share_left())
    }

    fn fork(&self) -> Option<Fork> {
        let level =
            self.levels.last().filter(|level| level.branches_left == level.branches.count)?;
        let options = self.arena.options_of(level.item).collect();
        Some(Fork { live_options: level.live_options, branches: level.branches, options })
    }

    fn drop_deepest(&mut self) {
        self.levels.pop();
    }

    fn split(&mut self, end: End) -> Option<Unit> {
        let mut unfinished = self.levels.iter_mut().filter(|level| level.branches_left > 0);
        if let Some(level) =
            if end == End::Deepest { unfinished.next_back() } else { unfinished.next() }
        {
            level.branches_left = 0;
            let (path_len, excluded_len) = (level.path_len, level.excluded_len);
            return Some(self.unit_below(path_len, excluded_len));
        }
        let part = self.hand_off.as_mut()?.bitset.split(end)?;
        let HandOff { path_len, origin, .. } = self.hand_off.as_ref()?;
        Some(self.unit_below(*path_len, self.excluded.len()).narrowed(&part, origin))
    }

    fn keep_one_branch(&mut self, pick: &mut dyn FnMut(Branches) -> u32) {
        // A probe walks too little of a subtree to repay its copy, so the debt is forgiven.
        self.copying_debt = 0;
        if let Some(hand_off) = &mut self.hand_off {
            return hand_off.bitset.keep_one_branch(pick);
        }
        let deepest = self.levels.len() - 1;
        let Level { branches_left: count, covered, .. } = self.levels[deepest];
        let has_blocks = self.levels[deepest].blocks.take().is_some();
        for _ in 0..pick(Branches { count, are_nested: !covered }) {
            self.next_option();
        }
        if has_blocks {
            // All the branches share this work, so a probe must not count it once for each.
            blocks::remove_other_colours(1, &mut self.levels[deepest], &mut self.arena);
            self.arena.work = 0;
        }
        self.levels[deepest].branches_left = 1;
    }

    fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    fn set_impacts(&mut self, impacts: &mut dyn Iterator<Item = Impact>) {
        self.impacts.iter_mut().zip(impacts).for_each(|(own, given)| *own = given);
    }

    fn confine(&mut self, unit: &Unit) {
        self.arena.rewind(0);
        self.levels.clear();
        self.path.clear();
        (self.hand_off, self.at_root) = (None, true);
        self.excluded.clone_from(&unit.forbidden);
        self.excluded.sort_unstable();
        self.excluded.dedup();
        self.excluded.iter().for_each(|&option| self.arena.remove(option));
        unit.required.iter().for_each(|&option| self.take(option));
    }
}
