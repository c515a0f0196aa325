//! The chessboard crate and the core against plain DFS, and against published counts.

mod counts;
mod existence;
mod generate;
mod limits;
mod model;
mod published;
mod sampling;
mod symmetry;
mod workloads;
