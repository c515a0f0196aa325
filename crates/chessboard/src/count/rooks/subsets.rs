//! The recurrence over sets of columns: after each row, the ways to fill exactly each set.
//!
//! A row adds to each entry those with one of its columns fewer. The sets that differ only in the four
//! *low* columns form a *block*, which is added as a vector. A *level* holds the blocks with equally
//! many *high* columns, in colexicographic order. A level reads only itself and the level below, so
//! the levels are updated in place from the top down, and a few rooks need only the lowest levels.
//!
//! The update is linear. So big numbers are spread over several copies of a level, one for each
//! digit, and are carried only when the next row could overflow an entry.

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::grid::Grid;
use crate::count::parallel::{self, Progress, choices};
use crate::count::window::Window;

/// A block of this many columns fills a few vector registers.
const LOW_COLUMNS: usize = 4;
const BLOCK: usize = 1 << LOW_COLUMNS;
type Block = [u64; BLOCK];

/// One thread's job is this many blocks, which are 512 KiB. The tests divide even small levels.
const BLOCKS_PER_JOB: usize = if cfg!(test) { 5 } else { 1 << 12 };

/// An entry has one bit to spare, for the carry that it takes before it gives its own.
const ENTRY_BITS: u32 = 63;

/// A carry leaves at most this many bits in an entry, so that several rows fit before the next.
const MOST_DIGIT_BITS: u32 = 47;

/// The numbers of high columns and of levels. The most rooks need no level of their own, because
/// the placements with all of them in high columns are only added up.
fn shape(grid: &Grid, window: Window) -> (usize, usize) {
    let high_columns = grid.columns.saturating_sub(LOW_COLUMNS);
    (high_columns, window.high.clamp(1, high_columns + 1))
}

pub(super) fn cost(grid: &Grid, window: Window, limits: &Limits) -> Option<f64> {
    let (high_columns, levels) = shape(grid, window);
    let most_blocks = (limits.memory_bytes() / size_of::<Block>() as u64) as f64;
    let add_level = |blocks, level| Some(blocks + choices(high_columns, level));
    let blocks = (0..levels)
        .try_fold(0.0, |sum, level| add_level(sum, level).filter(|&sum| sum <= most_blocks))?;
    let per_column = grid.square_count() as f64 / grid.columns as f64;
    let per_entry = per_column * grid.columns.min(2 * (levels + 1)) as f64;
    let digits = 1.0 + window.high as f64 * per_column.log2() / 100.0;
    Some(blocks * BLOCK as f64 * per_entry * digits * if grid.is_weighted() { 1.0 } else { 0.15 })
}

/// The wanted coefficients. It fails at the memory limit if the digits turn out too many.
pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let (high_columns, levels) = shape(grid, window);
    let row_sums =
        grid.rows.iter().map(|row| row.iter().map(|square| u64::from(square.weight)).sum());
    let growth = row_sums.fold(0, u64::max) + 1;
    let safe_bits = ENTRY_BITS - (growth.ilog2() + 1);
    let digit_bits = safe_bits.min(MOST_DIGIT_BITS);
    let mut table = Table::new(high_columns, levels, limits)?;
    let mut totals = vec![BigUint::ZERO; levels + LOW_COLUMNS];

    // A level no longer matters once the rows that are left cannot raise it to a wanted size.
    let live = |done: usize| {
        window.low.saturating_sub(grid.rows.len() - done - 1 + LOW_COLUMNS)..levels.min(done + 2)
    };
    // Later rows cost more, as the counts take more digits.
    let cost =
        |done: usize, level: usize| (done + grid.columns) as f64 * choices(high_columns, level);
    let row_cost = |done: usize| live(done).map(|level| cost(done, level)).sum::<f64>();
    let progress = Progress::new(limits, (0..grid.rows.len()).map(row_cost).sum());
    for (done, row) in grid.rows.iter().enumerate() {
        let mut weights = vec![0; LOW_COLUMNS + high_columns];
        row.iter().for_each(|square| weights[square.column as usize] = u64::from(square.weight));
        for level in live(done).rev() {
            while level > 0 && table.levels[level].len() < table.levels[level - 1].len() {
                table.add_digit(level)?;
            }
            let mut bits = 0;
            for digit in 0..table.levels[level].len() {
                for sums in table.add_row(level, digit, &weights)? {
                    bits |= sums.bits;
                    if level + 1 == levels {
                        totals[levels] +=
                            BigUint::from(sums.above) << (digit * digit_bits as usize);
                    }
                }
            }
            if bits >> safe_bits != 0 {
                table.carry(level, digit_bits)?;
            }
            progress.add(cost(done, level));
        }
    }
    for (level, digits) in table.levels.iter().enumerate() {
        for (digit, blocks) in digits.iter().enumerate() {
            limits.check()?;
            let mut sums = [0u128; BLOCK];
            for block in blocks {
                sums.iter_mut().zip(block).for_each(|(sum, &ways)| *sum += u128::from(ways));
            }
            for (set, sum) in sums.into_iter().enumerate() {
                let size = level + set.count_ones() as usize;
                totals[size] += BigUint::from(sum) << (digit * digit_bits as usize);
            }
        }
    }
    Ok(window.cut(totals))
}

struct Table<'l> {
    /// Each level has the blocks of each of its digits, least significant first.
    levels: Vec<Vec<Vec<Block>>>,
    /// `binomials[k][n]` is C(n, k). The set c₁ < c₂ < … has the rank C(c₁, 1) + C(c₂, 2) + ….
    binomials: Vec<Vec<usize>>,
    spare_bytes: u64,
    limits: &'l Limits,
}

/// What a thread has seen while it added a row to some blocks.
#[derive(Default)]
struct Sums {
    /// These are the bits that any new entry has.
    bits: u64,
    /// The row adds this much to the first entries of the blocks in the next level up.
    above: u128,
}

impl<'l> Table<'l> {
    /// The table before any row, whose only entry is the one way to fill no column.
    fn new(high_columns: usize, levels: usize, limits: &'l Limits) -> Result<Self, StopReason> {
        let mut binomials = vec![vec![1; high_columns + 1]; levels];
        for k in 1..levels {
            binomials[k][0] = 0;
            (0..high_columns)
                .for_each(|n| binomials[k][n + 1] = binomials[k][n] + binomials[k - 1][n]);
        }
        let spare_bytes = limits.memory_bytes();
        let mut table = Self { levels: vec![Vec::new(); levels], binomials, spare_bytes, limits };
        table.add_digit(0)?;
        table.levels[0][0][0][0] = 1;
        Ok(table)
    }

    fn add_digit(&mut self, level: usize) -> Result<(), StopReason> {
        let blocks = self.binomials[level].last().copied().unwrap_or(0);
        let spare = self.spare_bytes.checked_sub(blocks as u64 * size_of::<Block>() as u64);
        self.spare_bytes = spare.ok_or(StopReason::MemoryLimit)?;
        self.levels[level].push(vec![[0; BLOCK]; blocks]);
        Ok(())
    }

    /// Moves all but the lowest `digit_bits` of each entry of a level to the next digit.
    fn carry(&mut self, level: usize, digit_bits: u32) -> Result<(), StopReason> {
        let is_full =
            |blocks: &[Block]| blocks.as_flattened().iter().any(|ways| ways >> digit_bits != 0);
        for digit in 1.. {
            self.limits.check()?;
            if digit == self.levels[level].len() {
                if !is_full(&self.levels[level][digit - 1]) {
                    break;
                }
                self.add_digit(level)?;
            }
            let (lower, higher) = self.levels[level].split_at_mut(digit);
            let from = lower[digit - 1].as_flattened_mut();
            for (from, to) in from.iter_mut().zip(higher[0].as_flattened_mut()) {
                *to += *from >> digit_bits;
                *from &= (1 << digit_bits) - 1;
            }
        }
        Ok(())
    }

    /// Updates one digit of a level for a row that has these weights in its columns.
    fn add_row(
        &mut self,
        level: usize,
        digit: usize,
        weights: &[u64],
    ) -> Result<Vec<Sums>, StopReason> {
        let (lower, own) = self.levels.split_at_mut(level);
        let below = lower.last().and_then(|digits| digits.get(digit)).map_or(&[][..], |of| of);
        let row = Row { weights, below, binomials: &self.binomials[..=level] };
        let jobs = own[0][digit].chunks_mut(BLOCKS_PER_JOB).enumerate();
        parallel::run(jobs, self.limits, Sums::default, |sums, (job, blocks)| {
            row.add_to(blocks, job * BLOCKS_PER_JOB, sums);
            Ok(())
        })
    }
}

/// A row of the board, on its way into one digit of one level.
struct Row<'a> {
    weights: &'a [u64],
    /// The same digit of the level below is empty if that level has fewer digits.
    below: &'a [Block],
    /// The binomials end at the level's own.
    binomials: &'a [Vec<usize>],
}

impl Row<'_> {
    /// Updates consecutive blocks, of which the first has the rank `first`.
    fn add_to(&self, blocks: &mut [Block], first: usize, sums: &mut Sums) {
        let (low_weights, high_weights) = self.weights.split_at(LOW_COLUMNS);
        let (mut set, high_sum) = (self.set_of_rank(first), high_weights.iter().sum::<u64>());
        for (rank, block) in (first..).zip(blocks) {
            let (old, mut new) = (*block, *block);
            add_within::<1>(&mut new, &old, low_weights[0]);
            add_within::<2>(&mut new, &old, low_weights[1]);
            add_within::<4>(&mut new, &old, low_weights[2]);
            add_within::<8>(&mut new, &old, low_weights[3]);
            // Without one of its columns, a set has each greater column one place earlier.
            let (mut without, mut outside) = (rank, high_sum);
            for (&column, places) in set.iter().zip(self.binomials.windows(2)).rev() {
                let weight = high_weights[column];
                without -= places[1][column];
                if let Some(source) = self.below.get(without).filter(|_| weight != 0) {
                    new.iter_mut().zip(source).for_each(|(sum, &ways)| *sum += ways * weight);
                }
                without += places[0][column];
                outside -= weight;
            }
            sums.above += u128::from(old[0] * outside);
            sums.bits |= new.iter().fold(0, |bits, ways| bits | ways);
            *block = new;
            advance(&mut set);
        }
    }

    /// The high columns of the block with this rank, ascending.
    fn set_of_rank(&self, mut rank: usize) -> Vec<usize> {
        let mut set = vec![0; self.binomials.len() - 1];
        for (column, binomials) in set.iter_mut().zip(&self.binomials[1..]).rev() {
            *column = binomials.partition_point(|&sets| sets <= rank) - 1;
            rank -= binomials[*column];
        }
        set
    }
}

/// Turns a set into the next of its size, in colexicographic order.
fn advance(set: &mut [usize]) {
    for place in 0..set.len() {
        set[place] += 1;
        if set.get(place + 1) != Some(&set[place]) {
            return;
        }
        set[place] = place;
    }
}

/// Adds the placements whose new rook stands in the low column with the bit `BIT`.
#[inline(always)]
fn add_within<const BIT: usize>(new: &mut Block, old: &Block, weight: u64) {
    for set in 0..BLOCK {
        if weight != 0 && set & BIT != 0 {
            new[set] += old[set ^ BIT] * weight;
        }
    }
}
