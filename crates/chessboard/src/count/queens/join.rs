//! Counts the pairs of states, one from each of two lists, that share no line.
//!
//! The longer list is cut into blocks for the [`Table`], and the other supplies the queries. Where
//! it pays, the states that occupy some busy line are set apart first, and meet only the queries
//! that leave this line alone.

use dlx::{Limits, StopReason};
use fearless_simd::{Level, dispatch};

use super::cells::ones;
use super::kernels::{SAMPLE, sample, select};
use super::states::{Line, States, View};
use super::table::{BLOCK, Table, clashes};

/// Setting a state apart costs about as much as this many tests of a pair.
const PAIRS_PER_MOVE: usize = 100;

pub(super) struct Join<'l> {
    level: Level,
    limits: &'l Limits,
    table: Table,
    spare: Vec<States>,
}

impl<'l> Join<'l> {
    pub fn new(level: Level, limits: &'l Limits) -> Self {
        Self { level, limits, table: Table::new(), spare: Vec::new() }
    }

    /// Adds the pairs to `total`; after a stop, it has gained those found so far.
    pub fn count(&mut self, lists: [View<'_>; 2], total: &mut u128) -> Result<(), StopReason> {
        let [first, second] = lists;
        let (long, short) = if first.len < second.len { (second, first) } else { (first, second) };
        if short.len == 0 {
            return Ok(());
        }
        let mut shared = short.occupied();
        if shared == [0; 3] {
            *total += long.len as u128 * short.len as u128;
            return Ok(());
        }
        shared.iter_mut().zip(long.occupied()).for_each(|(shared, lines)| *shared &= lines);
        self.table.shared = shared;
        self.divide(long, short, total)
    }

    fn divide(
        &mut self,
        states: View<'_>,
        queries: View<'_>,
        total: &mut u128,
    ) -> Result<(), StopReason> {
        let Some(line) = self.busiest_line(states, queries) else {
            return self.by_blocks(states, queries, total);
        };
        let [mut users, mut others] = [self.empty_list(), self.empty_list()];
        dispatch!(self.level, simd => select(simd, states, line, true, &mut users));
        // Only whole blocks are set apart, so that no table is left half empty.
        let apart = users.len / BLOCK * BLOCK;
        if apart == 0 {
            self.spare.extend([others, users]);
            return self.by_blocks(states, queries, total);
        }
        dispatch!(self.level, simd => select(simd, queries, line, false, &mut others));
        self.divide(users.view().part(0..apart), others.view(), total)?;
        others.len = 0;
        dispatch!(self.level, simd => select(simd, states, line, false, &mut others));
        others.push_shifted(users.view().part(apart..users.len), 0);
        self.spare.push(users);
        self.divide(others.view(), queries, total)?;
        self.spare.push(others);
        Ok(())
    }

    fn by_blocks(
        &mut self,
        states: View<'_>,
        queries: View<'_>,
        total: &mut u128,
    ) -> Result<(), StopReason> {
        for block in states.chunks(BLOCK).filter(|_| queries.len > 0) {
            self.limits.check()?;
            let clashing =
                dispatch!(self.level, simd => clashes(simd, &mut self.table, block, queries));
            *total += u128::from(block.len as u64 * queries.len as u64 - clashing);
        }
        Ok(())
    }

    /// The line that seems to rule out the most pairs, if they repay the sorting.
    fn busiest_line(&self, states: View<'_>, queries: View<'_>) -> Option<Line> {
        if states.len <= BLOCK || queries.len < PAIRS_PER_MOVE {
            return None;
        }
        let planes = self.table.planes();
        let [in_states, in_queries] =
            [states, queries].map(|of| dispatch!(self.level, simd => sample(simd, of, planes)));
        let (mut best, mut most) =
            (None, (states.len + queries.len) as u64 * PAIRS_PER_MOVE as u64);
        for plane in 0..planes {
            for bit in ones(self.table.shared[plane]) {
                let users = states.len * usize::from(in_states[plane][bit]) / SAMPLE;
                let clashing = queries.len * usize::from(in_queries[plane][bit]) / SAMPLE;
                let saved = (users / BLOCK * BLOCK) as u64 * clashing as u64;
                if saved > most {
                    (best, most) = (Some(Line { plane, bit }), saved);
                }
            }
        }
        best
    }

    fn empty_list(&mut self) -> States {
        States { len: 0, ..self.spare.pop().unwrap_or_default() }
    }
}
