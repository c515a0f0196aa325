//! The lines of a board and their segments, on any lattice and across the edges that wrap.

use crate::Cell;
use crate::layout::Direction;
use crate::transform::{cell, point};

use super::Board;

/// A row, a column or another straight line of a board, or a stretch of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// In the order of the line.
    pub cells: Vec<Cell>,
    /// Whether its last cell adjoins its first.
    pub is_loop: bool,
}

impl Board {
    /// The lines that run one way, in order across the board. With `are_segments`, their stretches
    /// of free cells in the reading order of their first cells.
    pub fn lines(&self, direction: Direction, are_segments: bool) -> Vec<Line> {
        let (layout, sides) = (self.layout(), self.sides());
        // A line goes on across a gap in the board, as a ride does.
        let reached = |next| {
            let next = self.wrapped(next);
            let is_spanned = (0..3).all(|axis| (0..sides[axis] as i32).contains(&next[axis]));
            Some(cell(next)).filter(|&next| is_spanned && (!are_segments || self.is_free(next)))
        };
        let after = |&from: &Cell| reached(layout.after(point(from), direction)?);
        let before = |&from: &Cell| reached(layout.before(point(from), direction)?);
        let (mut lines, mut is_seen) = (Vec::new(), vec![false; sides.iter().product()]);
        for met in self.cells().filter(|&met| !are_segments || self.is_free(met)) {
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
            cells.retain(|&cell| self.contains(cell));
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
