//! Placements on chessboards.
