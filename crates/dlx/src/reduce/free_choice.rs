//! Choices that can be made without loss of generality, where any one solution will do.

use crate::base::{DisjointSets, Limits};
use crate::instance::{Bounds, Instance};
use crate::symmetry::cost_symmetries;

/// An option that some solution has, if there is any solution. Every solution has one option of its
/// item, and symmetries map each of those to it, as they do the colours of a graph's first vertex.
pub(super) fn free_choice(instance: &Instance, limits: &Limits) -> Option<u32> {
    let (matrix, generators) = (&instance.matrix, cost_symmetries(instance, limits));
    generators.first()?;
    let mut orbits = DisjointSets::new(matrix.option_count());
    generators.iter().for_each(|images| orbits.join_images(images));
    let (leaders, columns) = (orbits.into_leaders(), matrix.columns());
    let needed = matrix.items().filter(|&item| matrix.bounds(item) == Bounds::ONCE);
    let choices = needed.filter_map(|item| {
        let (first, others) = columns.get(item).split_first()?;
        let leader = leaders[first.option as usize];
        let is_one_orbit = others.iter().all(|other| leaders[other.option as usize] == leader);
        (is_one_orbit && !others.is_empty()).then_some(first.option)
    });
    // A long option decides most.
    choices.max_by_key(|&option| matrix.entries(option).len())
}
