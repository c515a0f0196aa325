//! The `dlx` binary as a user runs it.

mod boards;
#[cfg(unix)]
mod checkpoints;
mod counting;
#[cfg(unix)]
mod examples;
mod files;
mod forecasts;
mod harness;
mod limits;
mod manual;
mod pages;
mod puzzles;
mod shards;
mod solve;
#[cfg(unix)]
mod stopping;
mod usage;
