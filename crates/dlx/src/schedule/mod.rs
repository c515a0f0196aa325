//! Runs the engines: units of work, threads, restarts and limits.

mod deal;
mod estimate;
mod hunt;
mod job;
mod pool;
mod prune;
mod run;
mod survey;
mod task;

pub(crate) use deal::deal;
pub(crate) use estimate::{Probe, estimate_work};
pub(crate) use hunt::hunt;
pub(crate) use job::{Job, Portion, Sink};
pub use pool::on_threads;
pub(crate) use prune::prune;
pub(crate) use run::Run;
pub(crate) use task::POLL_WORK;
