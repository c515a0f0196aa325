//! Where the cost only counts some options, asks for a solution with each count in turn, from the
//! lower bound up. A fixed count is an item, from which the portfolio can derive gaps, and which
//! its searches and its sweep understand as they do not understand costs.

use crate::base::StopReason;
use crate::engine::Run;
use crate::matrix::{Bounds, Entry, Matrix, Unit};
use crate::solve::first::Portfolio;

/// The matrix whose solutions are those that cost `cost`, if all costs but 0 are the same. Some
/// solution must cost no less, and some no more.
pub(crate) fn with_cost(matrix: &Matrix, costs: &[i128], cost: i128) -> Option<Matrix> {
    let each = costs.iter().copied().find(|&cost| cost != 0).unwrap_or(1);
    costs.iter().all(|&cost| cost == 0 || cost == each).then_some(())?;
    let mut counted = Matrix::new();
    matrix.items().for_each(|item| _ = counted.push_item(matrix.bounds(item)));
    let count = u32::try_from(cost / each).unwrap_or(u32::MAX);
    let counter = Entry::plain(counted.push_item(Bounds { least: count, most: count }));
    for (option, &cost) in matrix.options().zip(costs) {
        let entries = matrix.entries(option).iter().copied();
        counted.push_option(entries.chain((cost != 0).then_some(counter)));
    }
    Some(counted)
}

/// Whether costs without a common divisor only count some options.
pub(super) fn is_count(costs: &[i128]) -> bool {
    [[0, 1], [-1, 0]].iter().any(|range| costs.iter().all(|cost| range.contains(cost)))
}

pub(super) struct LowerBoundSearch<'a> {
    matrix: &'a Matrix,
    costs: &'a [i128],
    /// The cost that is being asked for, and the search for it.
    attempt: Option<(i128, Portfolio)>,
    work_done: u64,
}

impl<'a> LowerBoundSearch<'a> {
    /// The costs have no common divisor.
    pub fn new(matrix: &'a Matrix, costs: &'a [i128]) -> Option<Self> {
        is_count(costs).then_some(Self { matrix, costs, attempt: None, work_done: 0 })
    }

    /// It gets as much work as the rest of the portfolio, once that has a solution to fall back on.
    pub fn is_due(&self, portfolio: &Portfolio) -> bool {
        portfolio.solutions().len() > 0 && self.work_done < portfolio.work_done()
    }

    /// Runs one round at the portfolio's bound, and tells the portfolio what came of it.
    pub fn run_round(
        &mut self,
        portfolio: &mut Portfolio,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        let bound = portfolio.bound();
        self.attempt.take_if(|(cost, _)| *cost != bound);
        let (_, attempt) = self.attempt.get_or_insert_with(|| {
            let counted = with_cost(self.matrix, self.costs, bound).expect("the costs are alike");
            (bound, Portfolio::new(&counted, &Unit::whole(), 1))
        });
        let work_before = attempt.work_done();
        let outcome = attempt.run_round(run);
        self.work_done += attempt.work_done() - work_before + self.matrix.size();
        match attempt.solutions().next() {
            Some(solution) => portfolio.offer(solution),
            None if attempt.is_finished() => portfolio.raise_bound(bound + 1),
            None => {}
        }
        outcome
    }
}
