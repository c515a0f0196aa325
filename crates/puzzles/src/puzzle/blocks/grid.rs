//! Cuts of a board into blocks, and a path through the blocks.

use dlx_grid::transform::Point;

use super::LARGEST_BLOCK;

/// The shortest side of a block, on a flat board and in a box. Smaller blocks leave pieces no room
/// to go round a hole, and random tilings little variety.
const SHORTEST_FLAT_SIDE: i32 = 6;
const SHORTEST_SOLID_SIDE: i32 = 3;

/// The first block along an axis takes the remainder and up to this many periods more.
const MOST_MERGED_PERIODS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub corner: Point,
    pub sides: Point,
}

/// The cut of one axis: a first stretch, and then equal ones.
#[derive(Clone, Copy)]
struct Cut {
    first: i32,
    period: i32,
    stretches: i32,
}

impl Cut {
    fn candidates(side: i32, period: i32, shortest: i32) -> impl Iterator<Item = Self> + Clone {
        let firsts = (side % period..=side).step_by(period as usize);
        firsts
            .filter(move |&first| first >= shortest && (first < side || period == side))
            .take(MOST_MERGED_PERIODS + 1)
            .map(move |first| Self { first, period, stretches: 1 + (side - first) / period })
    }

    /// Where a stretch starts, and its length.
    fn stretch(self, number: i32) -> (i32, i32) {
        match number {
            0 => (0, self.first),
            _ => (self.first + (number - 1) * self.period, self.period),
        }
    }
}

/// A cut along each axis. The *corner block* is the first along all of them.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    cuts: [Cut; 3],
    ends_in_corner: bool,
}

impl Grid {
    /// The grids whose blocks a short search can take, those with the smallest period first.
    pub fn candidates(sides: Point) -> impl Iterator<Item = Self> {
        let shortest = if sides.contains(&1) { SHORTEST_FLAT_SIDE } else { SHORTEST_SOLID_SIDE };
        let shortest = sides.map(|side| side.min(shortest));
        let up_to =
            |axis: usize, across| shortest[axis]..=sides[axis].min(LARGEST_BLOCK as i32 / across);
        let mut periods = Vec::new();
        for rows in up_to(0, 1) {
            for columns in up_to(1, rows) {
                periods.extend(up_to(2, rows * columns).map(|layers| [rows, columns, layers]));
            }
        }
        periods.sort_by_key(|&period| volume(period));
        periods.into_iter().flat_map(move |period| {
            let cuts = |axis: usize| Cut::candidates(sides[axis], period[axis], shortest[axis]);
            let mut grids = Vec::new();
            for rows in cuts(0) {
                for columns in cuts(1) {
                    let grid =
                        |layers| Self { cuts: [rows, columns, layers], ends_in_corner: true };
                    grids.extend(cuts(2).map(grid));
                }
            }
            grids.retain(|grid| grid.block_sizes(true).all(|sides| volume(sides) <= LARGEST_BLOCK));
            grids.sort_by_key(|grid| volume(grid.cuts.map(|cut| cut.first)));
            grids
        })
    }

    /// The same blocks in the opposite order.
    pub fn reversed(self) -> Self {
        Self { ends_in_corner: !self.ends_in_corner, ..self }
    }

    /// The sides of the blocks, the most common first. Some may repeat.
    pub fn block_sizes(self, with_corner: bool) -> impl Iterator<Item = Point> {
        (i32::from(!with_corner)..8).rev().filter_map(move |bits| {
            let numbers = [0, 1, 2].map(|axis| bits >> axis & 1);
            let exists = (0..3).all(|axis| numbers[axis] < self.cuts[axis].stretches);
            exists.then(|| self.block_at(numbers).sides)
        })
    }

    pub fn block_count(self) -> usize {
        volume(self.cuts.map(|cut| cut.stretches))
    }

    /// The block at this step of a path that goes to and fro, so that each adjoins the one before.
    pub fn block(self, step: usize) -> Block {
        let mut rest =
            if self.ends_in_corner { self.block_count() - 1 - step } else { step } as i32;
        let mut numbers = [0; 3];
        for axis in [1, 0, 2] {
            let stretches = self.cuts[axis].stretches;
            let number = rest % stretches;
            rest /= stretches;
            numbers[axis] = if rest % 2 == 0 { number } else { stretches - 1 - number };
        }
        self.block_at(numbers)
    }

    fn block_at(self, numbers: Point) -> Block {
        let stretches = [0, 1, 2].map(|axis| self.cuts[axis].stretch(numbers[axis]));
        Block {
            corner: stretches.map(|(start, _)| start),
            sides: stretches.map(|(_, length)| length),
        }
    }
}

pub(super) fn volume(sides: Point) -> usize {
    sides.iter().map(|&side| side as usize).product()
}

/// The place of a point in the reading order of a box with these sides.
pub(super) fn index([rows, columns, _]: Point, [row, column, layer]: Point) -> usize {
    ((layer * rows + row) * columns + column) as usize
}
