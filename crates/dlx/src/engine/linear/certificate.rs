//! Exact bounds from inexact multipliers, after Neumaier and Shcherbina, "Safe bounds in linear and
//! mixed-integer linear programming" (2004).
//!
//! Give each row any multiplier, and call an option's cost less its rows' multipliers its reduced
//! cost. Then for every set of options
//!
//! ```text
//! cost = Σ reduced cost × (1 if the option is in the set) + Σ multiplier × (uses of the row)
//! ```
//!
//! and the least that each term can be within a domain adds up to a bound. Nothing else in the
//! relaxation discards a solution for its cost, or on the word of the simplex.

use super::domain::{Domain, State};
use super::program::Program;
use crate::instance::Bounds;

/// Multipliers are rounded to this many binary places, which loses far less than a unit of cost.
const PLACES: u32 = 24;
/// Rounded multipliers are cut off here. With scaled costs of 2^88 and fewer than 2^32 entries and
/// options, no sum reaches 2^127.
const LARGEST: f64 = (1u128 << 92) as f64;

/// What every solution in `domain` costs at least. Empty `costs` are all zero, so that a positive bound
/// shows that there is no solution.
pub(super) fn bound(
    program: &Program,
    domain: &Domain,
    costs: &[i128],
    multipliers: impl Iterator<Item = f64>,
    work: &mut u64,
) -> i128 {
    #[cfg(test)]
    let multipliers = multipliers.map(super::tests::spoil);
    let multipliers: Vec<i128> = multipliers.map(round).collect();
    let mut bound = 0;
    for (row, &multiplier) in (0..).zip(&multipliers) {
        let Bounds { least, most } = program.matrix.bounds(row);
        bound += multiplier * i128::from(if multiplier > 0 { least } else { most });
    }
    for (option, &state) in domain.states.iter().enumerate().filter(|of| *of.1 != State::Left) {
        let column = &program.columns[option];
        let paid: i128 = column.iter().map(|&row| multipliers[row as usize]).sum();
        let reduced = costs.get(option).map_or(0, |cost| cost << PLACES) - paid;
        bound += if state == State::Free { reduced.min(0) } else { reduced };
        *work += 12 + 2 * column.len() as u64;
    }
    *work += (domain.states.len() + 13 * multipliers.len()) as u64;
    -(-bound >> PLACES)
}

/// Takes any float: a cast turns NaN into 0.
fn round(multiplier: f64) -> i128 {
    (multiplier * f64::from(1 << PLACES)).clamp(-LARGEST, LARGEST) as i128
}
