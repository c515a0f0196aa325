//! One module for each kind of answer. Each chooses and combines engines for a bare matrix.

pub(crate) mod cheapest;
pub(crate) mod clues;
pub(crate) mod counting;
pub(crate) mod estimate;
pub(crate) mod first;
pub(crate) mod learning;
mod scheduler;
pub(crate) mod symmetry;
