//! Short proofs that a puzzle has no solution.

use super::colouring::{self, Lattice};
use super::{Need, Puzzle};
use crate::Obstacle;

impl Puzzle {
    /// Why there is no solution, where areas or a colouring of the board show it without search.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.plain_obstacle().or_else(|| colouring::obstacle(self)).map(Obstacle)
    }

    /// The proofs that take no pass over the board.
    pub(super) fn plain_obstacle(&self) -> Option<String> {
        let blocked =
            || Some(format!("cell {} must be covered, but is blocked", self.blocked_need()?));
        blocked().or_else(|| self.misfit()).or_else(|| self.wrong_area())
    }

    fn misfit(&self) -> Option<String> {
        let fits = |sides: [i32; 3]| (0..3).all(|axis| sides[axis] as usize <= self.sides()[axis]);
        let misfit = self.stocks.iter().find(|stock| {
            stock.count.0 > 0 && !stock.orientations.iter().any(|shape| fits(shape.sides()))
        })?;
        Some(format!("piece {} does not fit on the board", misfit.name))
    }

    fn wrong_area(&self) -> Option<String> {
        let (open, needed) = (self.open_count(), self.count_cells(Need::is_cover));
        let least = self.least_area();
        let most: u64 =
            self.stocks.iter().map(|stock| stock.area as u64 * u64::from(stock.count.1)).sum();
        let [at_least, at_most] = if least == most { ["", ""] } else { ["at least ", "at most "] };
        if least > open {
            return Some(format!(
                "the pieces' area is {at_least}{least}, but the board's is only {open}"
            ));
        }
        if needed > most {
            return Some(format!(
                "the pieces' area is {at_most}{most}, but {needed} cells must be covered"
            ));
        }
        let mut areas = Lattice::default();
        for stock in self.stocks.iter().filter(|stock| stock.count.0 < stock.count.1) {
            areas.add(stock.area as i128, 0);
        }
        let step = areas.area_step() as u64;
        let nearest = least + needed.saturating_sub(least).next_multiple_of(step.max(1));
        (nearest > open).then(|| {
            let offset = match least % step {
                0 => String::new(),
                rest => format!("{rest} more than "),
            };
            format!("the pieces' area is {offset}a multiple of {step}, but {needed} cells must be covered")
        })
    }
}
