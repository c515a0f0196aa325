//! The sweep as a finder: it counts a narrow problem at once, and its tables then give solutions.

use std::rc::Rc;

use crate::base::{Random, StopReason};
use crate::engine::Run;
use crate::engine::sweep::{Plan, Sweep};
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

/// It is `None` if the budget is too small. `costs` is empty if all are 0. It runs on one thread, so that the budget means the same on any.
pub(crate) fn sweep(
    matrix: &Matrix,
    costs: &[i128],
    wanted: usize,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Swept>, StopReason> {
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

    fn of(sweep: Sweep, costs: &[i128], wanted: usize, run: &Run) -> Result<Self, StopReason> {
        let mut circuit = sweep.into_circuit().unwrap_or_default();
        if !costs.is_empty() {
            circuit.keep_cheapest(costs, &run.limits)?;
        }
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

/// A finished sweep, unless it would take too long.
fn sweep_within(
    weighted: &WeightedMatrix,
    keeps_circuit: bool,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Sweep>, StopReason> {
    let plan = Plan::within(weighted, budget, run)?;
    let is_sure = plan.tree_work.is_some_and(|work| work / TREE_FACTOR <= budget);
    let budget = budget.saturating_mul(if is_sure { 4 * TREE_FACTOR } else { 1 });
    Sweep::new(plan, keeps_circuit, run).finished_within(budget, run)
}

fn any_solutions(
    matrix: &Matrix,
    wanted: usize,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Swept>, StopReason> {
    let weighted = WeightedMatrix::new(matrix.clone(), Vec::new());
    // A count needs far less memory than a circuit, and is all that a refutation takes.
    let Some(counted) = sweep_within(&weighted.with_counter(), false, budget, run)? else {
        return Ok(None);
    };
    if counted.total.is_zero() {
        return Ok(Some(Swept::none()));
    }
    let plan = Rc::clone(counted.plan());
    drop(counted);
    Swept::of(Sweep::new(plan, true, run).finished(run)?, &[], wanted, run).map(Some)
}

fn cheapest_solutions(
    matrix: &Matrix,
    costs: &[i128],
    wanted: usize,
    budget: u64,
    run: &mut Run,
) -> Result<Option<Swept>, StopReason> {
    let mut solve = |matrix: Matrix| {
        let sweep = sweep_within(&WeightedMatrix::new(matrix, Vec::new()), true, budget, run)?;
        sweep.map(|sweep| Swept::of(sweep, costs, wanted, run)).transpose()
    };
    // A bound on the number of pieces would multiply every table, and seldom binds the optimum.
    if let Some(counter) = WeightedMatrix::new(matrix.clone(), Vec::new()).with_counter().counter
        && let Bounds { least, most } = matrix.bounds(counter)
        && least < most
    {
        let mut loose = matrix.clone();
        loose.set_bounds(counter, Bounds { least: 0, most: u32::MAX });
        let Ok(loose) = loose.restrict(&Unit::whole()) else { return Ok(Some(Swept::none())) };
        let Some(mut swept) = solve(loose.matrix)? else { return Ok(None) };
        swept.drawn.retain(|options| matrix.is_solved_by(options));
        if swept.least_cost > highest_cost(matrix, costs, counter) {
            return Ok(Some(Swept::none()));
        } else if !swept.drawn.is_empty() {
            return Ok(Some(swept));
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
