//! Touching sides of tiles agree through the colour of an item between their cells.

use dlx::Colour;
use dlx_grid::transform::{minus, plus, point};
use foldhash::HashMap;

use super::Encoding;

impl Encoding<'_> {
    pub(super) fn match_sides(&mut self) {
        let (puzzle, mut items, mut colours) =
            (self.puzzle, HashMap::default(), HashMap::default());
        for (option, &piece) in (0..).zip(self.places) {
            for (step, label) in puzzle.stocks[piece.kind()].sides(piece.orientation) {
                let own = puzzle.cells(piece).next().expect("a tile has a cell");
                let next = puzzle.board.at(plus(point(own), step));
                let Some(next) = next.filter(|&next| next != own && puzzle.board.is_free(next))
                else {
                    continue;
                };
                // The colour is the label that the earlier of the two cells shows.
                let (side, label) = match own < next {
                    true => ((own, step), label),
                    false => ((next, minus([0; 3], step)), puzzle.mate(label)),
                };
                let name = format!("@side{}({}-{})", items.len(), own.min(next), own.max(next));
                let item = *items.entry(side).or_insert_with(|| self.item(name, None));
                let unused = Colour(colours.len() as u32);
                self.entries.push((option, (item, Some(*colours.entry(label).or_insert(unused)))));
            }
        }
    }
}
