//! The squares that a largest placement can use.

use dlx::plumbing::Lists;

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
        let mut graph = Lists::new();
        for row in &self.rows {
            graph.push(row.iter().map(displaced));
        }
        graph.push(0..empty);

        // By Kosaraju's two passes, vertices get the same root exactly if they reach each other.
        let (finished, _) = depth_first(&graph, 0..=empty);
        let (_, roots) = depth_first(&graph.transposed(graph.len()), finished.into_iter().rev());
        for (row, squares) in self.rows.iter_mut().enumerate() {
            if !matching.can_spare(row) {
                squares.retain(|square| roots[row] == roots[displaced(square) as usize]);
            }
        }
    }
}

/// Searches from each start in turn. It returns the vertices in the order in which they were finished,
/// and for each vertex the start that reached it.
fn depth_first(graph: &Lists, starts: impl Iterator<Item = u32>) -> (Vec<u32>, Vec<Option<u32>>) {
    let (mut finished, mut roots, mut path) = (Vec::new(), vec![None; graph.len()], Vec::new());
    for start in starts {
        let mut next = Some(start).filter(|&start| roots[start as usize].is_none());
        loop {
            if let Some(vertex) = next {
                roots[vertex as usize] = Some(start);
                path.push((vertex, graph.get(vertex).iter().copied()));
            }
            let Some((_, successors)) = path.last_mut() else { break };
            next = successors.find(|&vertex| roots[vertex as usize].is_none());
            finished.extend(path.pop_if(|_| next.is_none()).map(|(vertex, _)| vertex));
        }
    }
    (finished, roots)
}
