//! Colouring arguments: paint some cells dark, and see whether the pieces can cover that many.

use std::collections::BTreeSet;

use dlx_grid::transform::{Point, point};

use super::{Puzzle, Stock};

/// Stripes have at most this period. A longer one only refutes tilings by longer bars, which have
/// so few places that a search refutes them quickly.
const LONGEST_PERIOD: i32 = 8;

/// Every period divides this one, so one pass over the board serves them all.
const COMMON_PERIOD: i32 = 840;

const DIRECTIONS: [(Point, &str); 5] = [
    ([1, 1, 1], "rising diagonal"),
    ([1, -1, 1], "falling diagonal"),
    ([1, 0, 0], "row"),
    ([0, 1, 0], "column"),
    ([0, 0, 1], "layer"),
];

fn stripe(point: Point, direction: Point, period: i32) -> usize {
    (0..3).map(|axis| point[axis] * direction[axis]).sum::<i32>().rem_euclid(period) as usize
}

pub(super) fn obstacle(puzzle: &Puzzle) -> Option<String> {
    // The argument takes each kind to have one area, and the stripes to end at the edges.
    let has_fixed_areas = puzzle.stocks.iter().all(|stock| stock.places.is_none());
    (has_fixed_areas && puzzle.board.is_plain()).then_some(())?;
    let shapes = puzzle.stocks.iter().flat_map(|stock| stock.orientations.iter());
    let longest = shapes.flat_map(|shape| shape.sides()).max().filter(|&longest| longest > 1)?;
    let mut board = [[0u32; COMMON_PERIOD as usize]; DIRECTIONS.len()];
    for point in puzzle.open_cells().map(point) {
        for (stripes, (direction, _)) in board.iter_mut().zip(DIRECTIONS) {
            stripes[stripe(point, direction, COMMON_PERIOD)] += 1;
        }
    }
    (2..=longest.min(LONGEST_PERIOD)).find_map(|period| {
        board.iter().zip(DIRECTIONS).find_map(|(fine, (direction, name))| {
            let sum = |first| fine.iter().skip(first).step_by(period as usize).sum::<u32>().into();
            Colouring { direction, name, period }
                .obstacle(puzzle, (0..period as usize).map(sum).collect())
        })
    })
}

/// Stripes across `direction`, of which every `period`th is dark.
struct Colouring {
    direction: Point,
    name: &'static str,
    period: i32,
}

impl Colouring {
    /// How many of the points lie on each stripe of one period.
    fn tally(&self, points: impl Iterator<Item = Point>) -> Vec<i128> {
        let mut stripes = vec![0; self.period as usize];
        points.for_each(|point| stripes[stripe(point, self.direction, self.period)] += 1);
        stripes
    }

    /// Tries each stripe of the period as the dark one. `stripes` has the board's open cells on each.
    fn obstacle(&self, puzzle: &Puzzle, stripes: Vec<i128>) -> Option<String> {
        let darks_of = |stock: &Stock| -> BTreeSet<i128> {
            let shapes = stock.orientations.iter();
            shapes.flat_map(|shape| self.tally(shape.points().iter().copied())).collect()
        };
        // Every solution covers `base` and a point of `reachable`, as (cells, dark cells).
        let (mut base, mut reachable) = ((0, 0), Combinations::default());
        let (mut most_dark, mut darkest) = (0, (1, 0));
        for stock in puzzle.stocks.iter().filter(|stock| stock.count.1 > 0) {
            let darks = darks_of(stock);
            let (Some(&fewest), Some(&most)) = (darks.first(), darks.last()) else { continue };
            let (area, least) = (stock.area as i128, i128::from(stock.count.0));
            base = (base.0 + least * area, base.1 + least * fewest);
            most_dark += least * most;
            darks.iter().for_each(|dark| reachable.add(0, dark - fewest));
            if stock.count.0 < stock.count.1 {
                reachable.add(area, fewest);
                if most * darkest.0 > darkest.1 * area {
                    darkest = (area, most);
                }
            }
        }
        let (open, is_exact) = (stripes.iter().sum::<i128>(), puzzle.is_exact());
        most_dark += (open - base.0) * darkest.1 / darkest.0;
        let is_out_of_reach =
            |dark: i128| dark > most_dark || !reachable.has(open - base.0, dark - base.1);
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
pub(super) struct Combinations {
    area: i128,
    dark: i128,
    dark_step: i128,
}

impl Combinations {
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
