//! A solution of least cost, by branch and bound.
//!
//! [`Taxes`] give a floor under all costs, and say how far above it each option puts a solution.
//! Each round looks at the solutions within some gap of the floor, which few options can be in.
//! The gap grows until it holds a solution, and within a round it shrinks with each one found.

mod duals;

use crate::base::StopReason;
use crate::engine::{self, Event, Meter, Purse, Run};
use crate::matrix::{Bounds, Matrix, Residual, Unit};
use crate::schedule::POLL_WORK;
use crate::solve::first::hunt;
use duals::{SCALE, Taxes};

const FIRST_PASSES: u32 = 16;
const MOST_PASSES: u32 = 4096;
/// Work for one entry in one pass of assessing taxes.
const PASS_WORK: u64 = 6;

struct Bidding<'a> {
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
    hunt(matrix, 1, run, found)?;
    let Some(best) = found.first_mut() else { return Ok(()) };
    let mut bidding = Bidding { matrix, costs, best, search_work: 0 };
    if bidding.ceiling() < 0 {
        return Ok(());
    }
    run.note("branch and bound");
    let mut passes = FIRST_PASSES;
    let mut taxes = Taxes::assess(matrix, costs, passes, &run.limits)?;
    // No solution costs this much or less, unless it is the best.
    let mut searched = -1;
    let (mut boldness, mut last_round) = (4, 0);
    while searched < bidding.ceiling() {
        let gap = (searched - taxes.floor).max(0);
        let step = (gap * boldness / 16).max((bidding.ceiling() - taxes.floor) / 4096).max(SCALE);
        let limit = (taxes.floor + gap + step) / SCALE * SCALE;
        let limit = limit.max(searched + 1).min(bidding.ceiling());
        // Search and assessment take turns, with about equal work.
        let work = if passes < MOST_PASSES {
            4 * u64::from(passes) * PASS_WORK * matrix.size()
        } else {
            u64::MAX
        };
        let work_before = bidding.search_work;
        if bidding.search_up_to(limit, &taxes, work, run)? {
            searched = limit;
            // Rounds should grow fast enough for the last to outweigh the others, and no faster.
            let round = bidding.search_work - work_before;
            if round < 3 * last_round + 1000 {
                boldness = (2 * boldness).min(16);
            } else if round > 10 * last_round {
                boldness = (boldness / 2).max(1);
            }
            last_round = round;
        } else {
            passes *= 4;
            let better = Taxes::assess(matrix, costs, passes, &run.limits)?;
            taxes = std::cmp::max_by_key(taxes, better, |taxes| taxes.floor);
        }
    }
    Ok(())
}

impl Bidding<'_> {
    fn cost(&self, options: &[u32]) -> i128 {
        options.iter().map(|&option| SCALE * i128::from(self.costs[option as usize])).sum()
    }

    /// The most that a better solution than the best can cost.
    fn ceiling(&self) -> i128 {
        self.cost(self.best) - SCALE
    }

    /// Finds the cheapest solution that costs `limit` at most. False if the search work, over all
    /// calls, passes `most_work` first.
    fn search_up_to(
        &mut self,
        limit: i128,
        taxes: &Taxes,
        most_work: u64,
        run: &mut Run,
    ) -> Result<bool, StopReason> {
        run.limits.check()?;
        let Some((required, Residual { matrix, origin, .. })) =
            self.within(limit - taxes.floor, taxes)
        else {
            return Ok(true);
        };
        let prices = origin.iter().map(|&option| taxes.net_costs[option as usize].max(0) as u128);
        let mut walk =
            engine::start(matrix, Some(Purse::new(prices.collect())), run.engine, run.tuning);
        loop {
            let Ok(budget) = u128::try_from(limit.min(self.ceiling()) - taxes.floor) else {
                return Ok(true);
            };
            let mut meter = Meter { pause_at_solution: true, budget, ..Meter::default() };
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
                    if self.cost(&solution) <= self.ceiling() {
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

    /// The options that every solution within `gap` of the floor has, and what is left to choose
    /// from, cheapest first. `None` if there is plainly no such solution.
    fn within(&self, gap: i128, taxes: &Taxes) -> Option<(Vec<u32>, Residual)> {
        if gap < 0 {
            return None;
        }
        let mut matrix = self.matrix.clone();
        for (item, &tax) in (0..).zip(&taxes.taxes).filter(|(_, tax)| **tax != 0) {
            let Bounds { least, most } = matrix.bounds(item);
            let slack = (gap / tax.abs()).min((most - least).into()) as u32;
            let (least, most) = if tax > 0 { (least, least + slack) } else { (most - slack, most) };
            matrix.set_bounds(item, Bounds { least, most });
        }
        let net = |&option: &u32| taxes.net_costs[option as usize];
        let required = matrix.options().filter(|option| net(option) < -gap).collect();
        let forbidden = matrix.options().filter(|option| net(option) > gap).collect();
        let unit = Unit { required, forbidden, weight: 1 };
        let Residual { matrix, origin, .. } = matrix.restrict(&unit).ok()?;

        let mut by_price: Vec<u32> = matrix.options().collect();
        by_price.sort_by_key(|&option| net(&origin[option as usize]));
        let items: Vec<u32> = matrix.items().collect();
        let mut sorted = matrix.part(&items, by_price, &mut items.clone());
        sorted.origin.iter_mut().for_each(|option| *option = origin[*option as usize]);
        Some((unit.required, sorted))
    }
}
