//! A solution of least cost, by branch and bound.
//!
//! [`Duals`] give a lower bound on costs, and say how far above it each option puts a solution.
//! Each round looks at the solutions within some gap of the bound, which few options can be in.
//! The gap grows until it holds a solution, and within a round it shrinks with each one found.

mod duals;

use crate::base::StopReason;
use crate::engine::{self, CostBound, Event, Meter, Run};
use crate::matrix::{Bounds, Matrix, Residual, Unit};
use crate::schedule::POLL_WORK;
use crate::solve::first::find_first;
use duals::{Duals, SCALE};

/// The duals start rough, as that often suffices, and are refined while the search is slow.
const FIRST_PASSES: u32 = 16;
const MOST_PASSES: u32 = 4096;
/// Work for one entry in one pass of computing the duals.
const PASS_WORK: u64 = 6;

struct BranchAndBound<'a> {
    matrix: &'a Matrix,
    costs: &'a [u64],
    best: &'a mut Vec<u32>,
    search_work: u64,
}

/// Leaves in `found` a cheapest solution, if there is any; or when stopped, the best so far.
pub(crate) fn cheapest(
    matrix: &Matrix,
    costs: &[u64],
    run: &mut Run,
    found: &mut Vec<Vec<u32>>,
) -> Result<(), StopReason> {
    find_first(matrix, 1, run, found)?;
    let Some(best) = found.first_mut() else { return Ok(()) };
    let mut search = BranchAndBound { matrix, costs, best, search_work: 0 };
    if search.cutoff() < 0 {
        return Ok(());
    }
    run.note("branch and bound");
    let mut passes = FIRST_PASSES;
    let mut duals = Duals::compute(matrix, costs, passes, &run.limits)?;
    // No solution costs this much or less, unless it is the best.
    let mut searched = -1;
    // Each round widens the gap by `growth` sixteenths.
    let (mut growth, mut last_round) = (4, 0);
    while searched < search.cutoff() {
        let gap = (searched - duals.lower_bound).max(0);
        let step = (gap * growth / 16).max((search.cutoff() - duals.lower_bound) / 4096).max(SCALE);
        let limit = (duals.lower_bound + gap + step) / SCALE * SCALE;
        let limit = limit.max(searched + 1).min(search.cutoff());
        // The search and the duals take turns, with about equal work.
        let work = if passes < MOST_PASSES {
            4 * u64::from(passes) * PASS_WORK * matrix.size()
        } else {
            u64::MAX
        };
        let work_before = search.search_work;
        if search.search_up_to(limit, &duals, work, run)? {
            searched = limit;
            // Rounds should grow fast enough for the last to outweigh the others, and no faster.
            let round = search.search_work - work_before;
            if round < 3 * last_round + 1000 {
                growth = (2 * growth).min(16);
            } else if round > 10 * last_round {
                growth = (growth / 2).max(1);
            }
            last_round = round;
        } else {
            passes *= 4;
            let better = Duals::compute(matrix, costs, passes, &run.limits)?;
            duals = std::cmp::max_by_key(duals, better, |duals| duals.lower_bound);
        }
    }
    Ok(())
}

impl BranchAndBound<'_> {
    fn cost(&self, options: &[u32]) -> i128 {
        options.iter().map(|&option| SCALE * i128::from(self.costs[option as usize])).sum()
    }

    /// The most that a better solution than the best can cost.
    fn cutoff(&self) -> i128 {
        self.cost(self.best) - SCALE
    }

    /// Finds the cheapest solution that costs `limit` at most. False if the search work, over all
    /// calls, passes `most_work` first.
    fn search_up_to(
        &mut self,
        limit: i128,
        duals: &Duals,
        most_work: u64,
        run: &mut Run,
    ) -> Result<bool, StopReason> {
        run.limits.check()?;
        let Some((required, Residual { matrix, origin, .. })) =
            self.within(limit - duals.lower_bound, duals)
        else {
            return Ok(true);
        };
        let costs =
            origin.iter().map(|&option| duals.reduced_costs[option as usize].max(0) as u128);
        let mut walk =
            engine::start(matrix, Some(CostBound::new(costs.collect())), run.engine, run.tuning);
        loop {
            let Ok(cost_limit) = u128::try_from(limit.min(self.cutoff()) - duals.lower_bound)
            else {
                return Ok(true);
            };
            let mut meter = Meter { pause_at_solution: true, cost_limit, ..Meter::default() };
            meter.allow(run.nodes_left(), POLL_WORK);
            let event = walk.advance(&mut meter);
            run.absorb(&meter);
            self.search_work += meter.work;
            match event {
                Event::Done => return Ok(true),
                Event::Paused => {}
                Event::Solution => {
                    let chosen = walk.path().iter().map(|&option| origin[option as usize]);
                    let solution: Vec<u32> = chosen.chain(required.iter().copied()).collect();
                    self.search_work += 100;
                    if self.cost(&solution) <= self.cutoff() {
                        *self.best = solution;
                    }
                }
            }
            run.check()?;
            if self.search_work > most_work {
                return Ok(false);
            }
        }
    }

    /// The options that every solution within `gap` of the lower bound has, and what is left to
    /// choose from, cheapest first. `None` if there is plainly no such solution.
    fn within(&self, gap: i128, duals: &Duals) -> Option<(Vec<u32>, Residual)> {
        if gap < 0 {
            return None;
        }
        let mut matrix = self.matrix.clone();
        for (item, &multiplier) in
            (0..).zip(&duals.multipliers).filter(|(_, multiplier)| **multiplier != 0)
        {
            let Bounds { least, most } = matrix.bounds(item);
            let slack = (gap / multiplier.abs()).min((most - least).into()) as u32;
            let (least, most) =
                if multiplier > 0 { (least, least + slack) } else { (most - slack, most) };
            matrix.set_bounds(item, Bounds { least, most });
        }
        let reduced_cost = |&option: &u32| duals.reduced_costs[option as usize];
        let required = matrix.options().filter(|option| reduced_cost(option) < -gap).collect();
        let forbidden = matrix.options().filter(|option| reduced_cost(option) > gap).collect();
        let unit = Unit { required, forbidden, weight: 1 };
        let Residual { matrix, origin, .. } = matrix.restrict(&unit).ok()?;

        let mut by_cost: Vec<u32> = matrix.options().collect();
        by_cost.sort_by_key(|&option| reduced_cost(&origin[option as usize]));
        let items: Vec<u32> = matrix.items().collect();
        let mut sorted = matrix.part(&items, by_cost, &mut items.clone());
        sorted.origin.iter_mut().for_each(|option| *option = origin[*option as usize]);
        Some((unit.required, sorted))
    }
}
