//! The lines of a board and their segments, on any lattice and across the edges that wrap.

use dlx_chessboard::Cell;
use dlx_chessboard::layout::Direction;
use dlx_chessboard::transform::{cell, point};

use crate::Puzzle;

pub(super) struct Line {
    pub cells: Vec<Cell>,
    /// Whether its last cell adjoins its first.
    pub is_loop: bool,
}

impl Puzzle {
    /// The lines that run one way, in order across the board. With `are_segments`, their stretches
    /// of free cells in the reading order of their first cells.
    pub(super) fn lines(&self, direction: Direction, are_segments: bool) -> Vec<Line> {
        let (board, layout, sides) = (&self.board, self.board.layout(), self.sides());
        // A line goes on across a gap in the board, as a ride does.
        let reached = |next| {
            let next = board.wrapped(next);
            let is_spanned = (0..3).all(|axis| (0..sides[axis] as i32).contains(&next[axis]));
            Some(cell(next)).filter(|&next| is_spanned && (!are_segments || board.is_free(next)))
        };
        let after = |&from: &Cell| reached(layout.after(point(from), direction)?);
        let before = |&from: &Cell| reached(layout.before(point(from), direction)?);
        let (mut lines, mut is_seen) = (Vec::new(), vec![false; sides.iter().product()]);
        for met in board.cells().filter(|&met| !are_segments || board.is_free(met)) {
            if is_seen[self.index(met)] {
                continue;
            }
            let from = |step| std::iter::successors(Some(met), step).enumerate();
            let onward = |&(steps, cell): &(usize, Cell)| steps == 0 || cell != met;
            let walk = |step| Vec::from_iter(from(step).take_while(onward).map(|(_, cell)| cell));
            let mut cells = walk(&after as &dyn Fn(&Cell) -> Option<Cell>);
            let is_loop = cells.last().and_then(after).is_some();
            if !is_loop {
                cells.splice(..1, walk(&before).into_iter().rev());
            }
            cells.retain(|&cell| board.contains(cell));
            cells.iter().for_each(|&cell| is_seen[self.index(cell)] = true);
            lines.push(Line { cells, is_loop });
        }
        lines.sort_by_key(|Line { cells, .. }| {
            let (row, column) = (cells[0].row(), cells[0].column());
            let across = match direction {
                Direction::Column if !are_segments => column,
                Direction::Diagonal if !are_segments => row * layout.kinds() + column,
                _ => 0,
            };
            (cells[0].layer(), across, cells[0])
        });
        lines
    }
}
