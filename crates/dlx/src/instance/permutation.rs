//! Permutations of the options, and their products.

use crate::base::Interner;

/// For each option, its image.
pub(crate) type Permutation = Vec<u32>;

pub(crate) fn compose(first: &[u32], then: &[u32]) -> Permutation {
    first.iter().map(|&option| then[option as usize]).collect()
}

/// The identity and the shortest products of `generators`. They are the whole group, unless they number over `most`.
pub(crate) fn products(
    generators: &[Permutation],
    options: usize,
    most: usize,
) -> Interner<Permutation> {
    let mut found = Interner::default();
    found.intern(Vec::from_iter(0..options as u32));
    let mut expanded = 0;
    while expanded < found.values().len() {
        for generator in generators {
            if found.values().len() <= most {
                found.intern(compose(&found.values()[expanded], generator));
            }
        }
        expanded += 1;
    }
    found
}
