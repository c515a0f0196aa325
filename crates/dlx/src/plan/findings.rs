//! What a question asks for, and what the methods have found of it.

use std::sync::Arc;

use super::incumbents::Incumbents;
use super::listed::Listed;
use crate::base::{Count, Polynomial};
use crate::engine::sweep::Circuit;
use crate::instance::Instance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any few solutions.
    First,
    /// The few solutions of least cost.
    Cheapest,
    /// Every solution, a batch at a time.
    All,
    /// The sum of the solutions' terms: a count or a polynomial.
    Count,
    /// The count, and how many solutions have each option.
    Frequencies,
    /// The tables of a sweep, from which samples are drawn.
    Circuit,
}

/// The methods of a solver all write here, and so hear of each other's results. Each goal uses only
/// some of the fields, and their defaults are the answer where there is no solution.
pub(crate) struct Findings {
    /// The instance that the question is about. The solutions here name its options.
    pub instance: Arc<Instance>,
    pub best: Incumbents,
    /// No solution outside `best` costs less, unless it is over the cutoff.
    lower_bound: i128,
    pub listed: Listed,
    /// Until the question is settled, each coefficient is only a lower bound.
    pub count: Polynomial,
    pub frequencies: Vec<Count>,
    pub circuit: Circuit,
}

impl Findings {
    pub fn new(instance: &Arc<Instance>) -> Self {
        Self {
            instance: Arc::clone(instance),
            best: Incumbents::new(1),
            lower_bound: instance.costs.iter().map(|&cost| cost.min(0)).sum(),
            listed: Listed::default(),
            count: Polynomial::default(),
            frequencies: Vec::new(),
            circuit: Circuit::default(),
        }
    }

    /// Takes in a solution, and checks it.
    pub fn offer(&mut self, options: impl Iterator<Item = u32>) {
        let mut options = Vec::from_iter(options);
        options.sort_unstable();
        assert!(self.instance.is_solved_by(&options), "a method gave a wrong solution");
        self.best.offer(self.instance.cost_of(&options), options);
    }

    /// The solutions so far, cheapest first, each with its options in ascending order.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.best.solutions.iter().map(|(_, options)| &options[..])
    }

    /// Takes in a proof that no solution outside the incumbents costs less than `bound`.
    pub fn raise_bound(&mut self, bound: i128) {
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// The least cost of a solution that is still to be found.
    pub fn lower_bound(&self) -> i128 {
        self.lower_bound
    }

    /// The least cost that any solution can have.
    pub fn bound(&self) -> i128 {
        let best = self.best.solutions.first();
        best.map_or(self.lower_bound, |&(cost, _)| self.lower_bound.min(cost))
    }

    /// Takes in a proof that every solution is accounted for.
    pub fn settle(&mut self) {
        self.raise_bound(i128::MAX);
    }

    /// Takes in the whole count.
    pub fn settle_count(&mut self, count: Polynomial) {
        self.count = count;
        self.settle();
    }

    pub fn is_settled(&self) -> bool {
        self.lower_bound > self.best.cutoff || self.lower_bound == i128::MAX
    }
}
