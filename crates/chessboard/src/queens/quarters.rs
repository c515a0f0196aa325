//! Lists a half whose queens fill all its rows and columns, by pairing two quarters.
//!
//! Row by row, most partial placements of such a half lead nowhere. But however its columns are
//! shared between its outer and inner rows, the same few placements of those rows turn up in many
//! halves, and so they are remembered.

use std::ops::Range;

use foldhash::HashMap;

use super::cells::{Cells, SIDE, ones};
use super::kernels::Kernels;
use super::lanes::{LANES, Lanes, Words};
use super::states::States;

const MOST_ROWS: usize = 6;

/// The numbers of rows of a half for which this beats going row by row.
pub(super) const HALF_ROWS: Range<usize> = 6..2 * MOST_ROWS + 1;

/// The ways to share the columns that are paired between two looks at the room left.
const SHARES_PER_BATCH: usize = 128;

/// A tile takes as much memory as this many states.
const TILE_SIZE: usize = 12;

/// Up to a vector of a quarter's placements, as their leftward and rightward diagonals.
#[derive(Clone, Default)]
pub(super) struct Tile {
    /// At the seam between the quarters.
    seam: [Words; 2],
    cut: [[u32; 2]; LANES],
    len: usize,
}

/// Where the tiles of an outer and an inner quarter lie.
pub(super) type Share = [Range<u32>; 2];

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
}

impl Quarter {
    /// Turns to these rows of a half. What is remembered stays if it holds for them too.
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
        let start = self.tiles.len();
        self.walk(self.rows, columns, [0; 2], start);
        let range = start as u32..self.tiles.len() as u32;
        self.index.insert(columns, range.clone());
        range
    }

    /// Adds the ways to fill `rows` and `columns` to the tiles from `start` on. The queens so far
    /// are given by their whole diagonals.
    fn walk(&mut self, rows: u32, columns: u32, [left, right]: [u64; 2], start: usize) {
        let seen_from = |row: usize| [(left >> row) as u32, (right >> (SIDE - row)) as u32];
        if let Some(row) = ones(rows).next() {
            let [first, second] = seen_from(row);
            for column in ones(self.open.0[row] & columns & !(first | second)) {
                let diagonals = [left | 1 << (column + row), right | 1 << (column + SIDE - row)];
                self.walk(rows & (rows - 1), columns ^ 1 << column, diagonals, start);
            }
            return;
        }
        if self.tiles[start..].last().is_none_or(|tile| tile.len == LANES) {
            self.tiles.push(Tile::default());
        }
        let tile = self.tiles.last_mut().expect("a tile with room");
        [tile.seam[0][tile.len], tile.seam[1][tile.len]] = seen_from(self.frames[0]);
        tile.cut[tile.len] = seen_from(self.frames[1]);
        tile.len += 1;
    }
}

#[derive(Default)]
pub(super) struct Quarters {
    outer: Quarter,
    inner: Quarter,
    shares: Vec<Share>,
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
        let Self { outer, inner, shares } = self;
        let (outer_rows, inner_rows) = rows.split_at(rows.len() / 2);
        outer.prepare(half, outer_rows, [inner_rows[0], cut]);
        inner.prepare(half, inner_rows, [inner_rows[0], cut]);
        let columns = half.columns();
        let mut choices = choices(columns, outer_rows.len()).peekable();
        while choices.peek().is_some() {
            for quarter in [&mut *outer, &mut *inner] {
                if quarter.index.len() + TILE_SIZE * quarter.tiles.len() > 2 * room {
                    quarter.forget();
                }
            }
            shares.clear();
            let share = |chosen| [outer.find(chosen), inner.find(columns ^ chosen)];
            shares.extend(choices.by_ref().take(SHARES_PER_BATCH).map(share));
            (kernels.pair)([&outer.tiles, &inner.tiles], shares, to);
            if to.len > room {
                return false;
            }
        }
        to.planes[2][..to.len].fill(columns);
        true
    }
}

/// Every choice of `size` of the bits, which is at least one and fewer than all.
fn choices(bits: u32, size: usize) -> impl Iterator<Item = u32> {
    let mut lowest = [0; MOST_ROWS + 1];
    ones(bits).take(size).enumerate().for_each(|(n, bit)| lowest[n + 1] = lowest[n] | 1 << bit);
    std::iter::successors(Some(lowest[size]), move |&chosen: &u32| {
        // The lowest run of chosen bits gives up one bit upwards, and the rest fall to the bottom.
        let carried = (chosen | !bits).checked_add(chosen & chosen.wrapping_neg())? & bits;
        Some(carried | lowest[size - carried.count_ones() as usize])
    })
}

/// Adds the diagonals, at the cut, of each share's pairs of placements that do not clash.
#[inline(always)]
pub(super) fn pair<V: Lanes>(tiles: [&[Tile]; 2], shares: &[Share], to: &mut States) {
    for [outer, inner] in shares {
        to.reserve(outer.len() * inner.len() * LANES * LANES);
        let [to_left, to_right, _] = &mut to.planes;
        let (to_right, to_left) = (&mut to_right[..to_left.len()], &mut to_left[..]);
        let mut len = to.len;
        for inner in &tiles[1][inner.start as usize..inner.end as usize] {
            let (left, right) = (V::from_words(inner.seam[0]), V::from_words(inner.seam[1]));
            for outer in &tiles[0][outer.start as usize..outer.end as usize] {
                // A byte for each outer placement, with a bit for each inner one.
                let mut pairs = 0;
                for one in 0..LANES {
                    let on_left = left.and(V::splat(outer.seam[0][one]));
                    let clash = on_left.or(right.and(V::splat(outer.seam[1][one])));
                    pairs |= u64::from(clash.zeros()) << (LANES * one);
                }
                pairs &=
                    (0x0101_0101_0101_0101 >> (64 - LANES * outer.len)) * ((1 << inner.len) - 1);
                while pairs != 0 {
                    let pair = pairs.trailing_zeros() as usize;
                    let (one, other) = (outer.cut[pair / LANES], inner.cut[pair % LANES]);
                    (to_left[len], to_right[len]) = (one[0] | other[0], one[1] | other[1]);
                    len += 1;
                    pairs &= pairs - 1;
                }
            }
        }
        to.len = len;
    }
}
