//! Which numbers of cells, and of dark cells among them, any number of pieces can add up to.

use crate::stock::Stock;

/// The whole-number combinations of some pairs of an area and its dark cells. They are kept as the
/// combinations of just `(area, dark)` and `(0, dark_step)`.
#[derive(Default)]
pub(super) struct Span {
    area: i128,
    dark: i128,
    dark_step: i128,
}

impl Span {
    /// Adds a pair, by Euclid's algorithm on the areas and then on the dark cells that are left.
    pub fn add(&mut self, mut area: i128, mut dark: i128) {
        while area != 0 {
            let times = self.area / area;
            (self.area, self.dark, area, dark) =
                (area, dark, self.area - times * area, self.dark - times * dark);
        }
        while dark != 0 {
            (self.dark_step, dark) = (dark, self.dark_step % dark);
        }
        self.dark = self.dark.checked_rem(self.dark_step).unwrap_or(self.dark);
    }

    pub fn has(&self, area: i128, dark: i128) -> bool {
        let times = area.checked_div(self.area).unwrap_or(0);
        let rest = dark - times * self.dark;
        times * self.area == area && rest.checked_rem(self.dark_step).unwrap_or(rest) == 0
    }
}

/// The greatest common divisor of the areas of some kinds, or 0 if there are none.
pub(crate) fn area_step<'s>(stocks: impl Iterator<Item = &'s Stock>) -> u64 {
    let mut span = Span::default();
    stocks.for_each(|stock| span.add(stock.area as i128, 0));
    span.area as u64
}
