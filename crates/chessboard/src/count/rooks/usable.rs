//! The squares that a largest placement can use.

use dlx::plumbing::Lists;

use super::Grid;
use super::grid::Square;
use crate::model::attacks::NONE;
use crate::model::matching::Matching;

impl Grid {
    /// Drops the squares that no largest placement uses, after Dulmage and Mendelsohn.
    ///
    /// A rook can move to a square if its row can be spared, or if the rooks that it displaces in
    /// turn come round to its column or reach an empty one. A last vertex, which leads to every
    /// row, stands for the empty columns, so that both cases are cycles.
    pub fn keep_usable(&mut self, matching: &Matching) {
        let empty = self.rows.len();
        let displaced = |square: &Square| matching.row_of[square.column as usize].min(empty as u32);
        let mut graph = Lists::new();
        for row in &self.rows {
            graph.push(row.iter().map(displaced));
        }
        graph.push(0..empty as u32);
        let cycles = strong_components(&graph);
        for (row, squares) in
            self.rows.iter_mut().enumerate().filter(|&(row, _)| !matching.can_spare(row))
        {
            squares.retain(|square| cycles[row] == cycles[displaced(square) as usize]);
        }
    }
}

/// A label for each vertex, equal for those that reach each other: Kosaraju's two passes.
fn strong_components(graph: &Lists) -> Vec<u32> {
    let mut finished = Vec::with_capacity(graph.len());
    let mut is_seen = vec![false; graph.len()];
    let mut path = Vec::new();
    for start in 0..graph.len() {
        if !std::mem::replace(&mut is_seen[start], true) {
            path.push((start, graph[start].iter()));
        }
        while let Some((vertex, successors)) = path.last_mut() {
            match successors.map(|&next| next as usize).find(|&next| !is_seen[next]) {
                Some(next) => {
                    is_seen[next] = true;
                    path.push((next, graph[next].iter()));
                }
                None => {
                    finished.push(*vertex as u32);
                    path.pop();
                }
            }
        }
    }
    let reversed = graph.transposed(graph.len());
    let mut labels = vec![NONE; graph.len()];
    let mut stack = Vec::new();
    for &start in finished.iter().rev() {
        stack.push(start as usize);
        while let Some(vertex) = stack.pop() {
            if labels[vertex] == NONE {
                labels[vertex] = start;
                stack.extend(
                    reversed[vertex]
                        .iter()
                        .map(|&next| next as usize)
                        .filter(|&next| labels[next] == NONE),
                );
            }
        }
    }
    labels
}
