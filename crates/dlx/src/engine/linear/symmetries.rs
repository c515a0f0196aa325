//! Symmetry breaking during search, after Gent and Smith (2000).
//!
//! Order the leaves of the tree with each branch that takes an option before the one that leaves
//! it. Suppose that a path takes the options `T` and then leaves `x`. A solution below it that has
//! the images of `T` and of `x` is the image of a solution in an earlier leaf, and can be skipped:
//! the earliest of each orbit never is. That holds for any set of symmetries and any search order.

use super::domain::{Domain, State};
use crate::instance::products;

/// Each symmetry costs a little at every node. This many include those of a cube.
const MOST_SYMMETRIES: usize = 128;

#[derive(Default)]
pub(super) struct Symmetries(Vec<Vec<u32>>);

impl Symmetries {
    /// The shortest products of `generators`, as many as fit in `bytes`.
    pub fn generated_by(generators: &[Vec<u32>], bytes: usize) -> Self {
        let Some(options) = generators.first().map(Vec::len) else { return Self::default() };
        let most = MOST_SYMMETRIES.max(generators.len()).min(bytes / (8 * options + 1));
        Self(products(generators, options, most).values()[1..].to_vec())
    }

    /// The options that a node with these `decisions` and this `domain` can leave.
    pub fn redundant(
        &self,
        decisions: &[(u32, State)],
        domain: &Domain,
        work: &mut u64,
    ) -> Vec<u32> {
        let mut redundant = Vec::new();
        for images in &self.0 {
            for &(option, decision) in decisions {
                *work += 4;
                let image = images[option as usize];
                match (decision, domain.states[image as usize]) {
                    (State::Taken, State::Taken) | (State::Left, State::Left) => {}
                    (State::Taken, _) => break,
                    _ => redundant.push(image),
                }
            }
        }
        redundant
    }
}
