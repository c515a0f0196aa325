//! Questions about one piece on the move.

mod lattice_paths;
mod shortest;
