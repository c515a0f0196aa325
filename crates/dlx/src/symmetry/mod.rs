//! Symmetries of a matrix: permutations of its options that map solutions to solutions.

mod check;
mod detect;
mod fixed;
mod group;
mod orbits;
mod refine;
mod splitting;
mod twins;

use crate::base::DisjointSets;
use crate::instance::{OptionId, Permutation};
use crate::model::SearchError;
pub(crate) use check::Checker;
pub(crate) use detect::cost_symmetries;
pub(crate) use fixed::{by_degrees, fixed_by};
pub(crate) use group::Group;
pub(crate) use orbits::Orbits;
pub(crate) use splitting::Splitter;
pub(crate) use twins::count_by_twins;

/// A permutation of a problem's options that carries each item onto an item with the same bounds,
/// and colours onto colours. Searches check that before they use it.
///
/// ```
/// use dlx::{Problem, Symmetry};
///
/// // Tile a strip of three cells with tiles of length 1 and 2.
/// let mut builder = Problem::builder();
/// for cell in 0..3 { builder.primary(cell)?; }
/// let [a, b, c, ab, bc] = [0..1, 1..2, 2..3, 0..2, 1..3].map(|cells| builder.option((), cells).unwrap());
/// let problem = builder.build();
///
/// let mirror = Symmetry::new(vec![c, b, a, bc, ab]);
/// assert_eq!(problem.count(), 3);
/// assert_eq!(problem.search().symmetries([mirror]).up_to_symmetry().count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    images: Permutation,
    is_of_items: bool,
}

impl Symmetry {
    /// The symmetry that maps the option with index `n` to `images[n]`.
    pub fn new(images: Vec<OptionId>) -> Self {
        Self { images: images.into_iter().map(|option| option.0).collect(), is_of_items: true }
    }

    /// Generators of a group that keeps the set of solutions, as the modeler vouches, but perhaps not
    /// the items. They tell classes apart.
    ///
    /// An option needs no image if the other options of a solution decide whether it is taken, as
    /// they do for an auxiliary option or one that no solution has. Its whole orbit then stays in place.
    ///
    /// Nothing checks the claim, and a false one gives a wrong number of classes.
    ///
    /// # Panics
    ///
    /// It may panic unless each generator has one entry for each option of the problem.
    pub fn of_solutions(generators: impl IntoIterator<Item = Vec<Option<OptionId>>>) -> Vec<Self> {
        let generators = Vec::from_iter(generators);
        // The extra element gathers the options that stay in place.
        let in_place = generators.first().map_or(0, Vec::len) as u32;
        let mut orbits = DisjointSets::new(in_place as usize + 1);
        for (option, image) in generators.iter().flat_map(|images| (0..).zip(images)) {
            orbits.join(option, image.map_or(in_place, |image| image.0));
        }
        let leaders = orbits.into_leaders();
        let image = |(option, image): (u32, Option<OptionId>)| match image {
            Some(image) if leaders[option as usize] != leaders[in_place as usize] => image.0,
            _ => option,
        };
        let permutations = generators.into_iter().map(|of| (0..).zip(of).map(image).collect());
        permutations.map(|images| Self { images, is_of_items: false }).collect()
    }

    /// The number of permutations that these generate, the identity included.
    ///
    /// # Errors
    ///
    /// If they do not permute the same options, or the group is too large for
    /// [`up_to_symmetry`](crate::Search::up_to_symmetry).
    pub fn group_order(generators: &[Self]) -> Result<u64, SearchError> {
        let options = generators.first().map_or(0, |first| first.images.len());
        if !generators.iter().all(|generator| generator.permutes(options)) {
            return Err(SearchError::NotASymmetry);
        }
        let generators = generators.iter().map(|generator| generator.images.clone()).collect();
        Ok(Group::generated_by(generators, options)?.order())
    }

    /// Whether the symmetry carries items onto items, so that it can be checked.
    pub(crate) fn is_of_items(&self) -> bool {
        self.is_of_items
    }

    pub(crate) fn images(&self) -> &[u32] {
        &self.images
    }

    pub(crate) fn permutes(&self, options: usize) -> bool {
        let mut images = self.images.clone();
        images.sort_unstable();
        images.into_iter().eq(0..options as u32)
    }

    /// How it permutes `options`, which are ascending; `None` if it maps one to another option.
    pub(crate) fn within(&self, options: &[u32]) -> Option<Permutation> {
        let position = |&option: &u32| options.binary_search(&self.images[option as usize]).ok();
        options.iter().map(|option| Some(position(option)? as u32)).collect()
    }
}
