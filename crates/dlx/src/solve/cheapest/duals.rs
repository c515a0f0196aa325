//! A lower bound on the cost of any solution, from the dual of the linear relaxation.
//!
//! Give each item a *multiplier*. An option's *reduced cost* is its cost less its items'
//! multipliers. Then
//!
//! ```text
//! cost of a solution = lower bound
//!                      + its options' positive reduced costs
//!                      - the negative reduced costs of the options that it leaves out
//!                      + each multiplier times the distance of its item's uses from one bound
//! ```
//!
//! where no line takes anything off the lower bound. That holds for any multipliers; good ones
//! raise the bound. They come from Sinkhorn scaling with a falling temperature, in floating point,
//! and are then rounded, so the bound itself is exact.

use crate::base::{Limits, Lists, StopReason};
use crate::matrix::{Bounds, Matrix, Member, PLAIN};

/// Multipliers and reduced costs are in these fractions of a unit, so rounding loses little.
pub(super) const SCALE: i128 = 256;
/// The last temperature is this share of the first, by when the cheapest options dominate.
const COOLING: f64 = 1e-4;

pub(super) struct Duals {
    pub lower_bound: i128,
    pub multipliers: Vec<i128>,
    pub reduced_costs: Vec<i128>,
}

impl Duals {
    /// More `passes` over the matrix give a higher lower bound.
    pub fn compute(
        matrix: &Matrix,
        costs: &[u64],
        passes: u32,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let columns = matrix.columns();
        // Options of one colour share an item freely, so it constrains no sum.
        let is_constraint =
            |&item: &u32| columns.get(item).iter().all(|member| member.colour == PLAIN);
        let constraints: Vec<u32> = matrix.items().filter(is_constraint).collect();
        let mut duals = Self {
            lower_bound: 0,
            multipliers: vec![0; matrix.item_count()],
            reduced_costs: costs.iter().map(|&cost| SCALE * i128::from(cost)).collect(),
        };
        for (item, multiplier) in sinkhorn(matrix, &columns, &constraints, costs, passes, limits)? {
            duals.raise(item, columns.get(item), (multiplier * SCALE as f64) as i128);
        }
        for _ in 0..2 {
            constraints
                .iter()
                .for_each(|&item| duals.optimise(item, matrix.bounds(item), columns.get(item)));
        }
        let item_term = |(item, &multiplier): (u32, &i128)| {
            let Bounds { least, most } = matrix.bounds(item);
            multiplier * i128::from(if multiplier > 0 { least } else { most })
        };
        let option_terms: i128 = duals.reduced_costs.iter().map(|&reduced| reduced.min(0)).sum();
        duals.lower_bound =
            matrix.items().zip(&duals.multipliers).map(item_term).sum::<i128>() + option_terms;
        Ok(duals)
    }

    fn raise(&mut self, item: u32, members: &[Member], amount: i128) {
        // Keeps every sum far inside an `i128`, also where the relaxation has no solution.
        let multiplier = &mut self.multipliers[item as usize];
        let amount = multiplier.saturating_add(amount).clamp(-1 << 90, 1 << 90) - *multiplier;
        *multiplier += amount;
        members.iter().for_each(|member| self.reduced_costs[member.option as usize] -= amount);
    }

    /// Sets one multiplier to the best value for the bound, the others being as they are.
    fn optimise(&mut self, item: u32, Bounds { least, most }: Bounds, members: &[Member]) {
        let multiplier = self.multipliers[item as usize];
        let mut without_item: Vec<_> =
            members.iter().map(|m| self.reduced_costs[m.option as usize] + multiplier).collect();
        let mut nth = |n: u32| *without_item.select_nth_unstable(n as usize - 1).1;
        let at_most = nth(most).min(0);
        let best = if at_most < 0 || least == 0 { at_most } else { nth(least).max(0) };
        self.raise(item, members, best - multiplier);
    }
}

/// Multipliers under which options weighted `exp(-reduced cost / temperature)` fit all bounds.
fn sinkhorn(
    matrix: &Matrix,
    columns: &Lists<Member>,
    constraints: &[u32],
    costs: &[u64],
    passes: u32,
    limits: &Limits,
) -> Result<Vec<(u32, f64)>, StopReason> {
    let mut reduced_costs: Vec<f64> = costs.iter().map(|&cost| cost as f64).collect();
    let mut multipliers: Vec<(u32, f64)> = constraints.iter().map(|&item| (item, 0.0)).collect();
    let mean = reduced_costs.iter().sum::<f64>() / reduced_costs.len() as f64;
    let spread = reduced_costs.iter().map(|cost| (cost - mean).abs()).sum::<f64>()
        / reduced_costs.len() as f64;
    for pass in 0..passes {
        limits.check()?;
        let temperature = spread.max(1.0) * COOLING.powf(f64::from(pass + 1) / f64::from(passes));
        for (item, multiplier) in &mut multipliers {
            let members = columns.get(*item);
            let of_members = members.iter().map(|member| reduced_costs[member.option as usize]);
            let lowest = of_members.clone().fold(f64::MAX, f64::min);
            let exponents = of_members.map(|reduced| (lowest - reduced) / temperature);
            let weight: f64 = exponents.filter(|&exponent| exponent > -12.0).map(f64::exp).sum();
            let Bounds { least, most } = matrix.bounds(*item);
            let multiplier_for =
                |uses: u32| *multiplier + lowest + temperature * (f64::from(uses) / weight).ln();
            let change = multiplier_for(least).max(0.0).min(multiplier_for(most)) - *multiplier;
            *multiplier += change;
            members.iter().for_each(|member| reduced_costs[member.option as usize] -= change);
        }
    }
    Ok(multipliers)
}
