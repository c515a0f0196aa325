//! Splits a matrix into parts that share no item.

use super::{Matrix, Residual};
use crate::base::{DisjointSets, Lists};

impl Matrix {
    /// The parts, smallest first, each made when it is asked for; `None` if there is only one.
    /// The item `shared` joins nothing, and is item 0 of every part.
    pub fn components(
        &self,
        shared: Option<u32>,
    ) -> Option<impl ExactSizeIterator<Item = Residual>> {
        let mut sets = DisjointSets::new(self.option_count());
        let mut first_options = vec![None; self.item_count()];
        for option in self.options() {
            for entry in self.entries(option).iter().filter(|entry| Some(entry.item) != shared) {
                sets.join(*first_options[entry.item as usize].get_or_insert(option), option);
            }
        }
        let leaders = sets.into_leaders();
        let mut parts: Vec<u32> = self.options().filter(|&o| leaders[o as usize] == o).collect();
        if parts.len() < 2 {
            return None;
        }
        let options = Lists::grouped(leaders.len(), leaders.iter().copied().zip(0..));
        let items = (0..).zip(&first_options);
        let items = items.filter_map(|(item, first)| Some((leaders[(*first)? as usize], item)));
        let items = Lists::grouped(leaders.len(), items);
        parts.sort_by_key(|&part| options.get(part).len());

        let mut renumbered = vec![0; self.item_count()];
        Some(parts.into_iter().map(move |part| {
            let items: Vec<u32> = shared.iter().chain(items.get(part)).copied().collect();
            self.part(&items, options.get(part).to_vec(), &mut renumbered)
        }))
    }
}
