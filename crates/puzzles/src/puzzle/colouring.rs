//! Colouring arguments: paint some cells dark, and see whether the pieces can cover that many.

use std::collections::BTreeSet;

use super::{Puzzle, Stock};
use crate::transform::{Point, point};

/// Longer periods only tell on longer bars, which leave a search little choice.
const LONGEST_PERIOD: i32 = 8;

/// Stripes across `direction`, of which every `period`th is dark.
pub(super) struct Colouring {
    direction: Point,
    name: &'static str,
    period: i32,
}

impl Colouring {
    pub fn all(puzzle: &Puzzle) -> impl Iterator<Item = Self> {
        let shapes = puzzle.stocks.iter().flat_map(|stock| &stock.orientations);
        let longest = shapes.flat_map(|shape| shape.sides()).max().unwrap_or(0);
        let directions = [
            ([1, 1, 1], "rising diagonal"),
            ([1, -1, 1], "falling diagonal"),
            ([1, 0, 0], "row"),
            ([0, 1, 0], "column"),
            ([0, 0, 1], "layer"),
        ];
        (2..=longest.min(LONGEST_PERIOD)).flat_map(move |period| {
            directions.map(|(direction, name)| Self { direction, name, period })
        })
    }

    /// How many of the points lie on each stripe of one period.
    fn tally(&self, points: impl Iterator<Item = Point>) -> Vec<i128> {
        let mut stripes = vec![0; self.period as usize];
        for point in points {
            let stripe: i32 = (0..3).map(|axis| point[axis] * self.direction[axis]).sum();
            stripes[stripe.rem_euclid(self.period) as usize] += 1;
        }
        stripes
    }

    pub fn obstacle(&self, puzzle: &Puzzle) -> Option<String> {
        let darks_of = |stock: &Stock| -> BTreeSet<i128> {
            let shapes = stock.orientations.iter();
            shapes.flat_map(|shape| self.tally(shape.points().iter().copied())).collect()
        };
        // Every solution covers `base` and a point of `lattice`, as (cells, dark cells).
        let (mut base, mut lattice) = ((0, 0), Lattice::default());
        let (mut most_dark, mut darkest) = (0, (1, 0));
        for stock in puzzle.stocks.iter().filter(|stock| stock.count.1 > 0) {
            let darks = darks_of(stock);
            let (Some(&fewest), Some(&most)) = (darks.first(), darks.last()) else { continue };
            let (area, least) = (stock.area as i128, i128::from(stock.count.0));
            base = (base.0 + least * area, base.1 + least * fewest);
            most_dark += least * most;
            darks.iter().for_each(|dark| lattice.add(0, dark - fewest));
            if stock.count.0 < stock.count.1 {
                lattice.add(area, fewest);
                if most * darkest.0 > darkest.1 * area {
                    darkest = (area, most);
                }
            }
        }
        let stripes = self.tally(puzzle.open_cells().map(point));
        let (open, is_exact) = (stripes.iter().sum::<i128>(), puzzle.is_exact());
        most_dark += (open - base.0) * darkest.1 / darkest.0;
        let is_out_of_reach =
            |dark: i128| dark > most_dark || !lattice.has(open - base.0, dark - base.1);
        let dark = stripes
            .into_iter()
            .find(|&dark| dark < base.1 || (is_exact && is_out_of_reach(dark)))?;
        let pattern = match (self.period, self.direction) {
            (2, [1, 1, 1]) => "the board like a chessboard".into(),
            (period, _) => format!("one {} in {period} dark", self.name),
        };
        let covered = match dark {
            _ if dark < base.1 => format!("cover at least {}", base.1),
            _ if dark > most_dark => format!("cover at most {most_dark}"),
            _ => "cannot cover exactly that many".into(),
        };
        Some(format!(
            "colour {pattern}: {dark} of the {open} cells are dark, but the pieces {covered}"
        ))
    }
}

/// The whole-number combinations of some pairs, as those of `(area, dark)` and `(0, dark_step)`.
#[derive(Default)]
pub(super) struct Lattice {
    area: i128,
    dark: i128,
    dark_step: i128,
}

impl Lattice {
    /// Euclid's algorithm on the areas, then on the dark cells of what is left.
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

    pub fn area_step(&self) -> i128 {
        self.area
    }

    fn has(&self, area: i128, dark: i128) -> bool {
        let times = area.checked_div(self.area).unwrap_or(0);
        let rest = dark - times * self.dark;
        times * self.area == area && rest.checked_rem(self.dark_step).unwrap_or(rest) == 0
    }
}
