//! A set of options that solves a problem.

use std::fmt;

use super::Options;
use crate::matrix::OptionId;

/// A solution, which borrows the payloads of its problem.
pub struct Solution<'p, P> {
    source: &'p Options<P>,
    options: Vec<OptionId>,
}

impl<'p, P> Solution<'p, P> {
    pub(crate) fn new(source: &'p Options<P>, options: impl IntoIterator<Item = u32>) -> Self {
        let mut options: Vec<_> = options.into_iter().map(OptionId).collect();
        options.sort_unstable();
        Self { source, options }
    }

    /// The chosen options, required ones included, in ascending order.
    pub fn options(&self) -> &[OptionId] {
        &self.options
    }

    /// The payloads of the chosen options, in the same order.
    pub fn payloads(&self) -> impl ExactSizeIterator<Item = &'p P> {
        let payloads = &self.source.payloads;
        self.options.iter().map(move |option| &payloads[option.index()])
    }

    /// The sum of the chosen options' costs.
    pub fn cost(&self) -> u128 {
        self.options.iter().map(|&option| u128::from(self.source.cost(option))).sum()
    }
}

impl<P> Clone for Solution<'_, P> {
    fn clone(&self) -> Self {
        Self { source: self.source, options: self.options.clone() }
    }
}

impl<P> PartialEq for Solution<'_, P> {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options
    }
}

impl<P> Eq for Solution<'_, P> {}

impl<P> fmt::Debug for Solution<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.options).finish()
    }
}
