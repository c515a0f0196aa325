//! Colouring arguments: paint some cells dark, and see whether the pieces can cover that many.

use std::collections::BTreeSet;

use dlx_grid::transform::{Point, point};

use super::span::Span;
use crate::need::Need;
use crate::puzzle::Puzzle;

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
    for point in
        puzzle.board.free_cells().filter(|&cell| puzzle.need(cell) != Need::Empty).map(point)
    {
        for (stripes, (direction, _)) in board.iter_mut().zip(DIRECTIONS) {
            stripes[stripe(point, direction, COMMON_PERIOD)] += 1;
        }
    }
    (2..=longest.min(LONGEST_PERIOD)).find_map(|period| {
        board.iter().zip(DIRECTIONS).find_map(|(fine, direction)| {
            let sum = |first| fine.iter().skip(first).step_by(period as usize).sum::<u32>().into();
            by_stripes(puzzle, direction, (0..period as usize).map(sum).collect())
        })
    })
}

/// Colours every `period`th stripe across a direction dark, starting from each stripe in turn.
/// `stripes` has the number of the board's open cells that are dark in each of those colourings.
fn by_stripes(
    puzzle: &Puzzle,
    (direction, name): (Point, &str),
    stripes: Vec<i128>,
) -> Option<String> {
    let period = stripes.len() as i32;
    // Every solution covers `base` and an element of `reachable`, as (cells, dark cells).
    let (mut base, mut reachable) = ((0, 0), Span::default());
    // The dark cells that the fewest pieces cover at most, and the densest piece that may be added.
    let (mut most_dark, mut darkest) = (0, (1, 0));
    for stock in puzzle.stocks.iter().filter(|stock| stock.count.1 > 0) {
        let mut darks = BTreeSet::new();
        for shape in stock.orientations.iter() {
            let mut tally = vec![0; stripes.len()];
            shape.points().iter().for_each(|&point| tally[stripe(point, direction, period)] += 1);
            darks.extend(tally);
        }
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
    let pattern = match (period, direction) {
        (2, [1, 1, 1]) => "the board like a chessboard".into(),
        _ => format!("one {name} in {period} dark"),
    };
    stripes.into_iter().find_map(|dark| {
        let covered = match is_exact {
            _ if dark < base.1 => format!("cover at least {}", base.1),
            true if dark > most_dark => format!("cover at most {most_dark}"),
            true if !reachable.has(open - base.0, dark - base.1) => {
                "cannot cover exactly that many".into()
            }
            _ => return None,
        };
        Some(format!(
            "colour {pattern}: {dark} of the {open} cells are dark, but the pieces {covered}"
        ))
    })
}
