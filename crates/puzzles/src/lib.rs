#![doc = include_str!("../README.md")]

// What all the other modules share. No module imports one from a later group.
mod counts;
mod error;
mod fault;
mod limit;
mod run;

// The description of a puzzle.
mod constraint;
mod kind;
mod links;
mod need;
mod puzzle;
mod regions;
mod rule;
mod stock;

// The encoder from a description to an exact-cover problem, and the proofs that need no problem.
mod model;
mod obstacle;
mod resolve;

// What is worked out from those, and the ways in and out.
mod blocks;
pub mod clues;
mod demands;
mod exchange;
mod file;
mod generate;
mod most;
mod placement;
mod quick;
mod sudoku;
mod symmetry;
mod why;

#[cfg(doctest)]
#[doc = include_str!("../modelling.md")]
struct Manual;

/// The exact-cover crate, whose types appear in this one's signatures.
pub use dlx;
/// The chessboard crate, whose pieces and errors appear in this one's signatures.
pub use dlx_chessboard;
/// The crate of boards, cells and shapes.
pub use dlx_grid;

#[doc(no_inline)]
pub use dlx::{BuildError, Problem, Symmetry, text::Diagnostic};
#[doc(no_inline)]
pub use dlx_chessboard::Piece;
#[doc(no_inline)]
pub use dlx_grid::{Board, Cell, Lattice, Shape, Wrap};

pub use counts::Counts;
pub use error::Error;
pub use exchange::to_puzzle_file;
pub use kind::{ANY_SIZE, Kind, Targets};
pub use links::{Link, LinkRules};
pub use placement::PlainPlacement;
pub use puzzle::Puzzle;
pub use rule::{Condition, Groups, Operation, Pattern, Reach, Rule, Site};
pub use run::Run;
pub use stock::{Placed, Role};
pub use sudoku::{Entry, Requirement, Sudoku, SudokuFile, SudokuFormat};
