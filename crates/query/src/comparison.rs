//! What several solutions share, and where they differ.

use std::collections::HashSet;
use std::hash::Hash;

use crate::context::Context;
use crate::error::Error;
use crate::modeler::{Modeler, is_ruled_out, search};
use crate::solution::{Cache, Solution};

pub(crate) struct Comparison<Part> {
    shared: Vec<Part>,
    /// The parts that some of the solutions have, but not all.
    undecided: Vec<Part>,
}

impl<Part: Copy + Hash + Eq> Comparison<Part> {
    /// Compares all the solutions, if there are any.
    pub fn of_all<M: Modeler<Part = Part>>(
        modeler: &M,
        context: &mut Context,
    ) -> Result<Option<Self>, Error> {
        if is_ruled_out(modeler, context)? {
            return Ok(None);
        }
        search(modeler, context, |search, model| {
            let part = |option| M::part(model, option);
            Ok(search.forced()?.map(|forced| {
                let is_undecided = |option: &_| {
                    [&forced.always, &forced.never]
                        .iter()
                        .all(|of| of.binary_search(option).is_err())
                };
                Self {
                    shared: forced.always.iter().copied().filter_map(part).collect(),
                    undecided: model.options().filter(is_undecided).filter_map(part).collect(),
                }
            }))
        })
    }

    pub fn of_two(first: &[Part], second: &[Part]) -> Self {
        let [in_first, in_second] = [first, second].map(HashSet::<_>::from_iter);
        let (shared, mut undecided): (Vec<_>, Vec<_>) =
            first.iter().copied().partition(|part| in_second.contains(part));
        undecided.extend(second.iter().filter(|part| !in_first.contains(part)));
        Self { shared, undecided }
    }

    pub fn as_solution<'a>(
        &'a self,
        modeler: &'a impl Modeler<Part = Part>,
        cache: &'a Cache,
    ) -> Solution<'a> {
        let undecided = Some(modeler.parts(&self.undecided));
        Solution { undecided, ..Solution::new(modeler.parts(&self.shared), cache) }
    }
}
