//! Problems as their authors see them: keys, payloads and validation.

mod builder;
mod ids;
mod problem;
mod solution;
mod verify;

pub use builder::{BuildError, Builder, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS};
pub use ids::{Colour, ItemId, OptionId};
pub(crate) use problem::Options;
pub use problem::Problem;
pub use solution::Solution;
pub use verify::Violation;
