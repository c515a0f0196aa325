//! Short proofs that a puzzle has no solution.

use dlx_grid::Cell;

use super::colouring::{self, Combinations};
use super::{Need, Puzzle};

impl Puzzle {
    /// Why there is no solution, where areas or a colouring of the board show it without search.
    pub fn obstacle(&self) -> Option<String> {
        self.plain_obstacle().or_else(|| colouring::obstacle(self))
    }

    /// The proofs that take no pass over the board.
    pub(super) fn plain_obstacle(&self) -> Option<String> {
        let blocked =
            || Some(format!("cell {} must be covered, but is blocked", self.blocked_need()?));
        blocked().or_else(|| self.misfit()).or_else(|| self.wrong_area())
    }

    fn misfit(&self) -> Option<String> {
        let (wraps, room) = (self.board.wraps(), self.board.sides());
        let fits = |sides: [i32; 3]| (0..3).all(|of| wraps[of] || sides[of] as usize <= room[of]);
        let misfit = self.stocks.iter().find(|stock| {
            stock.count.0 > 0 && !stock.orientations.iter().any(|shape| fits(shape.sides()))
        })?;
        Some(format!("piece {} does not fit on the board", misfit.name))
    }

    /// The least and the most that the pieces cover, if all of them have the same sizes to go by.
    fn sized_area(&self) -> Option<(u64, u64)> {
        let sizes = self.stocks.first()?.rules.sizes.as_ref()?;
        let sum = |skips: &dyn Fn(&Cell) -> bool| {
            sizes.iter().filter(|(cell, _)| !skips(cell)).map(|(_, &size)| u64::from(size)).sum()
        };
        (self.stocks.iter().all(|stock| stock.rules.sizes.as_ref() == Some(sizes)))
            .then(|| (sum(&|cell| self.unclaimed.contains(cell)), sum(&|_| false)))
    }

    fn wrong_area(&self) -> Option<String> {
        let (open, needed) = (self.open_count(), self.count_cells(Need::is_cover));
        let areas = self.stocks.iter().map(|of| of.largest_area as u64 * u64::from(of.count.1));
        let (least, most) = (self.least_area(), areas.sum::<u64>());
        let (least, most) =
            self.sized_area().map_or((least, most), |of| (least.max(of.0), most.min(of.1)));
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
        self.stocks.iter().all(|stock| stock.rules.sizes.is_none()).then_some(())?;
        let mut areas = Combinations::default();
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
