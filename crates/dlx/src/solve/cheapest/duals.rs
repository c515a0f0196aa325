//! A lower bound on the cost of any solution, from the dual of the linear relaxation.
//!
//! Give each item a *tax*, and each option the *net cost* of its cost less its items' taxes. Then
//!
//! ```text
//! cost of a solution = floor + its options' positive net costs
//!                            + the negative net costs of the options that it leaves out
//!                            + each tax times the distance of its item's uses from one bound
//! ```
//!
//! where every term is at least 0. That holds for any taxes; good ones raise the floor. They come
//! from Sinkhorn scaling with a falling temperature, in floating point, and are then rounded, so
//! the bound itself is exact.

use crate::base::{Limits, Lists, StopReason};
use crate::matrix::{Bounds, Matrix, Member, PLAIN};

/// Taxes and net costs are in these fractions of a unit of cost.
pub(super) const SCALE: i128 = 256;
/// The last temperature, as a share of the first.
const COOLING: f64 = 1e-4;

pub(super) struct Taxes {
    pub floor: i128,
    pub taxes: Vec<i128>,
    pub net_costs: Vec<i128>,
}

impl Taxes {
    /// More `passes` over the matrix give a higher floor.
    pub fn assess(
        matrix: &Matrix,
        costs: &[u64],
        passes: u32,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let columns = matrix.columns();
        // Options of one colour share an item freely, so it constrains no sum.
        let is_taxable =
            |&item: &u32| columns.get(item).iter().all(|member| member.colour == PLAIN);
        let taxable: Vec<u32> = matrix.items().filter(is_taxable).collect();
        let mut assessed = Self {
            floor: 0,
            taxes: vec![0; matrix.item_count()],
            net_costs: costs.iter().map(|&cost| SCALE * i128::from(cost)).collect(),
        };
        for (item, tax) in scale(matrix, &columns, &taxable, costs, passes, limits)? {
            assessed.raise(item, columns.get(item), (tax * SCALE as f64) as i128);
        }
        for _ in 0..2 {
            taxable
                .iter()
                .for_each(|&item| assessed.perfect(item, matrix.bounds(item), columns.get(item)));
        }
        let levy = |(item, &tax): (u32, &i128)| {
            let Bounds { least, most } = matrix.bounds(item);
            tax * i128::from(if tax > 0 { least } else { most })
        };
        let refunds: i128 = assessed.net_costs.iter().map(|&net| net.min(0)).sum();
        assessed.floor = matrix.items().zip(&assessed.taxes).map(levy).sum::<i128>() + refunds;
        Ok(assessed)
    }

    fn raise(&mut self, item: u32, members: &[Member], amount: i128) {
        // Keeps every sum far inside an `i128`, also where the relaxation has no solution.
        let tax = &mut self.taxes[item as usize];
        let amount = tax.saturating_add(amount).clamp(-1 << 90, 1 << 90) - *tax;
        *tax += amount;
        members.iter().for_each(|member| self.net_costs[member.option as usize] -= amount);
    }

    /// Sets one tax to the best value for the floor, the others being as they are.
    fn perfect(&mut self, item: u32, Bounds { least, most }: Bounds, members: &[Member]) {
        let tax = self.taxes[item as usize];
        let mut untaxed: Vec<_> =
            members.iter().map(|m| self.net_costs[m.option as usize] + tax).collect();
        let mut nth = |n: u32| *untaxed.select_nth_unstable(n as usize - 1).1;
        let at_most = nth(most).min(0);
        let best = if at_most < 0 || least == 0 { at_most } else { nth(least).max(0) };
        self.raise(item, members, best - tax);
    }
}

/// Taxes under which options weighted `exp(-net cost / temperature)` fit every item's bounds.
fn scale(
    matrix: &Matrix,
    columns: &Lists<Member>,
    taxable: &[u32],
    costs: &[u64],
    passes: u32,
    limits: &Limits,
) -> Result<Vec<(u32, f64)>, StopReason> {
    let mut net_costs: Vec<f64> = costs.iter().map(|&cost| cost as f64).collect();
    let mut taxes: Vec<(u32, f64)> = taxable.iter().map(|&item| (item, 0.0)).collect();
    let mean = net_costs.iter().sum::<f64>() / net_costs.len() as f64;
    let spread =
        net_costs.iter().map(|cost| (cost - mean).abs()).sum::<f64>() / net_costs.len() as f64;
    for pass in 0..passes {
        limits.check()?;
        let temperature = spread.max(1.0) * COOLING.powf(f64::from(pass + 1) / f64::from(passes));
        for (item, tax) in &mut taxes {
            let members = columns.get(*item);
            let nets = members.iter().map(|member| net_costs[member.option as usize]);
            let lowest = nets.clone().fold(f64::MAX, f64::min);
            let exponents = nets.map(|net| (lowest - net) / temperature);
            let weight: f64 = exponents.filter(|&exponent| exponent > -12.0).map(f64::exp).sum();
            let Bounds { least, most } = matrix.bounds(*item);
            let tax_for = |uses: u32| *tax + lowest + temperature * (f64::from(uses) / weight).ln();
            let change = tax_for(least).max(0.0).min(tax_for(most)) - *tax;
            *tax += change;
            members.iter().for_each(|member| net_costs[member.option as usize] -= change);
        }
    }
    Ok(taxes)
}
