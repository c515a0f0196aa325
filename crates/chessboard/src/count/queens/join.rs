//! Counts the pairs of states, one from each of two lists, that share no line.
//!
//! The longer list is cut into blocks for the [`Table`], and the other supplies the queries.

use dlx::{Limits, StopReason};
use fearless_simd::{Level, dispatch};

use super::states::View;
use super::table::{BLOCK, Table, clashes};

pub(super) struct Join<'l> {
    level: Level,
    limits: &'l Limits,
    table: Table,
}

impl<'l> Join<'l> {
    pub fn new(level: Level, limits: &'l Limits) -> Self {
        Self { level, limits, table: Table::new() }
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
        for block in long.chunks(BLOCK) {
            self.limits.check()?;
            let clashing =
                dispatch!(self.level, simd => clashes(simd, &mut self.table, block, short));
            *total += u128::from(block.len as u64 * short.len as u64 - clashing);
        }
        Ok(())
    }
}
