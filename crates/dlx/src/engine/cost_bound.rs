//! Confines a walk to the solutions whose options' costs add up to at most the meter's limit.

/// The options must be numbered in ascending order of cost, so that those which would pass the
/// limit are the last of every list and set.
pub(crate) struct CostBound {
    costs: Vec<u128>,
    /// What the first `n` options of the path cost, at `n`.
    path_costs: Vec<u128>,
}

impl CostBound {
    pub fn new(costs: Vec<u128>) -> Self {
        debug_assert!(costs.is_sorted());
        Self { path_costs: vec![0; costs.len() + 1], costs }
    }

    /// For a subtree that has `options`, below the first `path_len` options of the path.
    pub(super) fn below(&self, path_len: usize, options: &[u32]) -> Self {
        let mut cost_bound = Self::new(options.iter().map(|&option| self.cost(option)).collect());
        cost_bound.path_costs[0] = self.path_costs[path_len];
        cost_bound
    }

    #[inline]
    pub(super) fn cost(&self, option: u32) -> u128 {
        self.costs[option as usize]
    }

    /// Adds the cost of the option at `position` of the path.
    #[inline]
    pub(super) fn add(&mut self, position: usize, option: u32) {
        self.path_costs[position + 1] = self.path_costs[position].saturating_add(self.cost(option));
    }

    /// How much more the path may cost; `None` if it is over the limit.
    #[inline]
    pub(super) fn slack(&self, path_len: usize, cost_limit: u128) -> Option<u128> {
        cost_limit.checked_sub(self.path_costs[path_len])
    }
}
