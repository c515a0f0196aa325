//! The chessboard crate and the core against plain DFS, and against published counts.

mod counts;
mod existence;
mod generate;
mod limits;
mod model;
mod optimum;
mod published;
mod random;
mod sampling;
mod symmetry;
mod why;
mod workloads;
