//! The choice of a counter for one connected board, by estimated cost in about nanoseconds.

use dlx::{Limits, StopReason};

use super::grid::Grid;
use super::{complement, cover, ferrers, patterns, ryser, sieve, subsets};
use crate::count::window::Window;

/// The holes of a board's holes are followed this deep, as each level costs a pass over the board.
const DEEPEST_COMPLEMENT: usize = 8;

/// A count that costs less than this is done before the holes of its board are examined.
const NEGLIGIBLE: f64 = 2e4;

pub(super) enum Method {
    Ferrers,
    /// The grids are the connected parts of the holes.
    Complement(Vec<Grid>),
    Subsets,
    Sieve,
    Ryser,
    Patterns,
    Cover,
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ferrers => "ferrers",
            Self::Complement(_) => "complement",
            Self::Subsets => "subsets",
            Self::Sieve => "sieve",
            Self::Ryser => "ryser",
            Self::Patterns => "patterns",
            Self::Cover => "exact-cover",
        }
    }
}

/// The methods worth trying, cheapest first. `depth` counts the complements that led to this board.
pub(super) fn candidates(
    grid: &Grid,
    window: Window,
    depth: usize,
    limits: &Limits,
) -> Result<Vec<(f64, Method)>, StopReason> {
    limits.check()?;
    if ferrers::applies(grid) {
        return Ok(vec![(0.0, Method::Ferrers)]);
    }
    let direct = [
        (subsets::cost(grid, window, limits), Method::Subsets),
        (sieve::cost(grid, window), Method::Sieve),
        (ryser::cost(grid, window), Method::Ryser),
        (patterns::cost(grid, window, limits), Method::Patterns),
    ];
    let mut methods: Vec<_> =
        direct.into_iter().filter_map(|(cost, method)| Some((cost?, method))).collect();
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
