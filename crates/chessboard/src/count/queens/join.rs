//! Counts the pairs of states, one from each of two lists, that share no line.
//!
//! The longer list is cut into blocks for the [`Table`], and the other supplies the queries.

use dlx::{Limits, StopReason};
use fearless_simd::{Level, dispatch};

use super::states::View;
use super::table::{BLOCK, Table, clashes};

/// Adds the pairs to `total`; after a stop, it has gained those found so far.
pub(super) fn count_pairs(
    level: Level,
    table: &mut Table,
    [first, second]: [View<'_>; 2],
    total: &mut u128,
    limits: &Limits,
) -> Result<(), StopReason> {
    let (long, short) = if first.len < second.len { (second, first) } else { (first, second) };
    table.shared = short.occupied();
    if table.shared == [0; 3] {
        *total += long.len as u128 * short.len as u128;
        return Ok(());
    }
    table.shared.iter_mut().zip(long.occupied()).for_each(|(shared, lines)| *shared &= lines);
    for block in long.chunks(BLOCK) {
        limits.check()?;
        let clashing = dispatch!(level, simd => clashes(simd, table, block, short));
        *total += u128::from(block.len as u64 * short.len as u64 - clashing);
    }
    Ok(())
}
