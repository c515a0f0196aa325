//! Runs the search engines on units of work: jobs, threads, probes and shards.

mod job;
mod probe;
mod searches;
mod sharding;
mod slice;
mod tally;
mod task;

pub(crate) use job::Job;
pub(crate) use probe::{Probe, estimate_work};
pub(crate) use searches::{DepthFirst, shortest_restart};
pub(crate) use sharding::assign_units;
pub(crate) use slice::Sink;
pub(crate) use tally::Tally;
