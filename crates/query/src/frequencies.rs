//! How many solutions use each option.

use dlx::Count;
pub(crate) use dlx::Frequencies as Census;

use crate::Parts;

/// How many solutions use each option of a subject.
#[derive(Debug)]
pub struct Frequencies {
    /// The number of solutions.
    pub solutions: Count,
    /// The frequency of each option, in the order of the [exported](crate::Ask::Export) model. For
    /// a bare exact cover the order is that of its text, with 0 for an option that was skipped.
    pub of_options: Vec<Count>,
    /// What the options stand for, without those that only serve the model.
    pub parts: Parts,
    /// For each of the `parts`, the index of its option, ascending.
    pub option_indices: Vec<usize>,
}

impl Frequencies {
    /// The frequency of each of the `parts`.
    pub fn of_parts(&self) -> impl Iterator<Item = &Count> {
        self.option_indices.iter().map(|&index| &self.of_options[index])
    }
}

pub(crate) fn without_solutions(options: usize) -> Census {
    Census { solutions: Count::default(), of_options: vec![Count::default(); options] }
}
