//! Splits an instance into parts that share no item.

use std::sync::Arc;

use super::{Bounds, Instance};
use crate::base::{DisjointSets, Lists};

pub(crate) type Components = Box<dyn ExactSizeIterator<Item = Instance> + Send + Sync>;

impl Instance {
    /// The parts, smallest first, each made when it is asked for; `None` if there is only one.
    /// The counter joins nothing, and is item 0 of every part.
    pub fn components(self: &Arc<Self>) -> Option<Components> {
        let (matrix, shared) = (&self.matrix, self.counter);
        let mut sets = DisjointSets::new(matrix.option_count());
        let mut first_options = vec![None; matrix.item_count()];
        for option in matrix.options() {
            for entry in matrix.entries(option).iter().filter(|entry| Some(entry.item) != shared) {
                sets.join(*first_options[entry.item as usize].get_or_insert(option), option);
            }
        }
        let leaders = sets.into_leaders();
        let mut parts: Vec<u32> = matrix.options().filter(|&o| leaders[o as usize] == o).collect();
        if parts.len() < 2 {
            return None;
        }
        let options = Lists::grouped(leaders.len(), leaders.iter().copied().zip(0..));
        let items = (0..).zip(&first_options);
        let items = items.filter_map(|(item, first)| Some((leaders[(*first)? as usize], item)));
        let items = Lists::grouped(leaders.len(), items);
        parts.sort_by_key(|&part| options.get(part).len());

        let (whole, mut renumbered) = (Arc::clone(self), vec![0; matrix.item_count()]);
        Some(Box::new(parts.into_iter().map(move |part| {
            let items: Vec<u32> = shared.iter().chain(items.get(part)).copied().collect();
            let mut part = whole.matrix.part(&items, options.get(part).to_vec(), &mut renumbered);
            if let Some(counter) = shared {
                // The other parts may make up the lower bound.
                part.matrix.set_bounds(0, Bounds { least: 0, ..whole.matrix.bounds(counter) });
            }
            Instance { counter: shared.map(|_| 0), ..whole.part(part) }
        })))
    }
}
