//! One pass along the blocks of a grid.
//!
//! A block that cannot be tiled alone, as for a hole, is merged with the next ones, and its pieces
//! may reach into those. What it has too much or too little of is thus carried along the path until
//! another hole makes up for it, as in Gomory's tiling of a board with two holes by dominoes. The
//! last block settles the rest: it may have gaps, and it takes the pieces of which there are few.

use std::ops::Range;

use dlx_grid::transform::{Point, corners, minus, plus, point};

use super::LARGEST_BLOCK;
use super::grid::{Block, Grid, index, volume};
use super::windows::{CLOSED, KEPT, NEEDED, OPTIONAL, Window, Windows};
use crate::Error;
use crate::kind::Bounds;
use crate::puzzle::{Need, Placed, Puzzle, Stock};

/// The windows that a block tries in turn: how many blocks must be covered, and how many after those
/// may be. To cover more than the block itself shows that its pieces leave no dead end.
const WINDOWS: [(usize, usize); 3] = [(1, 0), (2, 0), (2, 1)];

/// The limits are checked after this many blocks, so that reading the clock costs little and a stop
/// is still prompt.
const BLOCKS_BETWEEN_POLLS: usize = 256;

/// The bit that is set in the state of a cell that a piece covers.
const COVERED: u8 = 8;

pub(super) struct Pass<'a, 'p> {
    puzzle: &'a Puzzle,
    sides: Point,
    grid: Grid,
    windows: &'a mut Windows<'p>,
    /// The state of each cell of the board, in reading order.
    cells: Vec<u8>,
    /// For each orientation of each kind, how far its cells come after its corner in that order.
    offsets: Vec<Vec<Vec<usize>>>,
    pieces: Vec<Placed>,
    copies: Vec<u32>,
    /// For each block that is tiled, the number of pieces before its own.
    starts: Vec<usize>,
    window: Window,
}

impl<'a, 'p> Pass<'a, 'p> {
    pub fn new(puzzle: &'a Puzzle, grid: Grid, windows: &'a mut Windows<'p>) -> Self {
        let sides = puzzle.board.sides().map(|side| side as i32);
        let mut cells = vec![if puzzle.fill { NEEDED } else { OPTIONAL }; volume(sides)];
        for (&cell, need) in &puzzle.needs {
            cells[puzzle.board.index(cell)] = match need {
                Need::Covered | Need::CoveredBy(_) => NEEDED,
                Need::Optional => OPTIONAL,
                Need::Empty => CLOSED,
            };
        }
        puzzle.board.blocked_cells().for_each(|cell| cells[index(sides, point(cell))] = CLOSED);
        // A shape that is larger than the board is never placed, and its offsets could overflow.
        let offset = |&point: &Point| index(sides, [0, 1, 2].map(|axis| point[axis] % sides[axis]));
        let offsets = |stock: &Stock| {
            stock
                .orientations
                .iter()
                .map(|shape| shape.points().iter().map(offset).collect())
                .collect()
        };
        Self {
            puzzle,
            sides,
            grid,
            windows,
            cells,
            offsets: puzzle.stocks.iter().map(offsets).collect(),
            pieces: Vec::new(),
            copies: vec![0; puzzle.stocks.len()],
            starts: Vec::new(),
            window: Window::default(),
        }
    }

    pub fn run(mut self) -> Result<Option<Vec<Placed>>, Error> {
        while self.starts.len() + 1 < self.grid.block_count() && self.tile_next()? {
            if self.starts.len().is_multiple_of(BLOCKS_BETWEEN_POLLS) {
                self.windows.limits().check()?;
            }
        }
        Ok(self.tile_rest()?.then_some(self.pieces))
    }

    fn tile_next(&mut self) -> Result<bool, Error> {
        let step = self.starts.len();
        // Where any cell may stay empty, it is the counts that call for a dense packing.
        let optional = if self.puzzle.fill { OPTIONAL } else { NEEDED };
        for (covered, spare) in WINDOWS {
            let steps = step..(step + covered + spare).min(self.grid.block_count());
            let corner = self.look_at(steps, |at| match at - step {
                0 => [NEEDED | KEPT, optional | KEPT],
                ahead if ahead < covered => [NEEDED, optional],
                _ => [OPTIONAL, OPTIONAL],
            });
            if let Some(tiling) = self.windows.tile(&self.window)? {
                self.lay(&tiling, corner);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tiles the blocks that are left as one, and takes back more and more of those before them.
    fn tile_rest(&mut self) -> Result<bool, Error> {
        let end = self.grid.block_count();
        loop {
            let steps = self.starts.len()..end;
            let volumes = steps.clone().map(|step| volume(self.grid.block(step).sides));
            if volumes.take(2 * LARGEST_BLOCK + 1).sum::<usize>() > 2 * LARGEST_BLOCK {
                return Ok(false);
            }
            if let Some(counts) = self.counts_left() {
                let corner = self.look_at(steps.clone(), |_| [NEEDED | KEPT, OPTIONAL | KEPT]);
                if let Some(tiling) = self.windows.tile_last(&self.window, &counts)? {
                    self.lay(&tiling, corner);
                    return Ok(true);
                }
            }
            if steps.start == 0 {
                return Ok(false);
            }
            self.lift_from(steps.start.saturating_sub(steps.len()));
        }
    }

    /// How many more copies each kind may have, or `None` if one has too many already.
    fn counts_left(&self) -> Option<Vec<Bounds>> {
        let left = |(stock, &copies): (&Stock, &u32)| {
            Some((stock.count.0.saturating_sub(copies), stock.count.1.checked_sub(copies)?))
        };
        self.puzzle.stocks.iter().zip(&self.copies).map(left).collect()
    }

    /// Makes the window show the blocks at these steps, and returns its corner. For each step,
    /// `states` says what the needed and the optional cells become.
    fn look_at(&mut self, steps: Range<usize>, states: impl Fn(usize) -> [u8; 2]) -> Point {
        let blocks = steps.map(|step| (step, self.grid.block(step)));
        let ends =
            blocks.clone().flat_map(|(_, block)| [block.corner, plus(block.corner, block.sides)]);
        let (low, high) = corners(ends).expect("a window has a block");
        let window = &mut self.window;
        window.sides = minus(high, low);
        window.cells.clear();
        window.cells.resize(volume(window.sides), CLOSED);
        for (step, Block { corner, sides: [rows, columns, layers] }) in blocks {
            let [needed, optional] = states(step);
            for layer in 0..layers {
                for row in 0..rows {
                    let start = plus(corner, [row, 0, layer]);
                    let source = &self.cells[index(self.sides, start)..][..columns as usize];
                    let target = &mut window.cells[index(window.sides, minus(start, low))..];
                    for (target, &state) in target.iter_mut().zip(source) {
                        *target = u8::from(state == NEEDED) * needed
                            + u8::from(state == OPTIONAL) * optional;
                    }
                }
            }
        }
        low
    }

    fn lay(&mut self, tiling: &[Placed], corner: Point) {
        self.starts.push(self.pieces.len());
        for piece in tiling {
            let piece = Placed { corner: plus(piece.corner, corner), ..*piece };
            self.toggle(piece);
            self.copies[piece.kind()] += 1;
            self.pieces.push(piece);
        }
    }

    /// Takes back the pieces of the blocks from this step on.
    fn lift_from(&mut self, step: usize) {
        for piece in self.pieces.split_off(self.starts[step]) {
            self.toggle(piece);
            self.copies[piece.kind()] -= 1;
        }
        self.starts.truncate(step);
    }

    fn toggle(&mut self, piece: Placed) {
        let start = index(self.sides, piece.corner);
        for offset in &self.offsets[piece.kind()][piece.orientation as usize] {
            self.cells[start + offset] ^= COVERED;
        }
    }
}
