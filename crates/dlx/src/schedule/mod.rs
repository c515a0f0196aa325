//! Runs the engines: units of work, threads, restarts and limits.

mod estimate;
mod hunt;
mod job;
mod pool;
mod prune;
mod run;
mod task;

pub(crate) use estimate::Estimator;
pub(crate) use hunt::hunt;
pub(crate) use job::{Job, Sink};
pub(crate) use prune::prune;
pub(crate) use run::Run;
pub use run::Stats;
pub(crate) use task::POLL_WORK;
