//! A board through its holes, by inclusion and exclusion.
//!
//! On m rows and n columns, r(k) = Σ (-1)^j h(j) R(m-j, n-j, k-j), where h counts rooks on the
//! holes and R(m, n, k) = C(m,k) C(n,k) k! on a full rectangle.

use dlx::{Limits, Report, StopReason};
use num_bigint::BigUint;

use super::grid::{Grid, Square};
use crate::count::window::Window;

/// The holes of an unweighted board.
pub(super) fn holes(grid: &Grid) -> Grid {
    let holes_of = |row: &Vec<Square>| {
        let mut is_hole = vec![true; grid.columns];
        row.iter().for_each(|square| is_hole[square.column as usize] = false);
        (0..grid.columns as u32)
            .filter(|&column| is_hole[column as usize])
            .map(|column| Square { column, weight: 1 })
            .collect()
    };
    Grid { rows: grid.rows.iter().map(holes_of).collect(), columns: grid.columns }
}

/// `terms` are the rook numbers of the holes, from 0 to the top of the window or to their own last.
pub(super) fn count(
    grid: &Grid,
    mut terms: Vec<BigUint>,
    window: Window,
    limits: &Limits,
) -> Result<Vec<BigUint>, StopReason> {
    let (rows, columns) = (grid.rows.len() as u64, grid.columns as u64);
    let full_squares = |rooks: usize| (rows - rooks as u64) * (columns - rooks as u64);
    limits.report(Report::Start);

    // For the current k, term j holds h(j) R(m-j, n-j, k-j) once j ≤ k.
    let mut rectangle = BigUint::from(1u8);
    for on_holes in (0..window.low).rev() {
        limits.check()?;
        rectangle = rectangle * full_squares(on_holes) / (window.low - on_holes);
        if let Some(term) = terms.get_mut(on_holes) {
            *term *= &rectangle;
        }
    }
    let mut counts = Vec::new();
    for rooks in window.sizes() {
        limits.check()?;
        limits.report(Report::Done(counts.len() as f64 / (window.high + 1 - window.low) as f64));
        let of_parity =
            |first: usize| terms.iter().take(rooks + 1).skip(first).step_by(2).sum::<BigUint>();
        counts.push(of_parity(0) - of_parity(1));
        for (on_holes, term) in terms.iter_mut().take(rooks + 1).enumerate() {
            *term *= full_squares(rooks);
            *term /= rooks + 1 - on_holes;
        }
    }
    Ok(counts)
}
