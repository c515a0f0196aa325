//! The last resort for a rook board: the core, on a model of that board alone.

use dlx::{ItemId, Limits, Problem, Stats};

use super::{Band, Grid, Window};
use crate::model::attacks::poll;
use crate::{Error, Item};

pub(super) fn count(
    grid: &Grid,
    window: Window,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<Band, Error> {
    let mut builder = Problem::builder();
    let pieces = builder.primary_between(Item::Pieces, window.low as u32..=window.high as u32)?;
    let lines = (0..grid.columns).map(Item::Column).chain((0..grid.rows.len()).map(Item::Row));
    let lines: Vec<ItemId> = lines.map(|line| builder.secondary(line)).collect::<Result<_, _>>()?;
    for (step, (row, square)) in grid.squares().enumerate() {
        poll(step, limits)?;
        let items = [pieces, lines[grid.columns + row], lines[square.column as usize]];
        builder.option_by_ids(u64::from(square.weight), items.map(|item| (item, None)))?;
    }
    let problem = builder.build();
    let polynomial = crate::count::weighted_polynomial(
        &problem,
        |option| *problem.payload(option),
        limits,
        stats,
    )
    .map_err(Error::without_lower_bound)?;
    Ok(Band::cut(polynomial.iter().map(|ways| ways.as_biguint().clone()), window))
}
