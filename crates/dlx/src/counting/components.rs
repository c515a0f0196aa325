//! Splits a question into parts that share no item but the counter.

use super::Question;
use crate::disjoint_sets::DisjointSets;
use crate::matrix::{Bounds, Lists};

/// The parts, smallest first, each made when it is asked for; `None` if there is only one.
pub(super) fn components(question: &Question) -> Option<impl ExactSizeIterator<Item = Question>> {
    let Question { matrix, counter, .. } = question;
    let mut sets = DisjointSets::new(matrix.option_count());
    let mut first_options = vec![None; matrix.item_count()];
    for option in matrix.options() {
        for entry in matrix.entries(option).iter().filter(|entry| Some(entry.item) != *counter) {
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

    let mut renumbered = vec![0; matrix.item_count()];
    Some(parts.into_iter().map(move |part| {
        let items: Vec<u32> = counter.iter().chain(items.get(part)).copied().collect();
        let mut part =
            question.about(matrix.part(&items, options.get(part).to_vec(), &mut renumbered));
        if let Some(counter) = *counter {
            // The other parts may make up the lower bound.
            part.matrix.set_bounds(0, Bounds { least: 0, ..matrix.bounds(counter) });
            part.counter = Some(0);
        }
        part
    }))
}
