//! Repacks the live part of a frame into a narrower one: columns at once, clashes on demand.

use std::array::from_fn;

use super::bits;
use super::clashes::Clashes;
use super::frame::{Frame, FrameOption, Level};
use super::kernel::{Kernel, LANES};

/// Some options of one word of a frame's parent, which all go to one word of the frame.
///
/// A set is packed from its last piece to its first, by shifting each in at the low end. The pieces
/// of a full word shift out all that came before them, so nothing need be cleared in between.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    mask: u64,
    source: u16,
    target: u16,
    /// One less than the piece's number of options, as no shift can be by 64.
    shift: u32,
}

impl Piece {
    #[inline(always)]
    fn shift_in(self, kernel: impl Kernel, packed: u64, word: u64) -> u64 {
        (packed << 1).wrapping_shl(self.shift) | kernel.extract(word, self.mask)
    }
}

/// Packs the options that `pieces` keep of a parent's set into `packed`.
#[inline(always)]
fn compress(kernel: impl Kernel, pieces: &[Piece], set: &[u64], packed: &mut [u64]) {
    let mut word = 0;
    for piece in pieces.iter().rev() {
        word = piece.shift_in(kernel, word, set[usize::from(piece.source)]);
        packed[usize::from(piece.target)] = word;
    }
}

/// The `count` lowest bits of `mask` that are set, which must be fewer than all.
#[inline(always)]
fn lowest(mask: u64, count: u32) -> u64 {
    let mut end = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        end += if (mask & ((1 << (end + step)) - 1)).count_ones() <= count { step } else { 0 };
    }
    mask & ((1 << end) - 1)
}

impl Frame {
    /// Becomes the level that `parent` has just settled and not yet entered, compacted to `words`.
    #[inline(always)]
    pub fn compact(&mut self, kernel: impl Kernel, parent: &Frame, words: usize) {
        let slot = parent.depth;
        let (live, untried) = parent.sets[slot * 2 * parent.words..].split_at(parent.words);
        (self.words, self.slots) = (words, 0);
        self.pieces.clear();
        let mut filled = 0;
        for (source, mut rest) in live.iter().copied().enumerate() {
            while rest != 0 {
                let room = 64 - filled % 64;
                let mask = if rest.count_ones() > room { lowest(rest, room) } else { rest };
                let (source, target) = (source as u16, (filled / 64) as u16);
                self.pieces.push(Piece { mask, source, target, shift: mask.count_ones() - 1 });
                filled += mask.count_ones();
                rest ^= mask;
            }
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
        self.compact_columns(kernel, parent);

        self.quota_columns.clear();
        self.quotas.clear();
        let quotas = &parent.quotas[slot * parent.quota_count..];
        for (column, &quota) in parent.quota_columns.chunks_exact(parent.words).zip(quotas) {
            if quota.need > 0 || bits::common(column, live) as i32 > quota.room {
                let start = self.quota_columns.len();
                self.quota_columns.resize(start + words, 0);
                compress(kernel, &self.pieces, column, &mut self.quota_columns[start..]);
                self.quotas.push(quota);
            }
        }
        self.quota_count = self.quotas.len();

        self.depth = 1;
        self.make_room();
        let level = parent.levels[slot];
        let item = level.column.map(|column| parent.column_items[usize::from(column)]);
        let column =
            item.map(|item| self.column_items.partition_point(|&other| other < item) as u16);
        self.levels[0] = Level { column, ..level };
        let (own_live, own_untried) = self.sets[..2 * words].split_at_mut(words);
        bits::fill(own_live, self.options.len());
        own_untried.fill(0);
        compress(kernel, &self.pieces, untried, own_untried);
    }

    /// Keeps the columns that the parent's last scan found nonempty.
    #[inline(always)]
    fn compact_columns(&mut self, kernel: impl Kernel, parent: &Frame) {
        // Until the end, `column_items` holds the columns' numbers in the parent.
        self.column_items.resize(parent.counts.len() * LANES, 0);
        let mut columns = 0;
        for (group, counts) in parent.counts.iter().enumerate() {
            for (lane, &count) in counts.0.iter().enumerate() {
                self.column_items[columns] = (group * LANES + lane) as u32;
                columns += usize::from(count > 0);
            }
        }
        self.column_items.truncate(columns);
        self.size_columns();

        let targets = self.groups.chunks_exact_mut(self.words);
        for (columns, target) in self.column_items.chunks_mut(LANES).zip(targets) {
            let sources: [_; LANES] = from_fn(|lane| {
                let column = columns[lane.min(columns.len() - 1)] as usize;
                (&parent.groups[column / LANES * parent.words..][..parent.words], column % LANES)
            });
            let mut packed = [0; LANES];
            for piece in self.pieces.iter().rev() {
                for (packed, (group, lane)) in packed.iter_mut().zip(sources) {
                    *packed =
                        piece.shift_in(kernel, *packed, group[usize::from(piece.source)].0[lane]);
                }
                target[usize::from(piece.target)].0 = packed;
            }
            for lane in columns.len()..LANES {
                target.iter_mut().for_each(|lanes| lanes.0[lane] = 0);
            }
            columns.iter_mut().for_each(|column| *column = parent.column_items[*column as usize]);
        }
    }

    /// Fills in what `option` rules out, from the nearest ancestor that knows.
    #[inline]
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
