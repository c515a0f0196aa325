//! Confines a walk to the solutions whose options' prices add up to at most the meter's budget.

/// The options must be numbered in ascending order of price, so that those which have become too
/// dear are the last of every list and set.
pub(crate) struct Purse {
    prices: Vec<u128>,
    /// What the first `n` options of the path cost, at `n`.
    spent: Vec<u128>,
}

impl Purse {
    pub fn new(prices: Vec<u128>) -> Self {
        debug_assert!(prices.is_sorted());
        Self { spent: vec![0; prices.len() + 1], prices }
    }

    /// For a subtree that has `options`, below the first `path_len` options of the path.
    pub(super) fn below(&self, path_len: usize, options: &[u32]) -> Self {
        let mut purse = Self::new(options.iter().map(|&option| self.price(option)).collect());
        purse.spent[0] = self.spent[path_len];
        purse
    }

    #[inline]
    pub(super) fn price(&self, option: u32) -> u128 {
        self.prices[option as usize]
    }

    /// Pays for the option at `position` of the path.
    #[inline]
    pub(super) fn pay(&mut self, position: usize, option: u32) {
        self.spent[position + 1] = self.spent[position].saturating_add(self.price(option));
    }

    /// `None` if the path is over budget.
    #[inline]
    pub(super) fn left(&self, path_len: usize, budget: u128) -> Option<u128> {
        budget.checked_sub(self.spent[path_len])
    }
}
