//! Repacks the live part of a frame into a narrower one: columns at once, clashes on demand.

use std::array::from_fn;

use super::bits;
use super::clashes::Clashes;
use super::frame::{Frame, FrameOption, Level};
use super::kernel::{Kernel, LANES, Lanes};

/// The options that a frame keeps of one word of its parent, and where they go.
pub(super) struct Piece {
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

impl Frame {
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
        compress(kernel, &self.pieces, untried, own_untried);
    }

    /// Keeps the columns that the parent's last scan found nonempty.
    #[inline(always)]
    fn compact_columns(&mut self, kernel: impl Kernel, parent: &Frame) {
        // Until the end, `column_items` holds the columns' numbers in the parent.
        self.column_items.resize(parent.counts.len() * LANES, 0);
        let mut columns = 0;
        for (column, &count) in parent.counts.as_flattened().iter().enumerate() {
            self.column_items[columns] = column as u32;
            columns += usize::from(count > 0);
        }
        self.column_items.truncate(columns);
        self.size_columns();

        let source = parent.groups.as_flattened();
        let targets = self.groups.chunks_exact_mut(self.words);
        for (columns, target) in self.column_items.chunks_mut(LANES).zip(targets) {
            let column = |lane: usize| columns[lane.min(columns.len() - 1)] as usize;
            let starts: [usize; LANES] =
                from_fn(|l| column(l) / LANES * parent.words * LANES + column(l) % LANES);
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
            for lane in columns.len()..LANES {
                target.iter_mut().for_each(|lanes| lanes[lane] = 0);
            }
            columns.iter_mut().for_each(|column| *column = parent.column_items[*column as usize]);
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
