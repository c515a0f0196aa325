//! Ways to cut a board into blocks, and a path through the blocks.

use dlx_grid::transform::Point;
use itertools::{Itertools, iproduct};

/// A block has at most this many cells, because a short search seldom tiles more. A board that is
/// no larger is searched whole.
pub(super) const LARGEST_BLOCK: i32 = 400;

/// The shortest side of a block, on a flat board and in a box. Smaller blocks leave pieces no room
/// to go round a hole, and random tilings little variety.
const SHORTEST_FLAT_SIDE: i32 = 6;
const SHORTEST_SOLID_SIDE: i32 = 3;

/// This many lengths are tried for the first block along an axis, each one period longer than the last.
const FIRST_LENGTHS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub corner: Point,
    pub sides: Point,
}

pub(super) fn volume([rows, columns, layers]: Point) -> i32 {
    rows * columns * layers
}

/// Every point with one of the given coordinates along each axis.
fn combinations([rows, columns, layers]: [Vec<i32>; 3]) -> Vec<Point> {
    iproduct!(rows, columns, layers).map(Point::from).collect()
}

/// A cut of a board into blocks. Along each axis, all the blocks but the first have the same length.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    board: Point,
    /// The sides of the *corner block*, which is the first along every axis.
    first: Point,
    period: Point,
}

impl Cut {
    /// The cuts of a board with these sides whose blocks a short search can take, smallest blocks first.
    pub fn candidates(board: Point) -> impl Iterator<Item = Self> {
        let shortest = if board.contains(&1) { SHORTEST_FLAT_SIDE } else { SHORTEST_SOLID_SIDE };
        let shortest = board.map(|side| side.min(shortest));
        let longest =
            |axis: usize| board[axis].min(LARGEST_BLOCK * shortest[axis] / volume(shortest));
        let by_volume = |lengths| {
            let sides = combinations(lengths).into_iter().filter(|&of| volume(of) <= LARGEST_BLOCK);
            sides.sorted_by_key(|&sides| volume(sides))
        };
        let periods = by_volume([0, 1, 2].map(|axis| (shortest[axis]..=longest(axis)).collect()));
        let cuts = periods.flat_map(move |period| {
            let firsts = [0, 1, 2].map(|axis| {
                let (side, period) = (board[axis], period[axis]);
                let fits =
                    |&first: &i32| first >= shortest[axis] && (first < side || period == side);
                (side % period..=side)
                    .step_by(period as _)
                    .filter(fits)
                    .take(FIRST_LENGTHS)
                    .collect()
            });
            by_volume(firsts).map(move |first| Self { board, first, period })
        });
        cuts.filter(|cut| cut.block_sides().into_iter().all(|sides| volume(sides) <= LARGEST_BLOCK))
    }

    /// The sides of the blocks, from those of the most common to those of the corner block.
    pub fn block_sides(self) -> Vec<Point> {
        combinations([0, 1, 2].map(|axis| match self.first[axis] < self.board[axis] {
            true => vec![self.period[axis], self.first[axis]],
            false => vec![self.first[axis]],
        }))
    }

    /// The blocks along a path from the corner block. It goes to and fro, so that each block adjoins
    /// the one before.
    pub fn path(self) -> Vec<Block> {
        let counts = [0, 1, 2].map(|of| 1 + (self.board[of] - self.first[of]) / self.period[of]);
        let block_at = |mut step: i32| {
            let mut block = Block { corner: [0; 3], sides: self.first };
            for axis in [1, 0, 2] {
                let (forward, count) = (step % counts[axis], counts[axis]);
                step /= count;
                let number = if step % 2 == 0 { forward } else { count - 1 - forward };
                if number > 0 {
                    block.corner[axis] = self.first[axis] + (number - 1) * self.period[axis];
                    block.sides[axis] = self.period[axis];
                }
            }
            block
        };
        (0..volume(counts)).map(block_at).collect()
    }
}
