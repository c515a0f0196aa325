//! Lists the placements in one half of a board, row by row from its edge to the cut.

use std::mem::swap;

use fearless_simd::{Level, dispatch};

use super::cells::{Cells, SIDE, ones};
use super::kernels::{BATCH, Step, place};
use super::states::States;
use crate::count::window::Window;

/// The placements of a half, as seen from the cut, by their number of queens.
pub(super) struct Half {
    pub by_size: Vec<States>,
    next: Vec<States>,
}

impl Half {
    pub fn new() -> Self {
        let lists = || (0..=SIDE).map(|_| States::default()).collect();
        Self { by_size: lists(), next: lists() }
    }

    /// Lists the placements of `sizes` queens on cells that lie all above row `cut`, or none above.
    /// Returns false if that takes more than `room` states.
    pub fn list(
        &mut self,
        open: &Cells,
        cut: usize,
        sizes: Window,
        room: usize,
        level: Level,
    ) -> bool {
        let mut rows: Vec<usize> = ones(open.rows()).collect();
        if rows.first().is_some_and(|&row| row >= cut) {
            rows.reverse();
        }
        self.by_size.iter_mut().chain(&mut self.next).for_each(|states| states.len = 0);
        self.by_size[0].push_empty();
        for (done, &row) in rows.iter().enumerate() {
            let next_row = rows.get(done + 1).copied().unwrap_or(cut);
            let step = Step { open: open.0[row], rows: next_row as i32 - row as i32 };
            let fewest = sizes.low.saturating_sub(rows.len() - done - 1);
            let mut listed = 0;
            for size in fewest..=sizes.high.min(done + 1) {
                let next = &mut self.next[size];
                next.push_shifted(self.by_size[size].view(), step.rows);
                for batch in
                    self.by_size[..size].last().iter().flat_map(|of| of.view().chunks(BATCH))
                {
                    dispatch!(level, simd => place(simd, batch, step, next));
                    if listed + next.len > room {
                        return false;
                    }
                }
                listed += next.len;
            }
            swap(&mut self.by_size, &mut self.next);
            self.next[..=done].iter_mut().for_each(|states| states.len = 0);
        }
        true
    }
}
