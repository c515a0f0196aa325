//! Problems as their authors see them: keys, payloads and validation.

mod builder;
mod problem;
mod search_error;
mod solution;
mod verify;

pub use builder::{BuildError, Builder, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS};
pub(crate) use problem::Options;
pub use problem::Problem;
pub use search_error::SearchError;
pub use solution::{Payloads, Solution};
pub use verify::Violation;
