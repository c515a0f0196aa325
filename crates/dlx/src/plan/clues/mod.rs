//! Questions that solve one matrix again and again under changing clues.

mod conflict;
mod forced;
mod incremental;

pub use conflict::minimal_subset;
pub(crate) use conflict::{conflicting_clues, conflicting_items};
pub(crate) use forced::forced;
pub(crate) use incremental::Incremental;
