//! Checks a solution against the definition. Shares no code with the engines.

use std::collections::HashSet;

use super::Problem;
use crate::base::DisjointSets;
use crate::matrix::{Colour, Graph, ItemId, OptionId};

/// Why a set of options is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The problem has no such option.
    #[error("there is no option with index {}", option.index())]
    UnknownOption {
        /// The id that was given.
        option: OptionId,
    },
    /// An option is listed twice.
    #[error("the option with index {} is used twice", option.index())]
    RepeatedOption {
        /// The option.
        option: OptionId,
    },
    /// A primary item is covered too seldom or too often.
    #[error("the item with index {} is covered {times} times, outside its bounds", item.index())]
    OutOfBounds {
        /// The item.
        item: ItemId,
        /// How many of the options cover it.
        times: u32,
    },
    /// Options share a secondary item without agreeing on its colour.
    #[error("options clash on the secondary item with index {}", item.index())]
    Clash {
        /// The item.
        item: ItemId,
    },
    /// Two options that [must be connected](crate::Builder::require_connected) are not.
    #[error("the options with indices {} and {} are not connected", first.index(), second.index())]
    Disconnected {
        /// One of them.
        first: OptionId,
        /// The other.
        second: OptionId,
    },
}

impl<K, P> Problem<K, P> {
    /// Checks that `options`, in any order, are a solution.
    pub fn verify(&self, options: &[OptionId]) -> Result<(), Violation> {
        let mut seen = HashSet::new();
        let mut uses: Vec<(u32, Option<Colour>)> = vec![(0, None); self.items().len()];
        for &option in options {
            if option.index() >= self.options().len() {
                return Err(Violation::UnknownOption { option });
            }
            if !seen.insert(option) {
                return Err(Violation::RepeatedOption { option });
            }
            for (item, colour) in self.entries(option) {
                let (times, earlier) = uses[item.index()];
                let agrees = colour.is_some() && colour == earlier;
                if self.bounds(item).is_none() && times > 0 && !agrees {
                    return Err(Violation::Clash { item });
                }
                uses[item.index()] = (times + 1, colour);
            }
        }
        for (item, (times, _)) in self.items().zip(uses) {
            if self.bounds(item).is_some_and(|bounds| !bounds.contains(&times)) {
                return Err(Violation::OutOfBounds { item, times });
            }
        }
        self.options.graphs.iter().try_for_each(|graph| check_connected(graph, &seen))
    }
}

fn check_connected(graph: &Graph, taken: &HashSet<OptionId>) -> Result<(), Violation> {
    let option = |vertex: u32| OptionId(graph.options[vertex as usize]);
    let is_taken = |&vertex: &u32| taken.contains(&option(vertex));
    let mut parts = DisjointSets::new(graph.options.len());
    let edges = graph.neighbours.pairs().filter(|(from, to)| is_taken(from) && is_taken(to));
    edges.for_each(|(from, to)| parts.join(from, to));
    let vertices = (0..graph.options.len() as u32).filter(is_taken);
    let mut leaders = vertices.filter(|&vertex| parts.leader(vertex) == vertex).map(option);
    match leaders.next().zip(leaders.next()) {
        Some((first, second)) => Err(Violation::Disconnected { first, second }),
        None => Ok(()),
    }
}
