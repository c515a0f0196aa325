//! Runs the search engines on units of work: jobs, threads, probes and shards.

mod job;
mod pool;
mod probe;
mod prune;
mod sharding;
mod task;

pub(crate) use job::{Job, Sink};
pub(crate) use pool::Work;
pub(crate) use probe::{Probe, estimate_work};
pub(crate) use prune::prune;
pub(crate) use sharding::assign_units;
pub(crate) use task::{POLL_WORK, Task};
