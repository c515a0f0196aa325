//! What must be connected: the cells that count for a rule, and the fragments of each large piece.

use std::collections::BTreeMap;
use std::sync::Arc;

use dlx_grid::Cell;

use super::Encoding;
use crate::constraint::Selection;

impl Encoding<'_> {
    pub(super) fn connect(&mut self, cells: &[Cell], of: &Arc<Selection>) {
        let vertex = |&cell: &Cell| Some((cell, self.indicator(cell, of, true)?));
        let vertices = cells.iter().filter_map(vertex).collect();
        self.add_graph(&vertices);
    }

    /// Adds the graph of these options, with an edge wherever their cells are neighbours.
    fn add_graph(&mut self, vertices: &BTreeMap<Cell, u32>) {
        let edges = vertices.iter().flat_map(|(&cell, &from)| {
            let around = self.puzzle.board.neighbours(cell).filter_map(|next| vertices.get(&next));
            around.map(move |&to| (from, to))
        });
        self.graphs.push((vertices.values().copied().collect(), edges.collect()));
    }

    /// Has each large piece take as many connected fragments as its number says.
    pub(super) fn join_fragments(&mut self) {
        let (puzzle, mut pieces) = (self.puzzle, BTreeMap::<_, BTreeMap<Cell, u32>>::new());
        for (option, &piece) in (0..).zip(self.places) {
            if let Some(owner) = puzzle.owner(piece) {
                let cells = puzzle.cells(piece).map(|cell| (cell, option));
                pieces.entry((piece.kind(), owner)).or_default().extend(cells);
            }
        }
        for ((kind, (number, size)), fragments) in pieces {
            let name = format!("{}@cells({number})", puzzle.stocks[kind].name);
            let count = self.item(name.clone(), Some((size - 1, size - 1)));
            let others = fragments.iter().filter(|&(&cell, _)| cell != number);
            self.entries.extend(others.map(|(_, &option)| (option, (count, None))));
            // Where the number may go to another kind or to none, fillers make up the count, unless
            // the fragment on the number is taken.
            let claimants = puzzle.stocks.iter().filter_map(|stock| stock.size_on(number));
            if puzzle.relaxation.unclaimed.contains(&number) || claimants.count() > 1 {
                for filler in 1..size {
                    let tie = (self.item(format!("{name}{filler}"), Some((1, 1))), None);
                    self.entries.extend(fragments.get(&number).map(|&option| (option, tie)));
                    self.option([tie, (count, None)]);
                }
            }
            self.add_graph(&fragments);
        }
    }
}
