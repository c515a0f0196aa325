#![doc = include_str!("../README.md")]

mod answer;
mod count;
mod dfs;
mod error;
mod find;
mod judge;
mod model;
mod pieces;
mod placement;
mod questions;
mod routes;
mod run;
mod symmetry;
mod ways;

/// The exact-cover crate, whose types appear in this one's signatures.
pub use dlx;
/// The crate of boards and cells, whose types appear in this one's signatures.
pub use dlx_grid;

pub use answer::Answer;
pub use count::factorial::labelled;
pub use dfs::Dfs;
#[doc(no_inline)]
pub use dlx_grid::{Board, BoardFormat, Cell, Lattice, MAX_CELLS, Picture, Weights, Wrap};
pub use error::Error;
pub use judge::read_judge;
pub use model::item::Item;
pub use pieces::Piece;
pub use pieces::moves::Move;
pub use placement::{Amount, Placement};
pub use run::PlacementRun;
