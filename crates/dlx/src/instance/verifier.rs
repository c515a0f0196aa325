//! Checks solutions against a matrix, in a time that depends only on their own size.

use super::residual::Usage;
use super::{Bounds, Entry, Matrix};

pub(crate) struct Verifier<'a> {
    matrix: &'a Matrix,
    /// Each item's bounds, and what the solution at hand does to it.
    items: Vec<(Bounds, Usage)>,
    /// The sum of the items' lower bounds.
    needed: u64,
}

impl<'a> Verifier<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let items = Vec::from_iter(matrix.items().map(|of| (matrix.bounds(of), Usage::default())));
        let needed = items.iter().map(|(bounds, _)| u64::from(bounds.least)).sum();
        Self { matrix, items, needed }
    }

    /// Whether the options ascend, and are a solution.
    pub fn accepts(&mut self, options: &[u32]) -> bool {
        let (mut fits, mut met) = (options.is_sorted_by(|a, b| a < b), 0);
        let (matrix, items) = (self.matrix, &mut self.items[..]);
        for &option in options {
            for &Entry { item, colour } in matrix.entries(option) {
                let (bounds, usage) = &mut items[item as usize];
                fits &= usage.admits(colour, *bounds);
                met += u64::from(usage.times < bounds.least);
                usage.add(colour);
            }
        }
        // A solution that touches most of the items is cleared faster without going through it again.
        if items.len() as u64 <= 4 * met {
            items.iter_mut().for_each(|(_, usage)| *usage = Usage::default());
        } else {
            let entries = options.iter().flat_map(|&option| matrix.entries(option));
            entries.for_each(|entry| items[entry.item as usize].1 = Usage::default());
        }
        fits && met == self.needed
    }
}
