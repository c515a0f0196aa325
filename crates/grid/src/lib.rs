#![doc = include_str!("../README.md")]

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
