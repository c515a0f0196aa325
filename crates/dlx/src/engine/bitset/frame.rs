//! A subproblem packed as tightly as it can be: its options and rows are numbered from 0.

use std::array::from_fn;

use super::bits;
use super::clashes::Clashes;
use super::kernel::{Kernel, LANES, Lanes};
use crate::engine::Branches;
use crate::engine::focus::Focus;
use crate::matrix::{Bounds, Matrix};

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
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
    pub branches: Branches,
    pub branches_left: u32,
    pub path_len: u32,
    pub open_rows: u32,
    /// The row that it branches on, if there is something to learn from that.
    pub row: Option<u16>,
}

/// The options that a frame keeps of one word of its parent, and where they go.
struct Piece {
    word: usize,
    mask: u64,
    shift: u32,
    /// The word that they fill up, if they do.
    fills: Option<usize>,
}

/// Packs the options that `pieces` keep of a parent's set into `packed`.
#[inline(always)]
fn compress(kernel: impl Kernel, pieces: &[Piece], set: &[u64], packed: &mut [u64]) {
    let (mut word, mut next) = (0, 0);
    for piece in pieces {
        let options = kernel.extract(set[piece.word], piece.mask);
        word |= options << piece.shift;
        if let Some(full) = piece.fills {
            packed[full] = word;
            (word, next) = (options >> 1 >> (63 - piece.shift), full + 1);
        }
    }
    if let Some(last) = packed.get_mut(next) {
        *last = word;
    }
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
    /// For each row, a copy of its item's factor.
    pub factors: Vec<Lanes>,
    /// For each option, the options that it rules out. Most are never taken, so this is lazy.
    /// In a wide frame, options share slots: `option & slot_mask`, each held by its `owners` entry.
    pub clashes: Vec<u64>,
    pub slot_mask: usize,
    owners: Vec<u16>,
    /// The most words that `clashes` may take.
    clash_words: usize,
    /// For each quota, the set of its options.
    pub quota_rows: Vec<u64>,
    pub quota_count: usize,
    /// The options of the parent frame that this one has.
    pieces: Vec<Piece>,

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
    pub fn root(clashes: &Clashes, clash_words: usize) -> Self {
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
            clash_words,
            ..Self::default()
        };
        frame.size_rows();
        frame.size_clashes();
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
    fn size_rows(&mut self) {
        let groups = self.row_items.len().div_ceil(LANES);
        self.groups.resize(groups * self.words, [0; LANES]);
        self.counts.resize(groups, [0; LANES]);
    }

    #[inline(always)]
    fn size_clashes(&mut self) {
        let mut slots = self.options.len();
        self.slot_mask = usize::MAX;
        self.owners.clear();
        if slots * self.words > self.clash_words {
            slots = 1 << (self.clash_words / self.words).max(1).ilog2();
            self.slot_mask = slots - 1;
            self.owners.extend(0..slots as u16);
        }
        if self.clashes.len() < slots * self.words {
            // A fresh allocation, whose pages cost nothing until they are used.
            self.clashes = vec![0; (slots * self.words).next_power_of_two()];
        }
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

    pub fn load_factors(&mut self, focus: &[Focus]) {
        self.factors.resize(self.counts.len(), [0; LANES]);
        for (factor, &item) in self.factors.as_flattened_mut().iter_mut().zip(&self.row_items) {
            *factor = focus[item as usize].factor().into();
        }
    }

    /// About the steps that a node takes with these many words, open rows and quotas.
    #[inline(always)]
    pub fn node_steps(words: usize, rows: usize, quotas: usize) -> usize {
        /// Copying and subtracting sets. Quotas take the slower loop, where that weighs more.
        const STEPS_PER_WORD: [usize; 2] = [0, 6];
        words * (rows.div_ceil(LANES) + quotas + STEPS_PER_WORD[usize::from(quotas > 0)])
    }

    #[inline(always)]
    pub fn steps(&self) -> usize {
        Self::node_steps(self.words, self.row_items.len(), self.quota_count)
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
        self.pieces.clear();
        let mut filled = 0;
        for (word, &mask) in live.iter().enumerate().filter(|(_, mask)| **mask != 0) {
            let (target, shift) = (filled as usize / 64, filled % 64);
            filled += mask.count_ones();
            let fills = (filled as usize / 64 > target).then_some(target);
            self.pieces.push(Piece { word, mask, shift, fills });
        }
        self.options.resize(filled as usize, FrameOption::default());
        let mut options = self.options.iter_mut();
        bits::for_each(
            live,
            #[inline(always)]
            |number| {
                if let Some(option) = options.next() {
                    let inherited = parent.options[number];
                    *option =
                        FrameOption { in_parent: number as u16, has_clashes: false, ..inherited };
                }
            },
        );
        self.clash_words = parent.clash_words;
        self.size_clashes();
        self.compact_rows(kernel, parent);

        self.quota_rows.clear();
        self.quotas.clear();
        let quotas = &parent.quotas[slot * parent.quota_count..];
        for (row, &quota) in parent.quota_rows.chunks_exact(parent.words).zip(quotas) {
            if quota.need > 0 || bits::common(row, live) as i32 > quota.room {
                let start = self.quota_rows.len();
                self.quota_rows.resize(start + words, 0);
                compress(kernel, &self.pieces, row, &mut self.quota_rows[start..]);
                self.quotas.push(quota);
            }
        }
        self.quota_count = self.quotas.len();

        self.depth = 1;
        self.make_room();
        let level = parent.levels[slot];
        let item = level.row.map(|row| parent.row_items[usize::from(row)]);
        let row = item.map(|item| self.row_items.partition_point(|&other| other < item) as u16);
        self.levels[0] = Level { row, ..level };
        let (own_live, own_untried) = self.sets[..2 * words].split_at_mut(words);
        bits::fill(own_live, self.options.len());
        compress(kernel, &self.pieces, untried, own_untried);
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
        self.size_rows();

        let source = parent.groups.as_flattened();
        let targets = self.groups.chunks_exact_mut(self.words);
        for (rows, target) in self.row_items.chunks_mut(LANES).zip(targets) {
            let row = |lane: usize| rows[lane.min(rows.len() - 1)] as usize;
            let starts: [usize; LANES] =
                from_fn(|l| row(l) / LANES * parent.words * LANES + row(l) % LANES);
            let mut packed = [0; LANES];
            for piece in &self.pieces {
                let options: Lanes =
                    from_fn(|l| kernel.extract(source[starts[l] + piece.word * LANES], piece.mask));
                packed = from_fn(|lane| packed[lane] | options[lane] << piece.shift);
                if let Some(full) = piece.fills {
                    target[full] = packed;
                    packed = options.map(|options| options >> 1 >> (63 - piece.shift));
                }
            }
            if self.options.len() < 64 * self.words {
                target[self.words - 1] = packed;
            }
            for lane in rows.len()..LANES {
                target.iter_mut().for_each(|lanes| lanes[lane] = 0);
            }
            rows.iter_mut().for_each(|row| *row = parent.row_items[*row as usize]);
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
                let slot = option & self.slot_mask;
                if let Some(owner) = self.owners.get_mut(slot) {
                    self.options[usize::from(*owner)].has_clashes = false;
                    *owner = option as u16;
                }
                self.options[option].has_clashes = true;
                let clashes = &mut self.clashes[slot * self.words..][..self.words];
                let Some((parent, ancestors)) = ancestors.split_last_mut() else {
                    clashes.fill(0);
                    return root.collect(option as u32, clashes);
                };
                let in_parent = usize::from(self.options[option].in_parent);
                if !parent.options[in_parent].has_clashes {
                    parent.find_clashes(kernel, in_parent, ancestors, root);
                }
                compress(
                    kernel,
                    &self.pieces,
                    &parent.clashes[(in_parent & parent.slot_mask) * parent.words..],
                    clashes,
                );
            },
        );
    }
}
