//! A subproblem packed as tightly as it can be: its options and columns are numbered from 0.

use super::bits;
use super::clashes::Clashes;
use super::compaction::Piece;
use super::kernel::{LANES, Lanes};
use crate::engine::Branches;
use crate::engine::impact::Impact;
use crate::instance::{Bounds, Matrix};

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct FrameOption {
    pub in_matrix: u16,
    pub in_parent: u16,
    /// How many columns the option covers.
    pub columns: u16,
    /// Whether the option's set in `clashes` has been filled in.
    pub has_clashes: bool,
}

/// What is left of the bounds of an item that may be covered more than once.
#[derive(Clone, Copy, Default)]
pub(super) struct Quota {
    pub need: i32,
    pub room: i32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    pub branches: Branches,
    pub branches_left: u32,
    pub path_len: u32,
    pub open_columns: u32,
    /// The walk's nodes when this level was opened, or `u64::MAX` once lockstep has failed on it.
    pub nodes_before: u64,
    /// The column that the level branches on, if its impact is being measured.
    pub column: Option<u16>,
}

#[derive(Default)]
pub(super) struct Frame {
    pub words: usize,
    pub options: Vec<FrameOption>,
    /// The columns of the items that must be covered exactly once, laid out for the kernels.
    pub groups: Vec<Lanes>,
    pub column_items: Vec<u32>,
    /// The last scan, one for each group.
    pub counts: Vec<Lanes>,
    /// For each column, a copy of its item's factor.
    pub factors: Vec<Lanes>,
    /// For each option, the options that it rules out. Most are never taken, so this is lazy.
    /// In a wide frame, options share slots: `option & slot_mask`, each held by its `owners` entry.
    pub clashes: Vec<u64>,
    pub slot_mask: usize,
    pub owners: Vec<u16>,
    /// The most words that `clashes` may take.
    pub clash_words: usize,
    /// For each quota, the set of its options.
    pub quota_columns: Vec<u64>,
    pub quota_count: usize,
    /// The options of the parent frame that this one has.
    pub pieces: Vec<Piece>,

    /// The first `depth` levels are in use. Each has a slot in `sets` (the live options, then the
    /// untried ones) and in `quotas`; so has the node being settled, just past them.
    pub levels: Vec<Level>,
    pub depth: usize,
    /// The number of slots that `levels`, `sets` and `quotas` all have room for.
    pub slots: usize,
    pub sets: Vec<u64>,
    pub quotas: Vec<Quota>,
}

impl Frame {
    /// The frame of the whole matrix.
    pub fn root(clashes: &Clashes, clash_words: usize) -> Self {
        let matrix = clashes.matrix();
        let is_column = |&item: &u32| matrix.bounds(item) == Bounds::ONCE;
        let option = |option| FrameOption {
            in_matrix: option as u16,
            in_parent: 0,
            columns: matrix.entries(option).iter().filter(|entry| is_column(&entry.item)).count()
                as u16,
            has_clashes: false,
        };
        let words = bits::words_for(matrix.option_count());
        let mut frame = Self {
            words,
            options: matrix.options().map(option).collect(),
            column_items: matrix.items().filter(is_column).collect(),
            clash_words,
            ..Self::default()
        };
        frame.size_columns();
        frame.size_clashes();
        for (column, &item) in frame.column_items.iter().enumerate() {
            let group = &mut frame.groups[column / LANES * words..];
            for (lanes, &word) in group.iter_mut().zip(clashes.column(item)) {
                lanes.0[column % LANES] = word;
            }
        }
        for item in matrix.items().filter(|&item| matrix.bounds(item).most > 1) {
            frame.quota_columns.extend(clashes.column(item));
            frame.quota_count += 1;
        }
        frame.reset(matrix);
        frame
    }

    /// Takes the root frame back to where nothing is chosen.
    pub fn reset(&mut self, matrix: &Matrix) {
        self.depth = 0;
        self.make_room();
        let bounds = matrix.items().map(|item| matrix.bounds(item));
        for (quota, bounds) in self.quotas.iter_mut().zip(bounds.filter(|b| b.most > 1)) {
            *quota = Quota { need: bounds.least as i32, room: bounds.most as i32 };
        }
    }

    #[inline(always)]
    pub fn size_columns(&mut self) {
        let groups = self.column_items.len().div_ceil(LANES);
        self.groups.resize(groups * self.words, Lanes::default());
        self.counts.resize(groups, Lanes::default());
    }

    #[inline(always)]
    pub fn size_clashes(&mut self) {
        let mut slots = self.options.len();
        self.slot_mask = usize::MAX;
        self.owners.clear();
        if slots * self.words > self.clash_words {
            slots = 1 << (self.clash_words / self.words).max(1).ilog2();
            self.slot_mask = slots - 1;
            self.owners.extend(0..slots as u16);
        }
        if self.clashes.len() < slots * self.words {
            // The pages of a fresh allocation cost nothing until they are used, unlike those of a cleared one.
            self.clashes = vec![0; (slots * self.words).next_power_of_two()];
        }
    }

    /// Makes sure that there are slots for the node being settled and for one below it.
    #[inline(always)]
    pub fn make_room(&mut self) {
        if self.slots < self.depth + 2 {
            self.grow();
        }
    }

    fn grow(&mut self) {
        self.slots = self.levels.len().max(self.depth + 2);
        self.levels.resize(self.slots, Level::default());
        self.sets.resize(self.sets.len().max(self.slots * 2 * self.words), 0);
        self.quotas.resize(self.slots * self.quota_count, Quota::default());
    }

    pub fn load_factors(&mut self, impacts: &[Impact]) {
        self.factors.resize(self.counts.len(), Lanes::default());
        for (factors, items) in self.factors.iter_mut().zip(self.column_items.chunks(LANES)) {
            for (factor, &item) in factors.0.iter_mut().zip(items) {
                *factor = impacts[item as usize].factor().into();
            }
        }
    }

    /// Roughly how many steps a node takes with these numbers of words, open columns and quotas.
    #[inline(always)]
    pub fn node_steps(words: usize, columns: usize, quotas: usize) -> usize {
        /// A node copies and subtracts sets. That weighs more with quotas, which take the slower loop.
        const STEPS_PER_WORD: [usize; 2] = [0, 6];
        words * (columns.div_ceil(LANES) + quotas + STEPS_PER_WORD[usize::from(quotas > 0)])
    }

    /// The options of a set of this frame, by their numbers in the matrix.
    pub fn in_matrix(&self, set: &[u64]) -> Vec<u32> {
        let mut options = Vec::new();
        bits::for_each(set, |option| options.push(self.options[option].in_matrix.into()));
        options
    }

    pub fn live(&self, slot: usize) -> &[u64] {
        &self.sets[slot * 2 * self.words..][..self.words]
    }

    pub fn untried(&self, slot: usize) -> &[u64] {
        &self.sets[(slot * 2 + 1) * self.words..][..self.words]
    }
}
