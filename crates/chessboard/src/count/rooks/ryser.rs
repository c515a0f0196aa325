//! Nearly as many rooks as rows, by Ryser's formula for the permanent.
//!
//! per A = Σ (-1)^(N-|S|) Π (x(i) + the sum of row i over S), over all sets S of columns, whatever
//! the numbers x(i). With x(i) at minus half the row's sum, most terms of a 0/1 matrix have a zero
//! factor. For each row and value, a bit set marks the sets of low columns that add up to it, so a
//! few ORs discard thousands of terms at once and only the rest are multiplied out.
//!
//! To leave rows and columns empty, the matrix gains full columns and rows that take them up.

use dlx::{Limits, StopReason};
use num_bigint::{BigInt, BigUint};

use super::grid::Grid;
use crate::count::factorial::factorial;
use crate::count::parallel::{self, Progress};
use crate::count::window::Window;

/// The sets of columns are numbered in 64 bits, and a larger matrix would never finish anyway.
const LARGEST_ORDER: usize = 60;

/// Lines that cross twice on a torus give this weight. With none heavier, a row's sum fits an `i8`.
const HEAVIEST: u32 = 2;

/// A factor is at most 60 in size, so the product of this many fits an `i64`.
const FACTORS_PER_WORD: usize = 10;

/// The sums over all sets of this many *low* columns are stored.
const LOW_COLUMNS: usize = 12;

/// A job is this many sets of high columns, each with every set of low ones.
const SETS_PER_JOB: u64 = 32;

/// A number for each row of the matrix.
type Column = [i8; LARGEST_ORDER];

/// A bit for each set of low columns.
type LowSets = [u64; (1 << LOW_COLUMNS) / 64];

pub(super) fn cost(grid: &Grid, window: Window) -> Option<f64> {
    let order = |rooks: usize| grid.rows.len() + grid.columns - rooks;
    let per_term = if grid.is_weighted() { 20.0 } else { 1.0 };
    (order(window.low) <= LARGEST_ORDER && grid.squares().all(|(_, of)| of.weight <= HEAVIEST))
        .then(|| window.sizes().map(|rooks| 2e5 + per_term * (order(rooks) as f64).exp2()).sum())
}

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let with_rooks = |rooks: usize| {
        let (empty_rows, empty_columns) = (grid.rows.len() - rooks, grid.columns - rooks);
        let order = grid.rows.len() + empty_columns;
        let mut columns = vec![[0; LARGEST_ORDER]; order];
        for (row, square) in grid.squares() {
            columns[square.column as usize][row] = square.weight as i8;
        }
        columns[..grid.columns]
            .iter_mut()
            .for_each(|column| column[grid.rows.len()..order].fill(1));
        columns[grid.columns..].iter_mut().for_each(|column| column[..grid.rows.len()].fill(1));
        Ok(permanent(&columns, limits)? / (factorial(empty_rows) * factorial(empty_columns)))
    };
    window.sizes().map(with_rooks).collect()
}

fn permanent(columns: &[Column], limits: &Limits) -> Result<BigUint, StopReason> {
    let order = columns.len();
    let (low_columns, high_columns) = columns.split_at(order.min(LOW_COLUMNS));
    let mut low_sums = vec![[0; LARGEST_ORDER]];
    for column in low_columns {
        low_sums.extend(Vec::from_iter(low_sums.iter().map(|&sums| add(sums, column))));
    }
    // For each row and value, these are the sets of low columns over which the row has that sum.
    let no_sets: LowSets = [0; _];
    let mut sets_with_sum = vec![[no_sets; LOW_COLUMNS * HEAVIEST as usize + 1]; order];
    for (set, sums) in low_sums.iter().enumerate() {
        for (sets, &sum) in sets_with_sum.iter_mut().zip(sums) {
            sets[sum as usize][set / 64] |= 1 << (set % 64);
        }
    }
    let offsets = columns.iter().fold([0; LARGEST_ORDER], add).map(|sum| -(sum / 2));
    let every_bit = u64::MAX >> 64usize.saturating_sub(low_sums.len());

    let add_terms = |total: &mut Total, high: u64| {
        let chosen = high_columns.iter().enumerate().filter(|(at, _)| high >> at & 1 == 1);
        let high_sums = chosen.map(|(_, column)| column).fold(offsets, add);
        let mut vanishing = no_sets;
        for (sum, sets) in high_sums.iter().zip(&sets_with_sum) {
            if let Some(sets) = usize::try_from(-sum).ok().and_then(|opposite| sets.get(opposite)) {
                vanishing.iter_mut().zip(sets).for_each(|(all, sets)| *all |= sets);
            }
        }
        for (word, vanishing) in vanishing.iter().enumerate().take(low_sums.len().div_ceil(64)) {
            let mut left = !vanishing & every_bit;
            while left != 0 {
                let low = word * 64 + left.trailing_zeros() as usize;
                let is_negative = (order as u32 - high.count_ones() - low.count_ones()) % 2 == 1;
                total.add_product(&add(high_sums, &low_sums[low])[..order], is_negative);
                left &= left - 1;
            }
        }
    };
    let high_sets = 1u64 << high_columns.len();
    let jobs = high_sets.div_ceil(SETS_PER_JOB);
    let progress = Progress::new(limits, jobs as f64);
    let totals = parallel::run(0..jobs, limits, Total::default, |total, job| {
        let first = job * SETS_PER_JOB;
        (first..high_sets.min(first + SETS_PER_JOB)).for_each(|high| add_terms(total, high));
        progress.add(1.0);
        Ok(())
    })?;
    Ok(totals.into_iter().map(Total::value).sum::<BigInt>().into_parts().1)
}

fn add(sums: Column, column: &Column) -> Column {
    std::array::from_fn(|row| sums[row] + column[row])
}

/// A sum of terms, in which a big integer takes only those that would overflow the small one.
#[derive(Default)]
pub(super) struct Total {
    small: i128,
    large: BigInt,
}

impl Total {
    pub fn value(self) -> BigInt {
        self.large + self.small
    }

    pub fn add_product(&mut self, factors: &[i8], is_negative: bool) {
        let word = |factors: &[i8]| factors.iter().map(|&of| i64::from(of)).product::<i64>();
        let (words, sign) =
            (factors.chunks(FACTORS_PER_WORD).map(word), if is_negative { -1 } else { 1 });
        let term = words.clone().try_fold(sign, |term: i128, word| term.checked_mul(word.into()));
        match term.and_then(|term| term.checked_add(self.small)) {
            Some(sum) => self.small = sum,
            None => {
                let term = words.fold(BigInt::from(sign), |term, word| term * word);
                self.large += term + std::mem::take(&mut self.small);
            }
        }
    }
}
