//! The squares that a largest placement can use.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::grid::{Grid, Square};
use crate::model::matching::Matching;

impl Grid {
    /// Drops the squares that no largest placement uses, after Dulmage and Mendelsohn.
    ///
    /// A rook can move to a square if its row can be spared, or if the rooks that it displaces in
    /// turn come round to its column or reach an empty one. A last vertex, which leads to every
    /// row, stands for the empty columns, so that both cases are cycles.
    pub fn keep_usable(&mut self, matching: &Matching) {
        let empty = self.rows.len() as u32;
        let displaced = |square: &Square| matching.row_of[square.column as usize].min(empty);
        let moves = self.squares().map(|(row, square)| (row as u32, displaced(&square)));
        let graph = DiGraph::<(), ()>::from_edges(moves.chain((0..=empty).map(|row| (empty, row))));
        let mut components = vec![0; graph.node_count()];
        for (number, rows) in kosaraju_scc(&graph).iter().enumerate() {
            rows.iter().for_each(|row| components[row.index()] = number);
        }
        for (row, squares) in self.rows.iter_mut().enumerate() {
            if !matching.can_spare(row) {
                squares.retain(|square| components[row] == components[displaced(square) as usize]);
            }
        }
    }
}
