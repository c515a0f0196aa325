//! The chessboard crate and the core against plain DFS, and against published counts.

mod counts;
mod existence;
mod generate;
mod limits;
mod model;
mod published;
mod symmetry;
mod workloads;
