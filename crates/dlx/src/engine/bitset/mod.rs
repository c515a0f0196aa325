//! Search on bit sets, where a node is one set of live options and nothing is undone.
//!
//! Each item that must be covered exactly once is a *column*: the set of its options. Each option
//! has the set of those that it clashes with, which is all that remains of secondary items and
//! colours. Items with room for several options are *quotas*, counted down as in Knuth's
//! Algorithm M.
//!
//! When the live options fit in half the words, the search goes on in a new [`Frame`] that holds
//! only them and the open columns, so that the deep levels, where the nodes are, work on few words.
//!
//! A walk that only counts hands subtrees of middling size to [`lockstep`].
//!
//! Invariant: a column that the path covers has no live option, and every other column of a level
//! has at least two.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod clashes;
mod compaction;
mod fit;
mod frame;
mod kernel;
mod lockstep;
mod node;

use super::impact::Impact;
use super::{Branches, CostBound, End, Event, Fork, Meter, Tuning, Walk, share_left};
use crate::instance::{Matrix, Unit};
use clashes::Clashes;
pub(crate) use fit::{fits, suits};
pub(super) use fit::{has_ids_for, least_bytes, suits_size, walks_within};
use frame::{Frame, Level};
use kernel::{Kernel, Portable};
use node::{ANY_WIDTH, Exit, Shared, Stepper};

/// A frame keeps at most 16 MiB of clashes, whose full table is quadratic in the options.
const CLASH_WORDS: usize = 1 << 21;
/// Tests keep only this many words, so that even a small matrix has clashes evicted.
const EAGER_CLASH_WORDS: usize = 40;
/// Work units for a compaction, besides those for its options and columns.
const COMPACTION_WORK: u64 = 100;

pub(super) struct Bitset {
    /// The first `in_use` are the root and its ever narrower descendants; the rest await reuse.
    frames: Vec<Frame>,
    in_use: usize,
    shared: Shared,
    scratch: Vec<u64>,
    at_root: bool,
    /// Whether lockstep has just been considered, so that the next branch must be tried.
    has_considered: bool,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Avx2>,
}

impl Bitset {
    pub fn new(matrix: Matrix, cost_bound: Option<CostBound>, tuning: Tuning) -> Self {
        let impacts = vec![Impact::UNTRIED; matrix.item_count()];
        assert!(has_ids_for(&matrix), "the matrix is too large for 16-bit ids");
        let path = vec![0; matrix.option_count()];
        let clashes = Clashes::new(matrix);
        let mut root =
            Frame::root(&clashes, if tuning.eager { EAGER_CLASH_WORDS } else { CLASH_WORDS });
        root.load_factors(&impacts);
        let Tuning { compaction, impact_branching, eager, .. } = tuning;
        Self {
            scratch: vec![0; 2 * root.words],
            frames: vec![root],
            in_use: 1,
            shared: Shared {
                clashes,
                path,
                path_len: 0,
                root: Unit::whole(),
                lockstep: Default::default(),
                impacts,
                cost_bound,
                impact_branching,
                compaction,
                eager,
            },
            at_root: true,
            has_considered: false,
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Avx2::detect().filter(|_| tuning.vectors),
        }
    }

    fn advance_with(&mut self, kernel: impl Kernel, meter: &mut Meter) -> Event {
        loop {
            if self.frames[self.in_use - 1].depth == 0 && !std::mem::take(&mut self.at_root) {
                if self.in_use == 1 {
                    return Event::Done;
                }
                self.in_use -= 1;
                if self.frames[self.in_use].words > 1 {
                    self.frames[self.in_use - 1].load_factors(&self.shared.impacts);
                }
                continue;
            }
            let exit = if self.frames[self.in_use - 1].quota_count > 0
                || self.shared.cost_bound.is_some()
            {
                self.run_frame::<true>(kernel, meter)
            } else {
                self.run_frame::<false>(kernel, meter)
            };
            self.has_considered = matches!(exit, Exit::Large);
            match exit {
                Exit::Solution => return Event::Solution,
                Exit::Paused => return Event::Paused,
                Exit::Exhausted => {}
                Exit::Large => lockstep::try_level(
                    kernel,
                    &mut self.frames[self.in_use - 1],
                    &mut self.shared,
                    meter,
                ),
                Exit::Compact(words) => self.enter_frame(kernel, words, meter),
            }
        }
    }

    fn run_frame<const QUOTAS: bool>(&mut self, kernel: impl Kernel, meter: &mut Meter) -> Exit {
        match self.frames[self.in_use - 1].words {
            1 => self.run_width::<_, 1, QUOTAS>(kernel, meter),
            2 => self.run_width::<_, 2, QUOTAS>(kernel, meter),
            3 => self.run_width::<_, 3, QUOTAS>(kernel, meter),
            4 => self.run_width::<_, 4, QUOTAS>(kernel, meter),
            5 if !QUOTAS => self.run_width::<_, 5, false>(kernel, meter),
            6 if !QUOTAS => self.run_width::<_, 6, false>(kernel, meter),
            7 if !QUOTAS => self.run_width::<_, 7, false>(kernel, meter),
            8 if !QUOTAS => self.run_width::<_, 8, false>(kernel, meter),
            _ => self.run_width::<_, ANY_WIDTH, QUOTAS>(kernel, meter),
        }
    }

    fn run_width<K: Kernel, const WORDS: usize, const QUOTAS: bool>(
        &mut self,
        kernel: K,
        meter: &mut Meter,
    ) -> Exit {
        let (ancestors, frames) = self.frames.split_at_mut(self.in_use - 1);
        let (frame, shared, scratch) = (&mut frames[0], &mut self.shared, &mut self.scratch[..]);
        let considered_at = if self.has_considered { meter.nodes } else { u64::MAX };
        let node_offset = shared.lockstep.walk_nodes().wrapping_sub(meter.nodes);
        let large_nodes = shared.lockstep.least_nodes(meter, shared.eager);
        kernel.enter(
            #[inline(always)]
            move || {
                let path_len = shared.path_len;
                let mut stepper = Stepper::<K, WORDS, QUOTAS> {
                    kernel,
                    frame,
                    ancestors,
                    shared,
                    meter: meter.clone(),
                    path_len,
                    open_columns: 0,
                    node_offset,
                    large_nodes,
                    considered_at,
                };
                let exit = stepper.run(scratch);
                stepper.shared.path_len = stepper.path_len;
                stepper
                    .shared
                    .lockstep
                    .record_own(stepper.meter.nodes - meter.nodes, stepper.meter.work - meter.work);
                *meter = stepper.meter;
                exit
            },
        )
    }

    fn enter_frame(&mut self, kernel: impl Kernel, words: usize, meter: &mut Meter) {
        if self.frames.len() == self.in_use {
            self.frames.push(Frame::default());
        }
        let (ancestors, frames) = self.frames.split_at_mut(self.in_use);
        let (parent, frame) = (&ancestors[self.in_use - 1], &mut frames[0]);
        kernel.enter(
            #[inline(always)]
            || frame.compact(kernel, parent, words),
        );
        if words > 1 {
            frame.load_factors(&self.shared.impacts);
        }
        let words_read = (frame.column_items.len() + frame.quota_count) * parent.words;
        let work = frame.options.len() + parent.column_items.len() + words_read / 2;
        meter.work += COMPACTION_WORK + work as u64;
        self.shared.lockstep.record_own(0, COMPACTION_WORK + work as u64);
        self.in_use += 1;
    }
}

impl Walk for Bitset {
    fn advance(&mut self, meter: &mut Meter) -> Event {
        meter.used_bitset = true;
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = self.avx2 {
            return self.advance_with(kernel, meter);
        }
        self.advance_with(Portable, meter)
    }

    fn path(&self) -> &[u32] {
        &self.shared.path[..self.shared.path_len]
    }

    fn share_left(&self) -> f64 {
        let levels =
            self.frames[..self.in_use].iter().flat_map(|frame| &frame.levels[..frame.depth]);
        share_left(levels.map(|level| (level.branches, level.branches_left))).0
    }

    fn fork(&self) -> Option<Fork> {
        let frame = &self.frames[self.in_use - 1];
        let Level { branches, branches_left, .. } = frame.levels[frame.depth - 1];
        (branches_left == branches.count).then(|| Fork {
            live_options: bits::len(frame.live(frame.depth - 1)) as usize,
            branches,
            options: frame.in_matrix(frame.untried(frame.depth - 1)),
        })
    }

    fn drop_deepest(&mut self) {
        let frame = &mut self.frames[self.in_use - 1];
        frame.levels[frame.depth - 1].branches_left = 0;
    }

    fn split(&mut self, end: End) -> Option<Unit> {
        let frames = &self.frames;
        let levels = (0..self.in_use)
            .flat_map(|frame| (0..frames[frame].depth).map(move |slot| (frame, slot)));
        let mut unfinished =
            levels.filter(|&(frame, slot)| frames[frame].levels[slot].branches_left > 0);
        let (frame, slot) =
            if end == End::Deepest { unfinished.next_back() } else { unfinished.next() }?;
        let frame = &mut self.frames[frame];
        frame.levels[slot].branches_left = 0;
        let required = self.shared.path[..frame.levels[slot].path_len as usize].to_vec();
        let matrix = self.shared.clashes.matrix();
        // Options that clash with the path need no mention.
        let options = matrix.option_count();
        let mut accounted = vec![0; bits::words_for(options)];
        for &option in &required {
            self.shared.clashes.collect(option, &mut accounted);
        }
        for option in frame.in_matrix(frame.live(slot)) {
            bits::insert(&mut accounted, option as usize);
        }
        let forbidden = (0..options).filter(|&option| !bits::contains(&accounted, option));
        let forbidden = forbidden.map(|option| option as u32).collect();
        Some(Unit { required, forbidden, weight: 1 })
    }

    fn keep_one_branch(&mut self, pick: &mut dyn FnMut(Branches) -> u32) {
        let frame = &mut self.frames[self.in_use - 1];
        let slot = frame.depth - 1;
        let count = std::mem::replace(&mut frame.levels[slot].branches_left, 1);
        let are_nested = frame.levels[slot].branches.are_nested;
        let (live, untried) = frame.sets[slot * 2 * frame.words..].split_at_mut(frame.words);
        let mut skipped = pick(Branches { count, are_nested });
        for (live, untried) in live.iter_mut().zip(untried) {
            let before = *untried;
            if skipped >= before.count_ones() {
                (*untried, skipped) = (0, skipped - before.count_ones());
            } else {
                (0..std::mem::take(&mut skipped)).for_each(|_| *untried &= *untried - 1);
            }
            *live &= !(before ^ *untried);
        }
    }

    fn impacts(&self) -> &[Impact] {
        &self.shared.impacts
    }

    fn set_impacts(&mut self, impacts: &mut dyn Iterator<Item = Impact>) {
        self.shared.impacts.iter_mut().zip(impacts).for_each(|(own, given)| *own = given);
        self.frames[0].load_factors(&self.shared.impacts);
    }

    fn confine(&mut self, unit: &Unit) {
        self.shared.root = unit.clone();
        self.shared.path_len = 0;
        self.frames[0].reset(self.shared.clashes.matrix());
        (self.in_use, self.at_root) = (1, true);
    }
}
