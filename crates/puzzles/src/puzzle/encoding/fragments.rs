//! The size and the connection of each large piece.

use std::collections::BTreeMap;

use dlx_grid::Cell;

use super::Encoding;

impl Encoding<'_> {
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
            // Where the number may go to another kind, fillers make up the count unless it is covered.
            let sizes = puzzle.stocks.iter().flat_map(|stock| &stock.rules.sizes);
            if puzzle.unclaimed.contains(&number)
                || sizes.filter(|of| of.contains_key(&number)).count() > 1
            {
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
