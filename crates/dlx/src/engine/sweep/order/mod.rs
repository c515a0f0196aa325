//! Finds an order of the options that keeps the frontier narrow.
//!
//! No one method wins everywhere, so several propose an order and the least difficult is kept: the
//! author's own, greedy growth (good for strips and sparse graphs) and straight cuts through a
//! spectral drawing of the matrix (good for grids, where greedy growth goes diagonally).

mod greedy;
mod spectral;

use super::frontier::Terrain;
use crate::base::{Limits, StopReason};
use crate::matrix::Question;

/// Work to propose and judge an order, for each entry of the matrix.
const ORDER_WORK: u64 = 20;
/// An order this easy is swept sooner than a better one is found.
const WORK_PER_STATE: f64 = 10.0;

struct Contest<'a> {
    terrain: &'a Terrain<'a>,
    limits: &'a Limits,
    best: Vec<u32>,
    difficulty: f64,
    work: u64,
    budget: u64,
    /// Whether greedy growth found the frontier so wide that no better order could help.
    is_hopeless: bool,
}

impl Contest<'_> {
    /// Charges `work`, and says whether to go on.
    fn afford(&mut self, work: u64) -> bool {
        self.work = self.work.saturating_add(work);
        let worthwhile = (WORK_PER_STATE * self.difficulty.exp2()) as u64;
        self.work <= self.budget.min(worthwhile) && self.limits.check().is_ok()
    }

    /// The difficulty of the order; `None` if the budget is spent.
    fn enter(&mut self, order: impl FnOnce() -> Vec<u32>) -> Option<f64> {
        let order = self.afford(ORDER_WORK * self.terrain.matrix.size()).then(order)?;
        let difficulty = self.terrain.difficulty(&order);
        if difficulty < self.difficulty {
            (self.best, self.difficulty) = (order, difficulty);
        }
        Some(difficulty)
    }
}

/// The best order that about `budget` work finds.
pub(crate) fn narrow_order(
    question: &Question,
    budget: u64,
    limits: &Limits,
) -> Result<Vec<u32>, StopReason> {
    let terrain = &Terrain::new(&question.matrix, question.counter);
    let best: Vec<u32> = question.matrix.options().collect();
    let difficulty = terrain.difficulty(&best);
    // A half each, so that one method that does badly cannot starve the other.
    let mut contest = Contest {
        terrain,
        limits,
        best,
        difficulty,
        work: 0,
        is_hopeless: false,
        budget: budget / 2,
    };
    greedy::compete(&mut contest);
    (contest.work, contest.budget) = (contest.work.min(budget / 2), budget);
    if !contest.is_hopeless {
        spectral::compete(&mut contest);
    }
    limits.check().map(|()| contest.best)
}
