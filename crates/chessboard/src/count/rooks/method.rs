//! The choice of a counter for one connected board, by estimated cost in about nanoseconds.

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::grid::Grid;
use super::{complement, cover, ferrers, ryser, sieve, subsets};
use crate::count::window::Window;

/// The holes of a board's holes are followed this deep, as each level costs a pass over the board.
const DEEPEST_COMPLEMENT: usize = 8;

/// A count that costs less than this is done before the holes of its board are examined.
const NEGLIGIBLE: f64 = 2e4;

type Count = fn(&Grid, Window, &Limits) -> Result<Vec<BigUint>, StopReason>;

pub(super) enum Method {
    /// A counter that needs no other, with its name.
    Direct(&'static str, Count),
    /// The grids are the connected parts of the holes.
    Complement(Vec<Grid>),
    Cover,
}

/// The direct counters that take the board, each with its cost.
pub(super) fn direct(grid: &Grid, window: Window, limits: &Limits) -> Vec<(f64, Method)> {
    let methods = [
        (ferrers::applies(grid).then_some(0.0), Method::Direct("ferrers", ferrers::count)),
        (subsets::cost(grid, window, limits), Method::Direct("subsets", subsets::count)),
        (ryser::cost(grid, window), Method::Direct("ryser", ryser::count)),
        (sieve::cost(grid, window, limits), Method::Direct("sieve", sieve::count)),
    ];
    methods.into_iter().filter_map(|(cost, method)| Some((cost?, method))).collect()
}

/// The methods worth trying, cheapest first. `depth` counts the complements that led to this board.
pub(super) fn candidates(
    grid: &Grid,
    window: Window,
    depth: usize,
    limits: &Limits,
) -> Result<Vec<(f64, Method)>, StopReason> {
    limits.check()?;
    let mut methods = direct(grid, window, limits);
    let least = methods.iter().map(|&(cost, _)| cost).fold(f64::INFINITY, f64::min);
    if least > cover::SET_UP_COST {
        methods.extend(cover::cost(grid, window, limits)?.map(|cost| (cost, Method::Cover)));
    }
    if least > NEGLIGIBLE {
        methods.extend(through_holes(grid, window, depth, limits)?);
    }
    methods.sort_by(|(first, _), (second, _)| first.total_cmp(second));
    Ok(methods)
}

fn through_holes(
    grid: &Grid,
    window: Window,
    depth: usize,
    limits: &Limits,
) -> Result<Option<(f64, Method)>, StopReason> {
    let (area, squares) = (grid.rows.len().saturating_mul(grid.columns), grid.square_count());
    if depth == DEEPEST_COMPLEMENT || area / 4 > squares || grid.is_weighted() {
        return Ok(None);
    }
    let parts = complement::holes(grid).components();
    // If the holes are connected and outnumber the squares, their own holes are this board again.
    if matches!(&parts[..], [part] if part.rows.len() * part.columns == area && 2 * squares <= area)
    {
        return Ok(None);
    }
    let mut total = 10.0 * area as f64;
    for part in &parts {
        let window = Window { low: 0, high: window.high.min(part.columns) };
        // Where no method suits the holes, the core still prefers them if they are fewer than the squares.
        let by_core = if 2 * squares > area { f64::MAX / area as f64 } else { f64::INFINITY };
        total +=
            candidates(part, window, depth + 1, limits)?.first().map_or(by_core, |&(cost, _)| cost);
    }
    Ok(total.is_finite().then_some((total, Method::Complement(parts))))
}
