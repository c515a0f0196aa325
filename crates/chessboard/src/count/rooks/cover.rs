//! A rook board by the core, on a model of that board alone. The core's sweep is the fastest method
//! for sparse and narrow boards, and its searches are the last resort for all others.

use std::collections::BTreeSet;

use dlx::{Count, ItemId, Limits, Problem, Stats, StopReason, Term};
use num_bigint::BigUint;

use super::grid::Grid;
use crate::count::window::Window;
use crate::{Error, Item};

/// Building a model and planning its sweep take about this many nanoseconds on the smallest boards.
pub(super) const SET_UP_COST: f64 = 1e6;

/// A table has an entry for each set of the lines in its frontier, so no wider one fits the memory.
const WIDEST_FRONTIER: usize = 26;

/// The cost of a sweep, unless the board is too wide for one. Its frontiers are guessed by
/// eliminating the rows and columns in order of fewest neighbours.
pub(super) fn cost(
    grid: &Grid,
    window: Window,
    limits: &Limits,
) -> Result<Option<f64>, StopReason> {
    let line_count = grid.columns + grid.rows.len();
    if grid.square_count() > WIDEST_FRONTIER * line_count {
        return Ok(None);
    }
    let mut neighbours = vec![BTreeSet::new(); line_count];
    for (row, square) in grid.squares() {
        neighbours[grid.columns + row].insert(square.column as usize);
        neighbours[square.column as usize].insert(grid.columns + row);
    }
    let mut queue: BTreeSet<_> = neighbours.iter().map(BTreeSet::len).zip(0..).collect();
    let terms = (window.high + 1).min(line_count / 2 + 1 - window.low) as f64;
    let mut cost = SET_UP_COST;
    while let Some((width, line)) = queue.pop_first() {
        limits.check()?;
        if width > WIDEST_FRONTIER {
            return Ok(None);
        }
        cost += (width as f64).exp2() * (width + 1) as f64 * (25.0 + 5.0 * terms);
        let around = std::mem::take(&mut neighbours[line]);
        for &other in &around {
            let theirs = &mut neighbours[other];
            queue.remove(&(theirs.len(), other));
            theirs.remove(&line);
            theirs.extend(around.iter().filter(|&&third| third != other));
            queue.insert((theirs.len(), other));
        }
    }
    Ok(Some(cost))
}

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<Vec<BigUint>, Error> {
    let mut evaluate = |rooks: Option<usize>, limits: &Limits| -> Result<_, Error> {
        let problem = model(grid, rooks, limits)?;
        let mut search = problem.search().limits(limits.clone());
        let degree = u32::from(rooks.is_none());
        let polynomial =
            search.weighted_polynomial(|option| Term { weight: *problem.payload(option), degree });
        stats.absorb(search.stats());
        let polynomial = polynomial.map_err(|error| Error::from(error).without_lower_bound())?;
        Ok(Vec::from_iter(polynomial.iter().map(Count::as_biguint).cloned()))
    };
    // A sweep for one number of rooks keeps far shorter values than one for the whole polynomial.
    if (window.high - window.low + 1).pow(2) > grid.columns {
        return evaluate(None, limits).map(|polynomial| window.cut(polynomial));
    }
    let with_rooks = |rooks| {
        Ok(evaluate(Some(rooks), &limits.start_part(1, window.high - rooks))?.into_iter().sum())
    };
    window.sizes().map(with_rooks).collect()
}

/// The model of a given number of rooks, or of any number. An option's payload is its square's weight.
fn model(grid: &Grid, rooks: Option<usize>, limits: &Limits) -> Result<Problem<Item, u64>, Error> {
    let mut builder = Problem::builder();
    let mut lines = |count: usize, key: fn(usize) -> Item| -> Result<Vec<ItemId>, _> {
        let is_full = rooks == Some(count);
        let mut add = |key| if is_full { builder.primary(key) } else { builder.secondary(key) };
        (0..count).map(|line| add(key(line))).collect()
    };
    let (rows, columns) = (lines(grid.rows.len(), Item::Row)?, lines(grid.columns, Item::Column)?);
    // Columns that must all be used already fix the number of rooks.
    let pieces = match rooks {
        Some(rooks) if rooks == grid.columns => None,
        Some(rooks) => Some(builder.primary_between(Item::Pieces, rooks as u32..=rooks as u32)?),
        None => Some(builder.primary_between(Item::Pieces, 0..=grid.square_count() as u32)?),
    };
    for (step, (row, square)) in grid.squares().enumerate() {
        limits.poll(step)?;
        let items = [rows[row], columns[square.column as usize]].into_iter().chain(pieces);
        builder.option_by_ids(u64::from(square.weight), items.map(|item| (item, None)))?;
    }
    Ok(builder.build())
}
