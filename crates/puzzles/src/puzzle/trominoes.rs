//! Golomb's tiling of a 2^k × 2^k board with one cell missing by L-trominoes.
//!
//! One tromino at the centre takes a cell from each of the three quarters that miss none, which
//! leaves four boards of the same kind.

use dlx_chessboard::transform::{Point, plus, point};

use super::{Placed, Puzzle, Rules};
use crate::Shape;

const QUARTERS: [Point; 4] = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]];

impl Puzzle {
    /// A solution that needs no search, where one is known: L-trominoes on a square of side 2^k
    /// with one cell blocked. `None` says nothing about the puzzle.
    ///
    /// It serves the project's other packages, and is not part of the supported API.
    #[doc(hidden)]
    pub fn construction(&self) -> Option<Vec<Placed>> {
        let ([stock], [side, columns, 1]) = (&*self.stocks, self.sides()) else { return None };
        let pieces = (side * side / 3) as u32;
        let has_no_rules = stock.rules == Rules::default()
            && (self.needs.is_empty() && self.quotas.is_empty() && !self.dominate);
        let applies = (has_no_rules && side == columns && side.is_power_of_two())
            && self.board.free_count() + 1 == side * side
            && (stock.count.0..=stock.count.1).contains(&pieces);
        let without = |quarter| {
            let shape = Shape::of(QUARTERS.into_iter().filter(|&other| other != quarter).collect());
            stock.orientations.binary_search(&shape).ok().map(|found| found as u8)
        };
        let orientations: Vec<u8> = QUARTERS.into_iter().map(without).collect::<Option<_>>()?;
        let hole = self.all_cells().find(|&cell| applies && !self.board.is_free(cell))?;

        let mut tiling = Vec::with_capacity(pieces as usize);
        let mut boards = vec![([0; 3], side as i32, point(hole))];
        while let Some((corner, side, hole)) = boards.pop() {
            if side == 1 {
                continue;
            }
            let half = side / 2;
            let centre = plus(corner, [half - 1, half - 1, 0]);
            let holed = 2 * usize::from(hole[0] > centre[0]) + usize::from(hole[1] > centre[1]);
            tiling.push(Placed { kind: 0, orientation: orientations[holed], corner: centre });
            for (number, quarter) in QUARTERS.into_iter().enumerate() {
                let missing = if number == holed { hole } else { plus(centre, quarter) };
                boards.push((plus(corner, quarter.map(|axis| axis * half)), half, missing));
            }
        }
        Some(tiling)
    }
}
