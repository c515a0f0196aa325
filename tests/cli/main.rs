//! The `dlx` binary as a user runs it.

mod boards;
#[cfg(unix)]
mod checkpoints;
mod counting;
mod drawings;
mod earlier_releases;
#[cfg(unix)]
mod examples;
mod exchange;
mod explaining;
mod files;
mod finding;
mod forecasts;
mod frequencies;
mod gallery;
mod harness;
mod lattices;
mod limits;
mod lines;
mod manual;
mod optima;
#[cfg(unix)]
mod output_files;
mod pages;
mod printing;
mod puzzles;
mod random;
mod ranges;
mod rules;
#[cfg(target_os = "linux")]
mod scripts;
mod shards;
mod solve;
#[cfg(unix)]
mod stopping;
mod symmetry;
mod usage;
