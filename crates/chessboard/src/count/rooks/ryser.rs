//! Nearly as many rooks as rows, by Ryser's formula for the permanent.
//!
//! per A = Σ (-1)^(N-|S|) Π (x(i) + the sum of row i over S), over all sets S of columns, whatever
//! the numbers x(i). With x(i) at minus half the row's sum, most terms of a 0/1 matrix have a zero
//! factor. For each row and value, a bit set marks the sets of low columns that add up to it, so a
//! few ORs discard thousands of terms at once and only the rest are multiplied out.
//!
//! To leave rows and columns empty, the matrix gains full columns and rows that take them up.

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::{Band, Grid, Window};
use crate::bigint::factorial;
use crate::count::parallel;
use crate::count::progress::ProgressTracker;

/// The sets of columns are numbered in 64 bits, and a larger matrix would never finish anyway.
const LARGEST_ORDER: usize = 60;

/// The low columns are two runs of this many: one picks a bit of a word, and the other the word.
const RUN: usize = 6;
const LOW_COLUMNS: usize = 2 * RUN;

/// A job is this many sets of high columns, each with every set of low ones.
const SETS_PER_JOB: u64 = 32;

/// Sums of low columns from here up get no bit set; their zeros are just multiplied out.
const MARKED_SUMS: usize = 32;

/// A bit for each set of low columns.
type LowSets = [u64; 1 << RUN];

pub(super) fn cost(grid: &Grid, window: Window) -> Option<f64> {
    let order = |rooks: usize| grid.rows.len() + grid.columns - rooks;
    let per_term = if grid.is_weighted() { 60.0 } else { 1.0 };
    (order(window.low) <= LARGEST_ORDER).then(|| {
        (window.low..=window.high).map(|rooks| 2e5 + per_term * (order(rooks) as f64).exp2()).sum()
    })
}

pub(super) fn count(grid: &Grid, window: Window, limits: &Limits) -> Result<Band, StopReason> {
    let with_rooks = |rooks: usize| {
        let (empty_rows, empty_columns) = (grid.rows.len() - rooks, grid.columns - rooks);
        let order = grid.rows.len() + empty_columns;
        let mut columns = vec![vec![0; order]; order];
        grid.squares().for_each(|(row, square)| {
            columns[square.column as usize][row] = i64::from(square.weight)
        });
        columns[..grid.columns].iter_mut().for_each(|column| column[grid.rows.len()..].fill(1));
        columns[grid.columns..].iter_mut().for_each(|column| column[..grid.rows.len()].fill(1));
        Ok(Permanent::new(columns).value(limits)?
            / (factorial(empty_rows) * factorial(empty_columns)))
    };
    Ok(Band::new(window.low, (window.low..=window.high).map(with_rooks).collect::<Result<_, _>>()?))
}

struct Permanent {
    order: usize,
    high_columns: Vec<Vec<i64>>,
    offsets: Vec<i64>,
    /// For each of the two runs of low columns, the row sums over each of its sets.
    run_sums: [Vec<Vec<i64>>; 2],
    /// For each row and value, the sets of low columns with that sum.
    sets_with_sum: Vec<[LowSets; MARKED_SUMS]>,
    /// Runs of rows whose factors multiply within an `i64`.
    groups: Vec<std::ops::Range<usize>>,
}

/// Sums of terms, as 64-bit digits that are not yet carried.
struct Totals {
    positive_and_negative: [Vec<u128>; 2],
    term: Vec<u64>,
}

impl Permanent {
    fn new(mut columns: Vec<Vec<i64>>) -> Self {
        let order = columns.len();
        let row_sums = sum_of(&columns, u64::MAX, &vec![0; order]);
        let high_columns = columns.split_off(order.min(LOW_COLUMNS));
        let runs = columns.split_at(order.min(RUN));
        let run_sums = [runs.0, runs.1].map(|run| {
            (0..1 << run.len()).map(|set| sum_of(run, set, &vec![0; order])).collect::<Vec<_>>()
        });

        let mut sets_with_sum = vec![[[0; 1 << RUN]; MARKED_SUMS]; order];
        for (word, second) in run_sums[1].iter().enumerate() {
            for (bit, first) in run_sums[0].iter().enumerate() {
                for (row, sets) in sets_with_sum.iter_mut().enumerate() {
                    if let Some(sets) = sets.get_mut((first[row] + second[row]) as usize) {
                        sets[word] |= 1 << bit;
                    }
                }
            }
        }

        let mut groups = Vec::new();
        let (mut start, mut ceiling) = (0, 1i64);
        for (row, sum) in row_sums.iter().enumerate() {
            let factor = (sum - sum / 2).max(1);
            ceiling = ceiling.checked_mul(factor).unwrap_or_else(|| {
                groups.push(std::mem::replace(&mut start, row)..row);
                factor
            });
        }
        groups.push(start..order);
        let offsets = row_sums.iter().map(|sum| -(sum / 2)).collect();
        Self { order, high_columns, offsets, run_sums, sets_with_sum, groups }
    }

    fn value(&self, limits: &Limits) -> Result<BigUint, StopReason> {
        let high_sets = 1u64 << self.high_columns.len();
        let digits = vec![0; self.groups.len() + 1];
        let start =
            || Totals { positive_and_negative: [digits.clone(), digits.clone()], term: Vec::new() };
        let progress = ProgressTracker::new(limits, high_sets.div_ceil(SETS_PER_JOB) as f64);
        let all_totals =
            parallel::run(0..high_sets.div_ceil(SETS_PER_JOB), limits, start, |totals, job| {
                (job * SETS_PER_JOB..high_sets.min((job + 1) * SETS_PER_JOB))
                    .for_each(|high| self.add_terms(high, totals));
                progress.add(1.0);
                Ok(())
            })?;
        let carried = |digits: &[u128]| {
            digits.iter().rev().fold(BigUint::ZERO, |higher, &digit| (higher << 64) + digit)
        };
        let of_sign = |sign: usize| {
            all_totals
                .iter()
                .map(|totals| carried(&totals.positive_and_negative[sign]))
                .sum::<BigUint>()
        };
        Ok(of_sign(0) - of_sign(1))
    }

    /// Adds the terms of one set of high columns with every set of low ones.
    fn add_terms(&self, high: u64, totals: &mut Totals) {
        let high_sums = sum_of(&self.high_columns, high, &self.offsets);
        let mut vanishing: LowSets = [0; 1 << RUN];
        for (sum, sets) in high_sums.iter().zip(&self.sets_with_sum) {
            if let Some(sets) =
                usize::try_from(-sum).ok().and_then(|cancelling| sets.get(cancelling))
            {
                vanishing.iter_mut().zip(sets).for_each(|(all, sets)| *all |= sets);
            }
        }
        let every_bit = u64::MAX >> (64 - self.run_sums[0].len());
        for (word, second) in self.run_sums[1].iter().enumerate() {
            let mut left = !vanishing[word] & every_bit;
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                let size = high.count_ones() + (word << RUN | bit).count_ones();
                let parts = [&high_sums[..], second, &self.run_sums[0][bit]];
                self.add_term(parts, (self.order - size as usize) % 2 == 1, totals);
                left &= left - 1;
            }
        }
    }

    fn add_term(&self, parts: [&[i64]; 3], mut is_negative: bool, totals: &mut Totals) {
        totals.term.clear();
        totals.term.push(1);
        for group in &self.groups {
            let [a, b, c] = parts.map(|sums| &sums[group.clone()]);
            let factor: i64 = a.iter().zip(b).zip(c).map(|((a, b), c)| a + b + c).product();
            is_negative ^= factor < 0;
            let mut carry = 0;
            for digit in &mut totals.term {
                let product =
                    u128::from(*digit) * u128::from(factor.unsigned_abs()) + u128::from(carry);
                (*digit, carry) = (product as u64, (product >> 64) as u64);
            }
            totals.term.push(carry);
        }
        let total = &mut totals.positive_and_negative[usize::from(is_negative)];
        total.iter_mut().zip(&totals.term).for_each(|(total, &digit)| *total += u128::from(digit));
    }
}

/// `start` plus the columns that `set` has a bit for.
fn sum_of(columns: &[Vec<i64>], set: u64, start: &[i64]) -> Vec<i64> {
    let mut sums = start.to_vec();
    for (_, column) in columns.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1) {
        sums.iter_mut().zip(column).for_each(|(sum, entry)| *sum += entry);
    }
    sums
}
