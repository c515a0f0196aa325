//! Tiles a large regular board in blocks that small searches tile.
//!
//! A search of the whole board notices a bad choice only thousands of pieces later. So the board is
//! cut into a *grid* of blocks, nearly all alike, and a *pass* tiles them one after another. What one
//! search looks at, a block or a few in a row, is a *window*, and equal windows are searched once.
//!
//! The method finds tilings and proves nothing. Its budgets count nodes, so runs repeat.

mod grid;
mod pass;
mod windows;

use dlx::{Limits, Stats};

use super::{Need, Placed, Puzzle, Stock};
use crate::Error;
use crate::kind::Rules;
use grid::Grid;
use pass::Pass;
use windows::{MOST_NODES, Window, Windows};

/// A block has at most this many cells, because a short search seldom tiles more. A board that is
/// no larger is searched whole.
const LARGEST_BLOCK: usize = 400;

/// The method gives up after this many grids. Each puts the holes elsewhere in their blocks, so if
/// all fail, the holes are too dense for it.
const MOST_GRIDS: usize = 3;

impl Puzzle {
    /// A solution of a large tiling, put together from small blocks. It varies with the seed, if
    /// there is one. `None` comes quickly, and says nothing about the puzzle.
    pub fn tile_in_blocks(
        &self,
        seed: Option<u64>,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<Vec<Placed>>, Error> {
        if !self.suits_blocks() {
            return Ok(None);
        }
        self.check_room_for_tiling(limits)?;
        let mut windows = Windows::new(self, seed, limits.started());
        let tiling = self.try_grids(&mut windows);
        stats.add_nodes(windows.nodes());
        Ok(tiling?.filter(|pieces| self.is_tiling(pieces)).inspect(|_| stats.note("blocks")))
    }

    /// Whether this is a large tiling with no rules but counts.
    fn suits_blocks(&self) -> bool {
        let open = self.open_count();
        let is_plain = |stock: &Stock| {
            !stock.is_confined() && Rules { cost: None, ..stock.rules.clone() } == Rules::default()
        };
        let has_rules = !self.stocks.iter().all(is_plain)
            || !self.quotas.is_empty()
            || !self.rules.is_empty()
            || !self.mark_of.is_empty()
            || self.dominate
            || self.stocks.iter().any(|stock| stock.is_max)
            || self.needs.values().any(|need| matches!(need, Need::CoveredBy(_)));
        // A sparse packing is easy to search for, unless even its model costs more than the blocks.
        let is_dense = 2 * self.least_area().max(self.count_cells(Need::is_cover)) > open;
        // A block may start on any cell, which takes a lattice with one kind of cell.
        (open > LARGEST_BLOCK as u64 && !has_rules && self.board.layout().kinds() == 1)
            && (is_dense || open > MOST_NODES)
            && self.stocks.iter().any(|stock| stock.can_fill(open))
            && self.plain_obstacle().is_none()
    }

    fn try_grids(&self, windows: &mut Windows<'_>) -> Result<Option<Vec<Placed>>, Error> {
        let sides = self.board.sides().map(|side| side as i32);
        // The corner block must have a plain tiling only if no holes, gaps or counts are left for it to settle.
        let is_corner_plain = self.is_exact()
            && self.open_count() == self.board.cell_count() as u64
            && self.stocks.iter().all(|stock| stock.can_fill(self.open_count()));
        let mut failures = 0;
        for grid in Grid::candidates(sides) {
            if failures == MOST_GRIDS || windows.is_spent() {
                break;
            }
            let sizes = || grid.block_sizes(is_corner_plain);
            if !sizes().all(|sides| windows.admits_area(sides)) {
                continue;
            }
            let mut untiled =
                sizes().map(|sides| Ok(windows.tile(&Window::full(sides))?.is_none()));
            if let Some(outcome) = untiled.find(|untiled: &Result<_, Error>| untiled != &Ok(false))
            {
                outcome?;
                continue;
            }
            for grid in [grid, grid.reversed()] {
                if let Some(pieces) = Pass::new(self, grid, windows).run()? {
                    return Ok(Some(pieces));
                }
            }
            failures += 1;
            // A colouring takes as long as a pass, so it waits until one has failed.
            if failures == 1 && self.obstacle().is_some() {
                break;
            }
        }
        Ok(None)
    }

    /// Checks a tiling against the definition, for a puzzle that suits blocks.
    fn is_tiling(&self, pieces: &[Placed]) -> bool {
        let mut is_covered = vec![false; self.board.cell_count()];
        let (mut copies, mut area) = (vec![0; self.stocks.len()], 0);
        for &piece in pieces {
            copies[piece.kind()] += 1;
            for cell in self.cells(piece) {
                if !self.board.is_free(cell)
                    || std::mem::replace(&mut is_covered[self.board.index(cell)], true)
                {
                    return false;
                }
                area += 1;
            }
        }
        let mut usual_cells = self.board.free_count();
        for (&cell, &need) in &self.needs {
            let is_covered = is_covered[self.board.index(cell)];
            if need != Need::Optional && is_covered != need.is_cover() {
                return false;
            }
            usual_cells -= usize::from(self.board.is_free(cell));
            area -= usize::from(is_covered);
        }
        let is_within =
            |(stock, copies): (&Stock, u32)| (stock.count.0..=stock.count.1).contains(&copies);
        (!self.fill || area == usual_cells) && self.stocks.iter().zip(copies).all(is_within)
    }
}

impl Stock {
    /// Whether there are copies enough for all blocks but the last, so that those need not count them.
    fn can_fill(&self, open: u64) -> bool {
        self.count.1 > 0
            && self.area as u64 * u64::from(self.count.1) + LARGEST_BLOCK as u64 >= open
    }
}
