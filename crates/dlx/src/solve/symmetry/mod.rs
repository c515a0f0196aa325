//! Symmetries of a matrix: permutations of its options that map solutions to solutions.

mod check;
mod detect;
mod fixed;
mod free_choice;
mod group;
mod orbits;
mod refine;
mod splitting;

use crate::matrix::OptionId;
pub(crate) use check::Checker;
pub(crate) use detect::cost_symmetries;
pub(crate) use fixed::fixed_by;
pub(crate) use free_choice::free_choice;
pub(crate) use group::Group;
pub(crate) use orbits::orbit_units;

/// For each option, its image.
pub(crate) type Permutation = Vec<u32>;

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

    /// A symmetry of a model whose auxiliary options follow from the others, and have no images. It
    /// leaves those in place, and the modeler vouches that it maps the others of each solution onto
    /// those of a solution. It can tell classes apart, but shortens no search.
    ///
    /// It serves the project's other packages, and is not part of the supported API.
    #[doc(hidden)]
    pub fn of_solutions(images: Vec<OptionId>) -> Self {
        Self { is_of_items: false, ..Self::new(images) }
    }

    /// Whether it carries items onto items, so that it can be checked.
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
