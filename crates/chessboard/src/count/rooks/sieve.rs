//! A few rooks on a board of any density, by inclusion and exclusion over the rows that have several.
//!
//! Rooks that need only keep to distinct columns are easy to count. Among those placements, choose some rows
//! and j ≥ 2 rooks in each, with the weight (-1)^(j-1) (j-1). A row's weights cancel its crowded placements, and
//! k rooks can crowd at most k / 2 rows.

use std::num::Wrapping;

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::grid::Grid;
use crate::count::parallel::{self, Progress, choices};
use crate::count::window::Window;

/// A set of rooks: its weight on each column, and its size.
type Crowd<'a> = (&'a [u64], usize);
type Sum = Wrapping<u128>;

pub(super) fn cost(grid: &Grid, Window { high, .. }: Window, limits: &Limits) -> Option<f64> {
    let (rows, columns) = (grid.rows.len(), grid.columns as f64);
    let squares: f64 = grid.squares().map(|(_, square)| f64::from(square.weight)).sum();
    // The sums wrap around, which does no harm while the count itself fits 128 bits.
    let fits = squares.powi(high as i32) < 1e38;
    let has_room = 8.0 * rows as f64 * columns <= limits.memory_bytes() as f64;
    let steps = choices(rows, high / 2) * 3f64.powi(high as i32) / 10.0 + rows as f64;
    (fits && has_room).then_some(steps * columns)
}

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let (mut rows, mut all) = (vec![vec![0; grid.columns]; grid.rows.len()], vec![0; grid.columns]);
    for (row, square) in grid.squares() {
        rows[row][square.column as usize] = square.weight.into();
        all[square.column as usize] += u64::from(square.weight);
    }
    let with_rooks = |rooks: usize| {
        let limits = &limits.start_part(1, window.high - rooks);
        let progress = Progress::new(limits, choices(rows.len(), rooks / 2));
        let add_row = |sum: &mut Sum, row| {
            progress.add(choices(rows.len() - row - 1, (rooks / 2).saturating_sub(1)));
            crowd_first(&rows[row..], &[(&all, rooks)], limits).map(|terms| *sum += terms)
        };
        let sums = parallel::run(0..rows.len(), limits, Sum::default, add_row)?;
        Ok((ways(&[(&all, rooks)]) + sums.iter().sum::<Sum>()).0.into())
    };
    window.sizes().map(with_rooks).collect()
}

/// The terms in which the first of `rows` is the next to be crowded. The rooks of `crowds[0]` have no row yet.
fn crowd_first(rows: &[Vec<u64>], crowds: &[Crowd], limits: &Limits) -> Result<Sum, StopReason> {
    limits.check()?;
    let with_size = |size: usize| {
        let mut crowds = [crowds, &[(&rows[0], size)]].concat();
        crowds[0].1 -= size;
        let later = (1..rows.len()).take_while(|_| crowds[0].1 >= 2);
        let later: Result<Sum, _> = later.map(|at| crowd_first(&rows[at..], &crowds, limits)).sum();
        let terms = (ways(&crowds) + later?) * Wrapping(size as u128 - 1);
        Ok(if size.is_multiple_of(2) { -terms } else { terms })
    };
    (2..=crowds[0].1).map(with_size).sum()
}

/// The ways to give all the rooks distinct columns. A state says in mixed radix how many of each set have one.
fn ways(crowds: &[Crowd]) -> Sum {
    let mut ways = vec![0u128; crowds.iter().map(|(_, size)| size + 1).product()];
    let (mut moves, mut unit) = (Vec::new(), 1);
    for &(weights, size) in crowds {
        let states = (0..ways.len()).filter(|state| state / unit % (size + 1) > 0);
        moves.extend(states.map(|state| (state, state - unit, weights)));
        unit *= size + 1;
    }
    moves.sort_by_key(|&(state, ..)| std::cmp::Reverse(state));
    ways[0] = 1;
    for column in 0..crowds[0].0.len() {
        for &(state, before, weights) in &moves {
            ways[state] += ways[before] * u128::from(weights[column]);
        }
    }
    Wrapping(ways[unit - 1])
}
