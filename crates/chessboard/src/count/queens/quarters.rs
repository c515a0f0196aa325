//! Lists a half whose queens fill all its rows and columns, by pairing two quarters.
//!
//! Row by row, most partial placements of such a half lead nowhere. But however its columns are
//! shared between its outer and inner rows, the same few placements of those rows turn up in many
//! halves, and so they are remembered.

use std::ops::Range;

use foldhash::HashMap;

use super::cells::{Cells, SIDE, ones};
use super::kernels::Kernels;
use super::lanes::LANES;
use super::states::States;
use super::tiles::{Share, Tile};

/// A quarter's placements grow as the factorial of its rows, and all of them are stored.
const MOST_ROWS: usize = 6;
/// The factorial of `MOST_ROWS`.
const MOST_PLACEMENTS: usize = 720;

/// The numbers of rows of a half for which this beats going row by row.
pub(super) const HALF_ROWS: Range<usize> = 6..2 * MOST_ROWS + 1;

/// The room that is left is checked after this many ways to share the columns.
const SHARES_PER_BATCH: usize = 128;

/// A tile takes as much memory as this many states.
const TILE_SIZE: usize = 12;

/// Queens in the first rows of a quarter: the columns that they leave, and their whole diagonals.
#[derive(Clone, Copy, Default)]
struct Partial {
    unused: u32,
    left: u64,
    right: u64,
}

impl Partial {
    fn with(self, row: usize, column: usize) -> Self {
        Self {
            unused: self.unused ^ 1 << column,
            left: self.left | 1 << (column + row),
            right: self.right | 1 << (column + SIDE - row),
        }
    }

    fn seen_from(self, row: usize) -> [u32; 2] {
        [(self.left >> row) as u32, (self.right >> (SIDE - row)) as u32]
    }
}

/// Some rows, and their placements for the sets of columns that have been asked for.
#[derive(Default)]
struct Quarter {
    rows: u32,
    /// The rows of the seam and of the cut.
    frames: [usize; 2],
    /// The rows' open cells, as far as their columns are `known`.
    open: Cells,
    known: u32,
    index: HashMap<u32, Range<u32>>,
    tiles: Vec<Tile>,
    /// `fill_rows` works in these two buffers.
    partials: [Vec<Partial>; 2],
}

impl Quarter {
    /// Makes the quarter stand for these rows of a half. The stored placements are kept if the rows
    /// and their open cells in the known columns are the same as before.
    fn prepare(&mut self, half: &Cells, rows: &[usize], frames: [usize; 2]) {
        let columns = half.columns();
        let differs = |&row: &usize| (self.open.0[row] ^ half.0[row]) & self.known & columns != 0;
        let row_bits = rows.iter().fold(0, |bits, row| bits | 1 << row);
        if (self.rows, self.frames) != (row_bits, frames) || rows.iter().any(differs) {
            (self.rows, self.frames, self.open, self.known) = (row_bits, frames, *half, 0);
            self.forget();
        }
        self.open = self.open.union(half);
        self.known |= columns;
    }

    fn forget(&mut self) {
        self.index.clear();
        self.tiles.clear();
    }

    #[inline]
    fn find(&mut self, columns: u32) -> Range<u32> {
        self.index.get(&columns).cloned().unwrap_or_else(|| self.add(columns))
    }

    #[cold]
    fn add(&mut self, columns: u32) -> Range<u32> {
        let start = (self.tiles.len() * LANES) as u32;
        let found = self.fill_rows(columns);
        for placements in self.partials[0][..found].chunks(LANES) {
            let mut tile = Tile::default();
            for (lane, placement) in placements.iter().enumerate() {
                [tile.seam[0][lane], tile.seam[1][lane]] = placement.seen_from(self.frames[0]);
                [tile.cut[0][lane], tile.cut[1][lane]] = placement.seen_from(self.frames[1]);
            }
            self.tiles.push(tile);
        }
        let range = start..start + found as u32;
        self.index.insert(columns, range.clone());
        range
    }

    /// Leaves the ways to fill the rows and `columns` first in `partials`, and says how many there
    /// are. It writes every candidate and keeps the safe ones, as a branch on safety would be unpredictable.
    fn fill_rows(&mut self, columns: u32) -> usize {
        let [from, to] = &mut self.partials;
        [&mut *from, &mut *to]
            .into_iter()
            .for_each(|of| of.resize(MOST_PLACEMENTS, Partial::default()));
        from[0] = Partial { unused: columns, left: 0, right: 0 };
        let mut len = 1;
        for row in ones(self.rows) {
            let partials = &from[..std::mem::take(&mut len)];
            for &partial in partials {
                let [left, right] = partial.seen_from(row);
                let safe = self.open.0[row] & !(left | right);
                for column in ones(partial.unused) {
                    to[len] = partial.with(row, column);
                    len += (safe >> column & 1) as usize;
                }
            }
            std::mem::swap(from, to);
        }
        len
    }
}

#[derive(Default)]
pub(super) struct Quarters {
    outer: Quarter,
    inner: Quarter,
    shares: Vec<Share>,
    /// For each number of columns, the outer quarter's choices among that many lowest bits.
    patterns: [Vec<u16>; HALF_ROWS.end],
}

impl Quarters {
    /// Puts the placements of `half`, whose `rows` are given from its edge to the cut, into the
    /// empty list `to`. Returns false if there are more than `room`.
    pub fn list(
        &mut self,
        half: &Cells,
        (rows, cut): (&[usize], usize),
        room: usize,
        kernels: Kernels,
        to: &mut States,
    ) -> bool {
        let Self { outer, inner, shares, patterns } = self;
        let (outer_rows, inner_rows) = rows.split_at(rows.len() / 2);
        outer.prepare(half, outer_rows, [inner_rows[0], cut]);
        inner.prepare(half, inner_rows, [inner_rows[0], cut]);
        // Growing the tiles by copying would touch twice the pages, which slows a short run.
        for quarter in [&mut *outer, &mut *inner].into_iter().filter(|of| of.tiles.is_empty()) {
            quarter.tiles.reserve(2 * room / TILE_SIZE);
        }
        let columns = half.columns();
        let patterns = &mut patterns[rows.len()];
        if patterns.is_empty() {
            let is_choice = |bits: &u16| bits.count_ones() as usize == outer_rows.len();
            patterns.extend((0..1 << rows.len()).filter(is_choice));
        }
        let [low, high] = spreads(columns);
        for batch in patterns.chunks(SHARES_PER_BATCH) {
            for quarter in [&mut *outer, &mut *inner] {
                if quarter.index.len() + TILE_SIZE * quarter.tiles.len() > 2 * room {
                    quarter.forget();
                }
            }
            shares.clear();
            shares.extend(batch.iter().map(|&pattern| usize::from(pattern)).map(|pattern| {
                let chosen = low[pattern % low.len()] | high[pattern / low.len()];
                [outer.find(chosen), inner.find(columns ^ chosen)]
            }));
            (kernels.pair)([&outer.tiles, &inner.tiles], shares, to);
            if to.len > room {
                return false;
            }
        }
        to.planes[2][..to.len].fill(columns);
        true
    }
}

/// The columns that each value of a pattern's low bits stands for, and likewise for its high bits.
fn spreads(columns: u32) -> [[u32; 1 << MOST_ROWS]; 2] {
    let mut tables = [[0; 1 << MOST_ROWS]; 2];
    for (index, column) in ones(columns).enumerate() {
        let (without, with) = tables[index / MOST_ROWS].split_at_mut(1 << (index % MOST_ROWS));
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | 1 << column);
    }
    tables
}
