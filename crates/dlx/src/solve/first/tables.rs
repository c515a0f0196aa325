//! The sweep as a finder: it counts a narrow problem at once, and its tables then give solutions.

use crate::base::{Random, StopReason};
use crate::engine::Run;
use crate::engine::sweep::{Circuit, Halt, Plan};
use crate::matrix::{Bounds, Matrix, Unit, WeightedMatrix};

/// This many draws for each wanted solution seldom leave one out.
const DRAWS_PER_SOLUTION: usize = 8;
const MOST_WANTED: usize = 1 << 10;
/// A tree's work is known in advance, which that of no other method is. So it runs even if it needs
/// this many times its budget.
const TREE_FACTOR: u64 = 16;

/// What a sweep has shown.
#[derive(Default)]
pub(crate) struct Swept {
    /// Solutions of least cost, perhaps with repeats.
    pub drawn: Vec<Vec<u32>>,
    /// No solution costs less. It is `i128::MAX` if there is none.
    pub least_cost: i128,
    /// How many solutions have that cost at most.
    pub solutions: u64,
}

/// `costs` is empty if all are 0. It runs on one thread, so that the budget means the same on any.
pub(crate) fn sweep(
    matrix: &Matrix,
    costs: &[i128],
    wanted: usize,
    budget: u64,
    run: &mut Run,
) -> Result<Swept, Halt> {
    let limits = run.limits.clone();
    run.limits = limits.clone().threads(1);
    let swept = if costs.is_empty() {
        any_solutions(matrix, wanted, budget, run)
    } else {
        cheapest_solutions(matrix, costs, wanted, budget, run)
    };
    run.limits = limits;
    swept
}

impl Swept {
    fn none() -> Self {
        Self { least_cost: i128::MAX, ..Self::default() }
    }

    fn of(circuit: Circuit, costs: &[i128], wanted: usize, run: &Run) -> Result<Self, StopReason> {
        let solutions = circuit.count().to_u64().unwrap_or(u64::MAX);
        let Some(sampler) = circuit.into_sampler(&run.limits)? else { return Ok(Self::none()) };
        let (wanted, random) = (solutions.min(wanted.min(MOST_WANTED) as u64), &mut Random::new(0));
        let draws = if wanted == 1 { 1 } else { DRAWS_PER_SOLUTION * wanted as usize };
        let draw = |_| run.limits.check().map(|()| sampler.draw(random));
        let drawn: Vec<_> = (0..draws).map(draw).collect::<Result<_, _>>()?;
        let least_cost = drawn.first().map_or(0, |options| super::round::cost_of(costs, options));
        Ok(Self { drawn, least_cost, solutions })
    }
}

/// A plan, and the work that it may take.
fn plan(weighted: &WeightedMatrix, budget: u64, run: &Run) -> Result<(Plan, u64), Halt> {
    let plan = Plan::within(weighted, budget, run)?;
    let is_sure = plan.tree_work.is_some_and(|work| work / TREE_FACTOR <= budget);
    Ok((plan, budget.saturating_mul(if is_sure { 4 * TREE_FACTOR } else { 1 })))
}

fn any_solutions(
    matrix: &Matrix,
    wanted: usize,
    budget: u64,
    run: &mut Run,
) -> Result<Swept, Halt> {
    let weighted = WeightedMatrix::new(matrix.clone(), Vec::new());
    let (plan, budget) = plan(&weighted.with_counter(), budget, run)?;
    // A count needs far less memory than a circuit, and is all that a refutation takes.
    if plan.count(budget, run)?.is_zero() {
        return Ok(Swept::none());
    }
    Ok(Swept::of(plan.compile(u64::MAX, run)?, &[], wanted, run)?)
}

fn cheapest_solutions(
    matrix: &Matrix,
    costs: &[i128],
    wanted: usize,
    budget: u64,
    run: &mut Run,
) -> Result<Swept, Halt> {
    let mut solve = |matrix: Matrix| {
        let (plan, budget) = plan(&WeightedMatrix::new(matrix, Vec::new()), budget, run)?;
        let mut circuit = plan.compile(budget, run)?;
        circuit.keep_cheapest(costs, &run.limits)?;
        Ok::<_, Halt>(Swept::of(circuit, costs, wanted, run)?)
    };
    // A bound on the number of pieces would multiply every table, and seldom binds the optimum.
    if let Some(counter) = WeightedMatrix::new(matrix.clone(), Vec::new()).with_counter().counter
        && let Bounds { least, most } = matrix.bounds(counter)
        && least < most
    {
        let mut loose = matrix.clone();
        loose.set_bounds(counter, Bounds { least: 0, most: u32::MAX });
        let Ok(loose) = loose.restrict(&Unit::whole()) else { return Ok(Swept::none()) };
        let mut swept = solve(loose.matrix)?;
        swept.drawn.retain(|options| matrix.is_solved_by(options));
        if swept.least_cost > highest_cost(matrix, costs, counter) {
            return Ok(Swept::none());
        } else if !swept.drawn.is_empty() {
            return Ok(swept);
        }
    }
    solve(matrix.clone())
}

/// No solution costs more, by the bounds of one item alone.
fn highest_cost(matrix: &Matrix, costs: &[i128], item: u32) -> i128 {
    let has_item = |&option: &u32| matrix.entries(option).iter().any(|entry| entry.item == item);
    let (members, others): (Vec<u32>, Vec<u32>) = matrix.options().partition(has_item);
    let dearest = members.iter().map(|&option| costs[option as usize]).max().unwrap_or(0);
    let Bounds { least, most } = matrix.bounds(item);
    let of_others: i128 = others.iter().map(|&option| costs[option as usize].max(0)).sum();
    of_others + dearest * i128::from(if dearest < 0 { least } else { most })
}
