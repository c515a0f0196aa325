//! The `dlx` binary as a user runs it.

mod boards;
mod counting;
#[cfg(unix)]
mod examples;
mod files;
mod harness;
mod puzzles;
mod solve;
#[cfg(unix)]
mod stopping;
mod usage;
