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

use super::domain::{Conflict, Domain, State};
use super::program::Program;
use crate::instance::Bounds;

/// Multipliers are rounded to this many binary places, which loses far less than a unit of cost.
const PLACES: u32 = 24;
/// Rounded multipliers are cut off here. With scaled costs of 2^88 and fewer than 2^32 entries and
/// options, no sum reaches 2^127.
const LARGEST: f64 = (1u128 << 92) as f64;

#[derive(Default)]
pub(super) struct Certificate {
    multipliers: Vec<i128>,
    /// The options that were free, with their reduced costs.
    reduced_costs: Vec<(u32, i128)>,
    scaled_bound: i128,
    /// Spoils the multipliers, to show that no answer depends on them.
    #[cfg(test)]
    pub noise: Option<crate::base::Random>,
}

impl Certificate {
    /// What every solution in `domain` costs at least. Empty `costs` are all zero, so that a
    /// positive bound shows that there is no solution.
    pub fn bound(
        &mut self,
        program: &Program,
        domain: &Domain,
        costs: &[i128],
        multipliers: impl Iterator<Item = f64>,
        work: &mut u64,
    ) -> i128 {
        #[cfg(test)]
        let multipliers = multipliers.map(|value| super::tests::spoil(value, &mut self.noise));
        self.multipliers.clear();
        self.multipliers.extend(multipliers.map(round));
        let mut bound = 0;
        for (row, &multiplier) in self.multipliers.iter().enumerate() {
            let Bounds { least, most } = domain.bounds(row);
            bound += multiplier * i128::from(if multiplier > 0 { least } else { most });
        }
        self.reduced_costs.clear();
        for (option, &state) in domain.states.iter().enumerate() {
            if state == State::Left {
                continue;
            }
            let column = &program.columns[option];
            let paid: i128 = column.iter().map(|&row| self.multipliers[row as usize]).sum();
            let reduced = costs.get(option).map_or(0, |cost| cost << PLACES) - paid;
            if state == State::Free {
                self.reduced_costs.push((option as u32, reduced));
            }
            bound += if state == State::Free { reduced.min(0) } else { reduced };
            *work += 12 + 2 * column.len() as u64;
        }
        *work += (domain.states.len() + 10 * self.multipliers.len()) as u64;
        self.scaled_bound = bound;
        -(-bound >> PLACES)
    }

    /// Rules out whatever would lift the last bound, which was for `domain`, above `limit`.
    /// The bound itself must be within the limit. True if there was anything.
    pub fn tighten(
        &self,
        program: &Program,
        domain: &mut Domain,
        limit: i128,
        work: &mut u64,
    ) -> Result<bool, Conflict> {
        let gap = (limit << PLACES) - self.scaled_bound;
        let mut has_narrowed = false;
        for (row, &multiplier) in self.multipliers.iter().enumerate() {
            let Bounds { least, most } = domain.bounds(row);
            if multiplier.abs() * i128::from(most - least) > gap {
                let slack = (gap / multiplier.abs()) as u32;
                let (least, most) =
                    if multiplier > 0 { (least, least + slack) } else { (most - slack, most) };
                domain.narrow(program, row as u32, Bounds { least, most }, work)?;
                has_narrowed = true;
            }
        }
        *work += 3 * (self.multipliers.len() + self.reduced_costs.len()) as u64;
        let dear = self.reduced_costs.iter().filter(|(_, reduced)| reduced.abs() > gap);
        let state = |reduced| if reduced > 0 { State::Left } else { State::Taken };
        domain.fix(
            program,
            dear.clone().map(|&(option, reduced)| (option, state(reduced))),
            work,
        )?;
        Ok(has_narrowed || dear.count() > 0)
    }
}

/// Takes any float: a cast turns NaN into 0.
fn round(multiplier: f64) -> i128 {
    let scaled = multiplier * f64::from(1 << PLACES);
    // The narrow cast is one instruction, and the wide one a call.
    if scaled.abs() < 1e18 {
        (scaled as i64).into()
    } else {
        scaled.clamp(-LARGEST, LARGEST) as i128
    }
}
