//! Few rooks on a dense board, by a sieve over small sets of columns. It needs no table.
//!
//! Let e(k, S) count the ways to pick squares in k different rows, all within the columns S. Then
//! r(k) = Σ (-1)^(k-|S|) C(n-|S|, k-|S|) e(k, S), over the sets of at most k of the n columns.
//! The sums wrap modulo 2^128, which is exact because the method declines any larger answer.

use std::num::Wrapping;
use std::ops::{AddAssign, Mul};

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::grid::Grid;
use crate::count::parallel::{self, Progress, choices};
use crate::count::window::Window;
use crate::meter::Meter;

type Ways = Wrapping<u128>;

/// The sets of more columns than this are far too many to visit.
const MOST_ROOKS: usize = 64;

pub(super) fn cost(grid: &Grid, window: Window) -> Option<f64> {
    if window.high > MOST_ROOKS {
        return None;
    }
    let (mut sets, mut of_size) = (1.0, 1.0);
    for size in 0..window.high {
        of_size *= (grid.columns - size) as f64 / (size + 1) as f64;
        sets += of_size;
    }
    // e(k, all columns) is at least r(k).
    let steps = sets * (grid.rows.len() * (window.high + 1)) as f64;
    fits(grid.row_sums(), window, u128::BITS).then_some(steps)
}

/// Whether e(k) of these row sums has at most so many bits, with one to spare for rounding.
fn fits(row_sums: impl Iterator<Item = u64>, window: Window, bits: u32) -> bool {
    let mut ways = vec![0.0; window.high + 1];
    ways[0] = 1.0;
    for sum in row_sums {
        (0..window.high).rev().for_each(|rooks| ways[rooks + 1] += ways[rooks] * sum as f64);
    }
    ways[window.low..].iter().all(|&ways| ways < f64::from(bits - 1).exp2())
}

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let by_column = grid.transposed();
    let heaviest = grid.squares().map(|(_, square)| u64::from(square.weight)).max().unwrap_or(0);
    let within_a_set = grid.row_sums().map(|sum| sum.min(heaviest * window.high as u64));
    let terms_are_short = fits(within_a_set, window, u64::BITS);
    let start = || Sieve {
        terms_are_short,
        fewest_wanted: window.low,
        by_column: &by_column,
        meter: Meter::new(limits),
        row_sums: vec![0; grid.rows.len()],
        by_size: vec![vec![Wrapping(0); window.high + 1]; window.high + 1],
    };
    // A job is the sets that begin with the same two columns; a column twice stands for itself alone.
    let jobs = (0..grid.columns)
        .flat_map(|first| (first..grid.columns).map(move |second| (first, second)));
    let jobs = jobs.filter(|(first, second)| window.high > usize::from(first != second));
    let sets = |(first, second): (usize, usize)| -> f64 {
        let more = if first == second { 0 } else { window.high - 2 };
        (0..=more).map(|added| choices(grid.columns - second - 1, added)).sum()
    };
    let progress = Progress::new(limits, jobs.clone().map(sets).sum());
    let sieves = parallel::run(jobs, limits, start, |sieve, (first, second)| {
        sieve.change(first, u64::wrapping_add);
        if first == second { sieve.tally(1) } else { sieve.extend(second, 2) }?;
        sieve.change(first, u64::wrapping_sub);
        progress.add(sets((first, second)));
        Ok(())
    })?;

    // For each size in turn, `signs` holds the coefficients of (1-x)^(n-|S|).
    let mut counts = vec![Wrapping(0); window.high + 1];
    counts[0] = Wrapping(1);
    let mut signs = counts.clone();
    for size in (1..=grid.columns).rev() {
        for sums in sieves.iter().filter_map(|sieve| sieve.by_size.get(size)) {
            (size..=window.high)
                .for_each(|rooks| counts[rooks] += signs[rooks - size] * sums[rooks]);
        }
        for degree in (0..window.high).rev() {
            signs[degree + 1] = signs[degree + 1] - signs[degree];
        }
    }
    Ok(window.cut(counts.into_iter().map(|ways| ways.0.into())))
}

struct Sieve<'a> {
    by_column: &'a Grid,
    meter: Meter<'a>,
    /// Whether every wanted e(k, S) fits 64 bits.
    terms_are_short: bool,
    fewest_wanted: usize,
    /// Each row's weight within the current set of columns.
    row_sums: Vec<u64>,
    /// The sums of e(k, S), by the size of S and then by k.
    by_size: Vec<Vec<Ways>>,
}

impl Sieve<'_> {
    /// Adds `column` to make a set of this size, and tallies it and every set that continues it.
    fn extend(&mut self, column: usize, size: usize) -> Result<(), StopReason> {
        self.change(column, u64::wrapping_add);
        self.tally(size)?;
        if size + 1 < self.by_size.len() {
            (column + 1..self.by_column.rows.len())
                .try_for_each(|next| self.extend(next, size + 1))?;
        }
        self.change(column, u64::wrapping_sub);
        Ok(())
    }

    fn change(&mut self, column: usize, operation: impl Fn(u64, u64) -> u64) {
        for square in &self.by_column.rows[column] {
            let sum = &mut self.row_sums[square.column as usize];
            *sum = operation(*sum, square.weight.into());
        }
    }

    fn tally(&mut self, size: usize) -> Result<(), StopReason> {
        if self.terms_are_short {
            self.add_terms::<u64>(size)
        } else {
            self.add_terms::<u128>(size)
        }
        self.meter.spend(self.row_sums.len() * self.by_size.len())
    }

    fn add_terms<T: Copy + From<u64> + Into<u128>>(&mut self, size: usize)
    where
        Wrapping<T>: AddAssign + Mul<Output = Wrapping<T>>,
    {
        let (fewest, most) = (size.max(self.fewest_wanted), self.by_size.len() - 1);
        let mut ways = [Wrapping(T::from(0)); MOST_ROOKS + 1];
        ways[0] = Wrapping(T::from(1));
        for (done, &sum) in self.row_sums.iter().enumerate() {
            let useful = fewest.saturating_sub(self.row_sums.len() - done);
            let mut with_one_fewer = ways[useful];
            for ways in &mut ways[useful + 1..=most.min(done + 1)] {
                let added = with_one_fewer * Wrapping(T::from(sum));
                with_one_fewer = *ways;
                *ways += added;
            }
        }
        (fewest..=most)
            .for_each(|rooks| self.by_size[size][rooks] += Into::<u128>::into(ways[rooks].0));
    }
}
