//! The recurrence over sets of columns: after each row, the ways to fill exactly each set.
//!
//! A table is indexed by the set's bits, and cut into chunks by the high ones. A row adds to each
//! entry those with one of its columns fewer, so the table is updated in place from the larger sets
//! down, and chunks with equally many high bits are independent.

mod digits;

use dlx::{Limits, StopReason};

use super::grid::Square;
use super::{Band, Grid, Window};
use crate::count::parallel;
use crate::count::progress::{ProgressTracker, choices};
use digits::Digits;

/// A table has an entry for each set of columns, so at this many it takes 512 GiB.
const MOST_COLUMNS: usize = 36;

/// A block of this many columns fills a few vector registers.
const BLOCK_BITS: usize = 4;
const BLOCK: usize = 1 << BLOCK_BITS;

/// A chunk of 512 KiB is one thread's job.
const CHUNK_BITS: usize = 16;

/// The entries that differ only in the lowest columns, added as vectors.
type Block = [u64; BLOCK];

/// A chunk is empty while all its entries are zero, and once they no longer matter.
type Chunk = Vec<Block>;

type Table = Vec<Chunk>;

pub(super) fn cost(grid: &Grid, limits: &Limits) -> Option<f64> {
    let entries = (grid.columns <= MOST_COLUMNS).then(|| 1u64 << grid.columns)?;
    let per_square = if grid.is_weighted() { 1.0 } else { 0.15 };
    let digits = 1.0
        + grid.columns as f64 * (grid.square_count() as f64 / grid.columns as f64).log2() / 100.0;
    (entries * 8 <= limits.memory_bytes())
        .then_some(entries as f64 * grid.square_count() as f64 * per_square * digits)
}

/// The wanted coefficients, or `None` if the tables of their digits outgrow the memory.
pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Option<Band>, StopReason> {
    count_in_chunks(grid, window, grid.columns.clamp(BLOCK_BITS, CHUNK_BITS), limits)
}

/// A chunk has an entry for each set of the lowest `chunk_bits` columns.
pub(super) fn count_in_chunks(
    grid: &Grid,
    window: Window,
    chunk_bits: usize,
    limits: &Limits,
) -> Result<Option<Band>, StopReason> {
    let high_bits = grid.columns.saturating_sub(chunk_bits);
    let mut table = vec![Chunk::new(); 1 << high_bits];
    table[0] = vec![[0; BLOCK]; 1 << (chunk_bits - BLOCK_BITS)];
    table[0][0][0] = 1;
    let growth = grid.row_sums().max().map_or(0, |sum| sum + 1);
    let most_tables = (limits.memory_bytes() / (8 << grid.columns)) as usize;
    let mut digits = Digits::new(table, growth, most_tables);

    let levels = |done: usize| {
        let rows_left = grid.rows.len() - done - 1;
        window.low.saturating_sub(rows_left + chunk_bits)..=high_bits.min(window.high).min(done + 1)
    };
    // Later rows cost more, as the counts take more digits.
    let cost = |done: usize, level: usize| (done + grid.columns) as f64 * choices(high_bits, level);
    let row_cost = |done: usize| levels(done).map(|level| cost(done, level)).sum::<f64>();
    let progress = ProgressTracker::new(limits, (0..grid.rows.len()).map(row_cost).sum());
    for (done, (row, sum)) in grid.rows.iter().zip(grid.row_sums()).enumerate() {
        if !digits.make_room(sum + 1, limits)? {
            return Ok(None);
        }
        let tables = digits.tables.len() as f64;
        for table in &mut digits.tables {
            for level in levels(done).rev() {
                add_row_to_level(table, level, row, chunk_bits, limits)?;
                progress.add(cost(done, level) / tables);
            }
        }
    }
    Ok(Some(Band::cut(digits.sums_by_size(limits)?, window)))
}

/// Updates the chunks with `level` high bits, which read only themselves and the level below.
fn add_row_to_level(
    table: &mut Table,
    level: usize,
    row: &[Square],
    chunk_bits: usize,
    limits: &Limits,
) -> Result<(), StopReason> {
    let in_level = (0..table.len()).filter(|high| high.count_ones() as usize == level);
    let mut chunks: Vec<(usize, Chunk)> =
        in_level.map(|high| (high, std::mem::take(&mut table[high]))).collect();
    let below = &*table;
    parallel::run(
        chunks.iter_mut(),
        limits,
        || (),
        |(), (high, chunk)| {
            let mut sources = Vec::new();
            for square in row {
                if let Some(bit) = (square.column as usize)
                    .checked_sub(chunk_bits)
                    .filter(|bit| *high >> bit & 1 == 1)
                {
                    sources.push((&below[*high ^ 1 << bit][..], u64::from(square.weight)));
                }
            }
            sources.retain(|(source, _)| !source.is_empty());
            if let Some((source, _)) = sources.first() {
                chunk.resize(source.len(), [0; BLOCK]);
            }
            if row.iter().all(|square| square.weight == 1) {
                add_row_to_chunk::<false>(chunk, row, &sources);
            } else {
                add_row_to_chunk::<true>(chunk, row, &sources);
            }
            Ok(())
        },
    )?;
    chunks.into_iter().for_each(|(high, chunk)| table[high] = chunk);
    Ok(())
}

fn add_row_to_chunk<const WEIGHTED: bool>(
    chunk: &mut [Block],
    row: &[Square],
    sources: &[(&[Block], u64)],
) {
    let mut weights = [0; u64::BITS as usize];
    row.iter().for_each(|square| weights[square.column as usize] = u64::from(square.weight));
    let columns = row.iter().fold(0u64, |columns, square| columns | 1 << square.column);
    let scaled = |ways: u64, weight: u64| if WEIGHTED { ways * weight } else { ways };

    for index in (0..chunk.len()).rev() {
        let old = chunk[index];
        let mut new = old;
        for (column, &weight) in
            weights.iter().enumerate().take(BLOCK_BITS).filter(|&(_, &weight)| weight != 0)
        {
            match column {
                0 => add_within::<1>(&mut new, &old, |ways| scaled(ways, weight)),
                1 => add_within::<2>(&mut new, &old, |ways| scaled(ways, weight)),
                2 => add_within::<4>(&mut new, &old, |ways| scaled(ways, weight)),
                _ => add_within::<8>(&mut new, &old, |ways| scaled(ways, weight)),
            }
        }
        let mut add = |block: &Block, weight: u64| {
            new.iter_mut().zip(block).for_each(|(sum, &ways)| *sum += scaled(ways, weight))
        };
        let mut bits = index & (columns >> BLOCK_BITS) as usize;
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            add(&chunk[index ^ 1 << bit], weights[bit + BLOCK_BITS]);
            bits &= bits - 1;
        }
        sources.iter().for_each(|&(source, weight)| add(&source[index], weight));
        chunk[index] = new;
    }
}

#[inline(always)]
fn add_within<const BIT: usize>(new: &mut Block, old: &Block, scaled: impl Fn(u64) -> u64) {
    for set in 0..BLOCK {
        if set & BIT != 0 {
            new[set] += scaled(old[set ^ BIT]);
        }
    }
}
