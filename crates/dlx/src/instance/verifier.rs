//! Checks solutions against a matrix, in a time that depends only on their own size.

use super::residual::Usage;
use super::{Entry, Matrix};

pub(crate) struct Verifier<'a> {
    matrix: &'a Matrix,
    /// What the solution at hand does to each item. Between solutions it is nothing.
    usages: Vec<Usage>,
    /// The sum of the items' lower bounds.
    needed: u64,
}

impl<'a> Verifier<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let needed = matrix.items().map(|item| u64::from(matrix.bounds(item).least)).sum();
        Self { matrix, usages: vec![Usage::default(); matrix.item_count()], needed }
    }

    /// Whether the options ascend, and are a solution.
    pub fn accepts(&mut self, options: &[u32]) -> bool {
        let (mut fits, mut met) = (options.is_sorted_by(|a, b| a < b), 0);
        let entries = options.iter().flat_map(|&option| self.matrix.entries(option));
        entries.clone().for_each(|&Entry { item, colour }| {
            let (usage, bounds) = (&mut self.usages[item as usize], self.matrix.bounds(item));
            fits &= usage.admits(colour, bounds);
            met += u64::from(usage.times < bounds.least);
            usage.add(colour);
        });
        entries.for_each(|entry| self.usages[entry.item as usize] = Usage::default());
        fits && met == self.needed
    }
}
