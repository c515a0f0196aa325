//! Boards and shapes on four lattices, their motions, and their pictures as text.
//!
//! On every [`Lattice`] a [`Cell`] has a row, a column and a layer. A [`Board`] is a set of cells,
//! each free or blocked, and a [`Shape`] is a set of cells that may lie anywhere.
//!
//! ```
//! use dlx_grid::{BoardFormat, Cell};
//!
//! let picture = BoardFormat::new().read(".X.\n...")?;
//! assert_eq!(picture.board().free_count(), 5);
//! assert!(!picture.board().is_free(Cell::new(0, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The modules hold what a modeler or a renderer computes with.

mod board;
mod cell;
mod error;
mod lattice;
pub mod layout;
pub mod motion;
pub mod plane;
pub mod shape;
pub mod text;
pub mod transform;

/// The exact-cover crate, whose diagnostics, limits and symmetries appear in this one's signatures.
pub use dlx;

pub use board::{Board, Line};
pub use cell::{Cell, MAX_CELLS, block};
pub use error::Error;
pub use lattice::{Lattice, Wrap};
pub use shape::Shape;
pub use text::{BoardFormat, Picture, Weights};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
