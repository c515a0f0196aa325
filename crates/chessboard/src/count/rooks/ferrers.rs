//! Ferrers boards, in which each row's squares include those of every shorter row.
//!
//! Taken from the shortest row up, every rook so far stands in one of the new row's columns, so
//! with k of them the row has its length less k squares left.

use dlx::{Limits, Report, StopReason};
use num_bigint::BigUint;

use super::grid::Grid;
use crate::count::window::Window;

/// Whether some order of the rows and columns makes this a Ferrers board.
pub(super) fn applies(grid: &Grid) -> bool {
    let heights = column_heights(grid);
    let mut tallest_first: Vec<usize> = (0..grid.columns).collect();
    tallest_first.sort_by_key(|&column| std::cmp::Reverse(heights[column]));
    let mut places = vec![0; grid.columns];
    tallest_first.into_iter().enumerate().for_each(|(place, column)| places[column] = place);
    grid.squares().all(|(row, square)| {
        square.weight == 1 && places[square.column as usize] < grid.rows[row].len()
    })
}

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    // The transposed board is a Ferrers board too, and takes fewer steps, one for each column.
    let mut heights = column_heights(grid);
    heights.sort_unstable();
    let mut ways = vec![BigUint::ZERO; window.high + 1];
    ways[0] = 1u8.into();
    for (done, &height) in heights.iter().enumerate() {
        limits.check()?;
        limits.report(Report::Done((done as f64 / heights.len() as f64).powi(2)));
        let fewest = window.low.saturating_sub(heights.len() - done);
        for rooks in (fewest..window.high.min(height).min(done + 1)).rev() {
            let with_one_more = &ways[rooks] * (height - rooks);
            ways[rooks + 1] += with_one_more;
        }
    }
    Ok(window.cut(ways))
}

fn column_heights(grid: &Grid) -> Vec<usize> {
    let mut heights = vec![0; grid.columns];
    grid.squares().for_each(|(_, square)| heights[square.column as usize] += 1);
    heights
}
