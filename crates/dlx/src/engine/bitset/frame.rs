//! A subproblem packed as tightly as it can be: its options and rows are numbered from 0.

use super::bits;
use super::clashes::Clashes;
use super::kernel::{Kernel, LANES, Lanes};
use crate::matrix::{Bounds, Matrix};

#[derive(Clone, Copy)]
pub(super) struct FrameOption {
    pub in_matrix: u16,
    in_parent: u16,
    /// How many rows it covers.
    pub rows: u16,
    /// Whether its set in `clashes` has been filled in.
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
    pub branches_left: u32,
    pub path_len: u32,
    pub open_rows: u32,
}

#[derive(Default)]
pub(super) struct Frame {
    pub words: usize,
    pub options: Vec<FrameOption>,
    /// The rows of the items that must be covered exactly once, laid out for the kernels.
    pub groups: Vec<Lanes>,
    pub row_items: Vec<u32>,
    /// The last census, one for each group.
    pub counts: Vec<Lanes>,
    /// For each option, the options that it rules out. Most are never taken, so this is lazy.
    pub clashes: Vec<u64>,
    /// For each quota, the set of its options.
    pub quota_rows: Vec<u64>,
    pub quota_count: usize,
    /// The options of the parent frame that this one has.
    kept: Vec<u64>,

    /// The first `depth` levels are in use. Each has a slot in `sets` (the live options, then the
    /// untried ones) and in `quotas`; so has the node being settled, just past them.
    pub levels: Vec<Level>,
    pub depth: usize,
    pub sets: Vec<u64>,
    pub quotas: Vec<Quota>,

    /// Branches tried in this frame and its descendants.
    pub nodes: u64,
}

impl Frame {
    /// The frame of the whole matrix.
    pub fn root(clashes: &Clashes) -> Self {
        let matrix = clashes.matrix();
        let is_row = |&item: &u32| matrix.bounds(item) == Bounds::ONCE;
        let option = |option| FrameOption {
            in_matrix: option as u16,
            in_parent: 0,
            rows: matrix.entries(option).iter().filter(|entry| is_row(&entry.item)).count() as u16,
            has_clashes: false,
        };
        let words = bits::words_for(matrix.option_count());
        let mut frame = Self {
            words,
            options: matrix.options().map(option).collect(),
            row_items: matrix.items().filter(is_row).collect(),
            clashes: vec![0; matrix.option_count() * words],
            ..Self::default()
        };
        frame.clear_rows();
        for (row, &item) in frame.row_items.iter().enumerate() {
            let group = &mut frame.groups[row / LANES * words..];
            for (lanes, &word) in group.iter_mut().zip(clashes.row(item)) {
                lanes[row % LANES] = word;
            }
        }
        for item in matrix.items().filter(|&item| matrix.bounds(item).most > 1) {
            frame.quota_rows.extend(clashes.row(item));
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
    fn clear_rows(&mut self) {
        let groups = self.row_items.len().div_ceil(LANES);
        self.groups.clear();
        self.groups.resize(groups * self.words, [0; LANES]);
        self.counts.resize(groups, [0; LANES]);
    }

    /// Makes sure that there are slots for the node being settled and for one below it.
    #[inline(always)]
    pub fn make_room(&mut self) {
        let slots = self.depth + 2;
        if self.levels.len() < slots {
            self.levels.resize(slots, Level::default());
        }
        if self.sets.len() < slots * 2 * self.words {
            self.sets.resize(slots * 2 * self.words, 0);
        }
        if self.quotas.len() < slots * self.quota_count {
            self.quotas.resize(slots * self.quota_count, Quota::default());
        }
    }

    pub fn live(&self, slot: usize) -> &[u64] {
        &self.sets[slot * 2 * self.words..][..self.words]
    }

    /// Becomes the level that `parent` has just settled and not yet entered, compacted to `words`.
    #[inline(always)]
    pub fn compact(&mut self, kernel: impl Kernel, parent: &Frame, words: usize) {
        let slot = parent.depth;
        let (live, untried) = parent.sets[slot * 2 * parent.words..].split_at(parent.words);
        (self.words, self.nodes) = (words, 0);
        self.kept.clear();
        self.kept.extend_from_slice(live);
        self.options.clear();
        bits::for_each(live, |option| {
            let inherited = parent.options[option];
            self.options.push(FrameOption {
                in_parent: option as u16,
                has_clashes: false,
                ..inherited
            });
        });
        if self.clashes.len() < self.options.len() * words {
            self.clashes.resize(self.options.len() * words, 0);
        }
        self.compact_rows(kernel, parent);

        self.quota_rows.clear();
        self.quotas.clear();
        let quotas = &parent.quotas[slot * parent.quota_count..];
        for (row, &quota) in parent.quota_rows.chunks_exact(parent.words).zip(quotas) {
            if quota.need > 0 || bits::common(row, live) as i32 > quota.room {
                let start = self.quota_rows.len();
                self.quota_rows.resize(start + words, 0);
                kernel.compress(row, live, &mut self.quota_rows[start..]);
                self.quotas.push(quota);
            }
        }
        self.quota_count = self.quotas.len();

        self.depth = 1;
        self.make_room();
        self.levels[0] = parent.levels[slot];
        let (own_live, own_untried) = self.sets[..2 * words].split_at_mut(words);
        bits::fill(own_live, self.options.len());
        own_untried.fill(0);
        kernel.compress(untried, live, own_untried);
    }

    /// Keeps the rows that the parent's last census found inhabited.
    #[inline(always)]
    fn compact_rows(&mut self, kernel: impl Kernel, parent: &Frame) {
        // Until the end, `row_items` holds the rows' numbers in the parent.
        self.row_items.resize(parent.counts.len() * LANES, 0);
        let mut rows = 0;
        for (row, &count) in parent.counts.as_flattened().iter().enumerate() {
            self.row_items[rows] = row as u32;
            rows += usize::from(count > 0);
        }
        self.row_items.truncate(rows);
        self.clear_rows();

        let place = |row: usize, words: usize| row / LANES * words * LANES + row % LANES;
        let (source, target) = (parent.groups.as_flattened(), self.groups.as_flattened_mut());
        let mut filled = 0;
        for (index, &mask) in self.kept.iter().enumerate().filter(|(_, mask)| **mask != 0) {
            let (word, shift) = (filled / 64, filled % 64);
            filled += mask.count_ones() as usize;
            let spills = filled > 64 * (word + 1);
            for (row, &old) in self.row_items.iter().enumerate() {
                let options = source[place(old as usize, parent.words) + index * LANES];
                let packed = kernel.extract(options, mask);
                let at = place(row, self.words) + word * LANES;
                target[at] |= packed << shift;
                if spills {
                    target[at + LANES] = packed >> (64 - shift);
                }
            }
        }
        for row in &mut self.row_items {
            *row = parent.row_items[*row as usize];
        }
    }

    /// Fills in what `option` rules out, from the nearest ancestor that knows.
    pub fn find_clashes(
        &mut self,
        kernel: impl Kernel,
        option: usize,
        ancestors: &mut [Frame],
        root: &mut Clashes,
    ) {
        kernel.enter(
            #[inline(always)]
            || {
                self.options[option].has_clashes = true;
                let clashes = &mut self.clashes[option * self.words..][..self.words];
                let Some((parent, ancestors)) = ancestors.split_last_mut() else {
                    return root.collect(option as u32, clashes);
                };
                let in_parent = usize::from(self.options[option].in_parent);
                if !parent.options[in_parent].has_clashes {
                    parent.find_clashes(kernel, in_parent, ancestors, root);
                }
                clashes.fill(0);
                kernel.compress(&parent.clashes[in_parent * parent.words..], &self.kept, clashes);
            },
        );
    }
}
