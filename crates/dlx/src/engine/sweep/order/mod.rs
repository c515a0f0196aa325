//! Finds an order of the options that keeps the frontier narrow.
//!
//! No one method wins everywhere, so several propose an order and the least difficult is kept: the
//! author's own, greedy growth (good for strips and sparse graphs) and straight cuts through a
//! spectral drawing of the matrix (good for grids, where greedy growth goes diagonally).

mod greedy;
mod spectral;

use super::frontier::IndexedMatrix;
use crate::base::{Limits, StopReason};
use crate::matrix::WeightedMatrix;

/// Work to propose and judge an order, for each entry of the matrix.
const ORDER_WORK: u64 = 20;
/// The work of sweeping one state. Looking for an order stops once it costs more than the sweep.
const WORK_PER_STATE: f64 = 10.0;

struct OrderSearch<'a> {
    indexed: &'a IndexedMatrix<'a>,
    limits: &'a Limits,
    best: Vec<u32>,
    difficulty: f64,
    work: u64,
    budget: u64,
    /// Whether greedy growth found the frontier so wide that no better order could help.
    is_hopeless: bool,
}

impl OrderSearch<'_> {
    /// Charges `work`, and says whether to go on.
    fn charge(&mut self, work: u64) -> bool {
        self.work = self.work.saturating_add(work);
        let worthwhile = (WORK_PER_STATE * self.difficulty.exp2()) as u64;
        self.work <= self.budget.min(worthwhile) && self.limits.check().is_ok()
    }

    /// The difficulty of the order; `None` if the budget is spent.
    fn consider(&mut self, order: impl FnOnce() -> Vec<u32>) -> Option<f64> {
        let order = self.charge(ORDER_WORK * self.indexed.matrix.size()).then(order)?;
        let difficulty = self.indexed.difficulty(&order);
        if difficulty < self.difficulty {
            (self.best, self.difficulty) = (order, difficulty);
        }
        Some(difficulty)
    }
}

/// The best order that about `budget` work finds.
pub(crate) fn narrow_order(
    weighted: &WeightedMatrix,
    budget: u64,
    limits: &Limits,
) -> Result<Vec<u32>, StopReason> {
    let indexed = &IndexedMatrix::new(&weighted.matrix, weighted.counter);
    let best: Vec<u32> = weighted.matrix.options().collect();
    let difficulty = indexed.difficulty(&best);
    // A half each, so that one method that does badly cannot starve the other.
    let mut orders = OrderSearch {
        indexed,
        limits,
        best,
        difficulty,
        work: 0,
        is_hopeless: false,
        budget: budget / 2,
    };
    greedy::propose(&mut orders);
    (orders.work, orders.budget) = (orders.work.min(budget / 2), budget);
    if !orders.is_hopeless {
        spectral::propose(&mut orders);
    }
    limits.check().map(|()| orders.best)
}
