//! The solutions that a symmetry maps to themselves, as a problem of their own.
//!
//! Such a solution has all of a cycle of options or none, so each cycle becomes one option.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::base::Term;
use crate::instance::{Bounds, Entry, Instance, Matrix, PLAIN};

/// Not in normal form. `None` if a cycle's weight or degree overflows. A counter is left out, as the
/// degrees take its place.
pub(crate) fn fixed_by(instance: &Instance, images: &[u32]) -> Option<Instance> {
    let source = &instance.matrix;
    let mut matrix = Matrix::new();
    for item in source.items() {
        matrix.push_item(if Some(item) == instance.counter {
            Bounds::ANY
        } else {
            source.bounds(item)
        });
    }
    let mut terms = Vec::new();
    let mut is_seen = vec![false; images.len()];
    for first in source.options() {
        let (mut entries, mut term, mut option) = (Vec::new(), Term::ONE, first);
        if is_seen[first as usize] {
            continue;
        }
        while !std::mem::replace(&mut is_seen[option as usize], true) {
            entries.extend(
                source.entries(option).iter().filter(|of| Some(of.item) != instance.counter),
            );
            let Term { weight, degree } = instance.term(option);
            term = Term {
                weight: term.weight.checked_mul(weight)?,
                degree: term.degree.checked_add(degree)?,
            };
            option = images[option as usize];
        }
        if push_cycle(&mut matrix, entries) {
            terms.push(term);
            terms.resize(matrix.option_count(), Term::ONE);
        }
    }
    Some(Instance::new(matrix).with_terms(terms))
}

/// Instances without degrees that share out the solutions of a `wanted` degree. Each says how many options of
/// each degree are taken, which a search can bound as it cannot bound their sum.
pub(crate) fn by_degrees(
    instance @ Instance { matrix, .. }: &Instance,
    wanted: Range<usize>,
) -> Vec<Instance> {
    let degree = |option| instance.term(option).degree;
    let mut choices = vec![(0, Vec::new())];
    for own in BTreeSet::from_iter(matrix.options().map(degree).filter(|&of| of > 0)) {
        let options = Vec::from_iter(matrix.options().filter(|&of| degree(of) == own));
        for (sum, items) in std::mem::take(&mut choices) {
            for (sum, count) in (sum..wanted.end).step_by(own as usize).zip(0..) {
                let item = (Bounds { least: count, most: count }, options.clone());
                choices.push((sum, [&items[..], &[item]].concat()));
            }
        }
    }
    let weights = matrix.options().map(|of| Term { degree: 0, ..instance.term(of) });
    let with =
        |(_, items)| Instance::new(matrix.with_items(items)).with_terms(weights.clone().collect());
    choices.into_iter().filter(|(sum, _)| wanted.contains(sum)).map(with).collect()
}

/// Adds options that together have `entries`. False if those clash, and nothing was added.
fn push_cycle(matrix: &mut Matrix, mut entries: Vec<Entry>) -> bool {
    entries.sort_unstable();
    entries.dedup_by(|a, b| a == b && a.colour != PLAIN);
    let uses = entries.chunk_by(|a, b| a.item == b.item);
    if uses.clone().any(|uses| uses.len() > matrix.bounds(uses[0].item).most as usize) {
        return false;
    }
    // An option names an item once, so a cycle that uses one `n` times takes `n` options. Each has
    // an item of its own, and one more option covers all those: either it is taken, or all `n` are.
    let copies = uses.clone().map(<[_]>::len).max().unwrap_or(1);
    let ties = (0..copies).filter(|_| copies > 1);
    let ties: Vec<_> = ties.map(|_| Entry::plain(matrix.push_item(Bounds::ONCE))).collect();
    for copy in 0..copies {
        matrix.push_option(
            uses.clone().filter_map(|uses| uses.get(copy)).chain(ties.get(copy)).copied(),
        );
    }
    if copies > 1 {
        matrix.push_option(ties);
    }
    true
}
