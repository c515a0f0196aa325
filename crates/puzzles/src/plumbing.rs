//! What the project's other packages need to draw a puzzle. It is not part of the supported API.

pub use crate::rule::Form;
pub use crate::rule::clues::{Clues, Given, GroupClue, KindClue, clues, marks};
