//! Exact cover: choose options so that every item is covered just as often as it should be.
//!
//! Where exact cover is taught with a matrix of 0s and 1s, *items* are its columns, *options* are
//! its rows, and *secondary* items are optional columns. To model a problem, ask two questions.
//! What are the decisions? Those are the options. What must each be true of, once? Those are the
//! items.
//!
//! # A first problem: Langford pairs
//!
//! Arrange 1, 1, 2, 2, 3, 3 so that `d` other numbers stand between the two `d`s. A decision puts
//! a pair somewhere. Each pair is placed once and each slot is filled once, so pairs and slots are
//! *primary* items. An item's key is any hashable value, and an option carries any payload. With
//! [`name_keys`](Builder::name_keys), an error shows the key that it is about.
//!
//! ```
//! #[derive(Debug, Hash, PartialEq, Eq)]
//! enum Item { Pair(usize), Slot(usize) }
//!
//! let n = 3;
//! let mut builder = dlx::Problem::builder().name_keys();
//! for pair in 1..=n { builder.primary(Item::Pair(pair))?; }
//! for slot in 0..2 * n { builder.primary(Item::Slot(slot))?; }
//! for pair in 1..=n {
//!     for left in 0..2 * n - pair - 1 {
//!         let right = left + pair + 1;
//!         builder.option((pair, left, right), [Item::Pair(pair), Item::Slot(left), Item::Slot(right)])?;
//!     }
//! }
//! let problem = builder.build();
//!
//! let mut rows = Vec::new();
//! for solution in problem.solutions() {
//!     let mut row = [0; 6];
//!     for &(pair, left, right) in solution.payloads() {
//!         (row[left], row[right]) = (pair, pair);
//!     }
//!     rows.push(row);
//! }
//! rows.sort();
//! assert_eq!(rows, [[2, 3, 1, 2, 1, 3], [3, 1, 2, 1, 3, 2]]);
//! # Ok::<(), dlx::BuildError>(())
//! ```
//!
//! # At most once: queens
//!
//! Every rank and file has a queen, but a diagonal may stay empty: it is a *secondary* item.
//! [`Problem::search`] adds clues and limits. A search that is stopped returns an error with a
//! lower bound, never a count.
//!
//! ```
//! #[derive(Hash, PartialEq, Eq)]
//! enum Line { Rank(i32), File(i32), Rising(i32), Falling(i32) }
//! use Line::*;
//!
//! let n = 8;
//! let mut builder = dlx::Problem::builder();
//! for line in 0..n {
//!     builder.primary(Rank(line))?;
//!     builder.primary(File(line))?;
//! }
//! for line in 0..2 * n - 1 {
//!     builder.secondary(Rising(line))?;
//!     builder.secondary(Falling(line - n + 1))?;
//! }
//! let mut squares = Vec::new();
//! for (rank, file) in (0..n * n).map(|square| (square / n, square % n)) {
//!     let lines = [Rank(rank), File(file), Rising(rank + file), Falling(rank - file)];
//!     squares.push(builder.option((rank, file), lines)?);
//! }
//! let problem = builder.build();
//!
//! assert_eq!(problem.count(), 92);
//! assert_eq!(problem.search().require([squares[0]]).count()?, 4);
//! problem.verify(problem.first().unwrap().options())?;
//!
//! let hurried = problem.search().enumerate().node_limit(10).count();
//! assert!(matches!(hurried, Err(dlx::SearchError::Stopped { .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Bounds and colours: assigning tasks to people
//!
//! A primary item can have *bounds*: here each person takes one or two tasks. Options may share a
//! secondary item if they give it the same [`Colour`], so such an item is a variable that the
//! options must agree on: here, the one site where a person works.
//!
//! ```
//! use dlx::Colour;
//!
//! #[derive(Hash, PartialEq, Eq)]
//! enum Item { Task(&'static str), Load(&'static str), Site(&'static str) }
//! use Item::*;
//!
//! let (north, south) = (Colour(0), Colour(1));
//! let tasks = [("wire", north), ("paint", north), ("dig", south)];
//! let mut builder = dlx::Problem::builder();
//! for (task, _) in tasks { builder.primary(Task(task))?; }
//! for person in ["fitter", "joiner"] {
//!     builder.primary_between(Load(person), 1..=2)?;
//!     builder.secondary(Site(person))?;
//!     for (task, site) in tasks {
//!         let items = [(Task(task), None), (Load(person), None), (Site(person), Some(site))];
//!         builder.coloured_option((person, task), items)?;
//!     }
//! }
//! // One of them does both tasks in the north.
//! assert_eq!(builder.build().count(), 2);
//! # Ok::<(), dlx::BuildError>(())
//! ```
//!
//! # Going further
//!
//! | To | Use |
//! |---|---|
//! | Write your own search on Dancing Links | [`Links`] |
//! | Check that a puzzle has one solution | [`Search::uniqueness`] |
//! | See why a model has none | [`Search::why`], [`Search::obstacle`], [`Search::trace`] |
//! | See what all solutions share | [`Search::forced`] |
//! | Try many sets of clues, or add a rule of your own | [`Search::assume`], [`Search::rule`] |
//! | Keep some options connected, in areas of given sizes, or free of loops | [`Builder::require_connected`], [`Builder::require_areas`], [`Builder::require_acyclic`] |
//! | Count by size or with weights | [`Search::polynomial`], [`Search::weighted_polynomial`] |
//! | See how often each option is used | [`Search::frequencies`] |
//! | Count, or draw samples, under many sets of clues | [`Compiled`] |
//! | Limit the memory, cancel a search or follow its progress | [`Search::limits`] |
//! | Draw random solutions | [`Search::random`], or uniformly [`Search::sample`] |
//! | Minimise a cost | [`Builder::set_cost`], [`Search::cheapest`], [`Search::objective`] |
//! | Count mirror images once | [`Symmetry`] |
//! | Forecast, resume or divide a long run | [`Search::estimate`], [`Workload`] |
//! | Read and write Knuth's format | [`text`] |
//!
//! # The rules in full
//!
//! - A solution is a set of options. It covers each primary item within its bounds, and each
//!   secondary item at most once or in one colour only.
//! - Identical options are distinct, and the empty problem has one solution.
//! - Every option has a primary item. For "any number of these", give them one with wide bounds.
//! - Solutions and counts never depend on the [`Engine`], the threads or the processor.

mod base;
mod engine;
mod instance;
mod jobs;
mod links;
mod model;
mod plan;
mod reduce;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;
pub mod text;
mod workload;

pub use base::{CancelToken, Count, Limits, ParseError, Report, Shard, Stats, StopReason, Term};
pub use engine::{Engine, TraceStep};
pub use instance::{Colour, ItemId, Obstacle, OptionId};
pub use links::Links;
pub use model::{
    BuildError, Builder, Incumbent, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Problem, SearchError,
    Solution, Violation,
};
pub use plan::estimate::{Estimate, Interval};
pub use search::{
    Clue, Compiled, Conflict, Forced, Frequencies, Objective, PartialSolution, Search, Solutions,
    Uniqueness,
};
pub use symmetry::Symmetry;
pub use workload::{Goal, MergeError, WorkUnit, Workload};

/// What this project's other crates share with this one; not part of the supported API.
#[doc(hidden)]
pub mod plumbing {
    pub use crate::base::{DisjointSets, Instant, Lists, Random, Trend, on_threads, two_colours};
    pub use crate::plan::clues::minimal_subset;
    pub use crate::workload::outvoted;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
