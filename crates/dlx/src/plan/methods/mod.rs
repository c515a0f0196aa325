//! The methods of the table, each in the form that the scheduler runs.

mod few;
pub(super) mod finders;
mod listing;
mod lower_bound;
mod parts;
mod search;
mod sweep;

pub(super) use few::ByFinding;
pub(super) use listing::{ListByFinding, ListBySearch};
pub(super) use lower_bound::ByLowerBound;
pub(super) use parts::ByParts;
pub(super) use search::{BySearch, MOST_SEARCH_WORK, search_work};
pub(super) use sweep::BySweep;

/// A method that has been started, unless it has declined the instance.
type Started = Option<Box<dyn super::scheduler::Method>>;
