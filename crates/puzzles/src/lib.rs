//! Tilings, sudoku and other placement puzzles, as exact-cover problems for the [`dlx`] crate.
//!
//! A [`Puzzle`] is a board and some [`Kind`]s of pieces. Build a tiling in Rust:
//!
//! ```
//! use dlx_puzzles::{Kind, Puzzle};
//!
//! let mut puzzle = Puzzle::new("3x20".parse()?).fill(true);
//! for kind in Kind::parse_set("pentominoes")? {
//!     puzzle.add(kind)?;
//! }
//! let problem = puzzle.problem()?;
//! assert_eq!(problem.count(), 8);
//! assert_eq!(problem.search().symmetries(puzzle.symmetries(&problem)).up_to_symmetry().count()?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Attacks, regions, quotas, givens and costs are written in a puzzle file, for [`Puzzle::read`]. A
//! [`Sudoku`] has a model of its own, and [`SudokuFormat`] reads one as people paste it.

mod error;
mod file;
mod kind;
mod puzzle;
mod shape;
mod sudoku;
mod transform;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/modelling.md")]
struct Manual;

pub use error::{Error, ReadError};
pub use file::MAX_FILE_BYTES;
pub use kind::Kind;
pub use puzzle::{MAX_KINDS, Obstacle, Placed, Puzzle};
pub use shape::{MAX_SHAPE_CELLS, Shape};
pub use sudoku::{Clash, Entry, Requirement, Sudoku, SudokuFile, SudokuFormat};
