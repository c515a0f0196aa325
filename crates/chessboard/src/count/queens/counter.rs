//! Counts one unit: branches until both halves are short enough to list, and joins them.

use dlx::{Limits, StopReason};
use fearless_simd::Level;

use super::cells::{Cells, SIDE, ones};
use super::halves::Half;
use super::join::count_pairs;
use super::table::Table;
use super::unit::{Queens, Unit};
use crate::Cell;
use crate::count::window::Window;

/// Longer lists gain little, and leave the cache.
const MOST_STATES: u64 = 1 << 19;

/// With shorter lists, the join is slower than search.
const FEWEST_STATES: u64 = 1 << 10;

/// A state of a half takes this much memory, with the other half and all working copies.
const BYTES_PER_STATE: u64 = 256;

/// Halves with fewer placements than this are not worth dividing by their columns.
const SHORT_HALF: f64 = 200.0;

/// The numbers of placements with 0, 1, 2, … queens. No run lasts long enough to overflow them.
pub(in crate::count) type Tally = [u128; SIDE + 1];

/// One thread's buffers, kept from unit to unit.
pub(in crate::count) struct Counter<'l> {
    level: Level,
    room: usize,
    limits: &'l Limits,
    halves: [Half; 2],
    table: Table,
}

impl<'l> Counter<'l> {
    pub fn new(limits: &'l Limits) -> Self {
        let states = limits.memory_bytes() / limits.thread_count() as u64 / BYTES_PER_STATE;
        Self::with(Level::new(), states.clamp(FEWEST_STATES, MOST_STATES) as usize, limits)
    }

    /// `room` is the most states that a half may have.
    pub(super) fn with(level: Level, room: usize, limits: &'l Limits) -> Self {
        let halves = [Half::new(), Half::new()];
        Self { level, room, limits, halves, table: Table::new() }
    }

    /// Adds a unit's placements to the tally, without its weight. Its required queens are among
    /// those counted. After a stop, the tally has gained the placements found so far. `report` is
    /// told each fraction of the unit that is finished.
    pub fn count(
        &mut self,
        queens: &Queens,
        unit: &Unit,
        tally: &mut Tally,
        report: &dyn Fn(f64),
    ) -> Result<(), StopReason> {
        let mut open = queens.open.without(&unit.forbidden);
        for queen in unit.required.iter() {
            if !open.contains(queen) {
                return Ok(());
            }
            open = open.safe_from(queen);
        }
        let placed = unit.required.len();
        let Some(window) = queens.window.after(placed) else { return Ok(()) };
        if open.rows().count_ones() > open.columns().count_ones() {
            open = open.transposed();
        }
        self.add(&open, open.middle(), window, &mut tally[placed..], report)
    }

    /// Adds the placements on `open`, whose upper half ends before row `cut`. `report` is told each
    /// fraction of this call that is finished.
    fn add(
        &mut self,
        open: &Cells,
        cut: usize,
        window: Window,
        tally: &mut [u128],
        report: &dyn Fn(f64),
    ) -> Result<(), StopReason> {
        let parts = [open.within(0..cut, u32::MAX), open.within(cut..SIDE, u32::MAX)];
        let rooms = [parts[0].room(), parts[1].room()];
        if open.room().min(rooms[0] + rooms[1]) < window.low {
            report(1.0);
            return Ok(());
        }
        self.limits.check()?;
        let sizes = [0, 1].map(|side| Window {
            low: window.low.saturating_sub(rooms[1 - side]),
            high: window.high.min(rooms[side]),
        });

        // A column that must be used is used in one half or in the other, never in both.
        let contested = parts[0].columns() & parts[1].columns();
        if contested != 0
            && open.is_filled_by(window.low)
            && (0..2).any(|side| parts[side].estimate(sizes[side]) > SHORT_HALF)
        {
            let column = 1 << contested.trailing_zeros();
            let (columns, above) = open.contest(cut);
            return parts.iter().zip([columns - above, above]).try_for_each(|(part, ways)| {
                let rest = open.without(&part.within(0..SIDE, column));
                self.add(&rest, cut, window, tally, &|done| {
                    report(done * ways as f64 / columns as f64)
                })
            });
        }

        for side in 0..2 {
            if !self.halves[side].list(&parts[side], cut, sizes[side], self.room, self.level) {
                let rows = ones(parts[side].rows());
                let row = rows.min_by_key(|row| row.abs_diff(cut)).expect("a long half has rows");
                return self.branch(open, row, cut, window, tally, report);
            }
            if self.halves[side].by_size.iter().all(|states| states.len == 0) {
                report(1.0);
                return Ok(());
            }
        }
        for upper in sizes[0].low..=sizes[0].high {
            for lower in window.low.saturating_sub(upper)..=sizes[1].high.min(window.high - upper) {
                let lists = [&self.halves[0].by_size[upper], &self.halves[1].by_size[lower]];
                let (views, total) = (lists.map(|states| states.view()), &mut tally[upper + lower]);
                count_pairs(self.level, &mut self.table, views, total, self.limits)?;
            }
        }
        report(1.0);
        Ok(())
    }

    /// Adds the placements with each of a row's cells, and those with none.
    fn branch(
        &mut self,
        open: &Cells,
        row: usize,
        cut: usize,
        window: Window,
        tally: &mut [u128],
        report: &dyn Fn(f64),
    ) -> Result<(), StopReason> {
        let (cells, rows) = (open.0[row].count_ones() as usize, open.rows().count_ones() as usize);
        let used = window.low.max(window.high.min(rows / 2)).min(rows);
        let with_queen = used as f64 / rows as f64;
        let with_cell = &|done| report(done * with_queen / cells as f64);
        let with_none = &|done| report(done * (1.0 - with_queen));
        if let Some(rest) = window.after(1) {
            for column in ones(open.0[row]) {
                let safe = open.safe_from(Cell::new(row, column));
                self.add(&safe, cut, rest, &mut tally[1..], with_cell)?;
            }
        }
        self.add(&open.without(&open.within(row..row + 1, u32::MAX)), cut, window, tally, with_none)
    }
}
