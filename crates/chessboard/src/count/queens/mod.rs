//! Queens on a flat board of up to 32 × 32, counted without visiting the placements.
//!
//! The board is cut between two rows. Each half's placements are listed on vector lanes, as the
//! columns and diagonals that they occupy at the cut ([`halves`]), and the pairs that share none
//! are counted hundreds at a time ([`join`]). [`split`] divides the count into [`Unit`]s, one for
//! each orbit of the board's symmetries, and a [`Counter`] counts any one of them.

mod cells;
mod counter;
mod halves;
mod join;
mod kernels;
mod split;
mod states;
mod table;
#[cfg(test)]
mod tests;
mod unit;

use std::sync::{Mutex, PoisonError};

use dlx::{Limits, SearchError};
use num_bigint::BigUint;

use super::parallel::{self, Progress};
pub(super) use counter::{Counter, Tally};
pub(super) use unit::{Queens, Unit};

/// Fewer queens than this stand all in one half too often, and such placements are listed singly.
pub(super) const FEWEST_TO_JOIN: usize = 6;

/// The counts for the wanted numbers of queens. A stop's lower bound is on their sum.
pub(super) fn coefficients(queens: &Queens, limits: &Limits) -> Result<Vec<BigUint>, SearchError> {
    let limits = &parallel::limits_for(queens.open.estimate(queens.window), limits);
    let tally = count_units(queens, &queens.units(1), limits, || Counter::new(limits))?;
    let sizes = tally.iter().rposition(|&ways| ways > 0).map_or(0, |most| most + 1);
    Ok(queens.window.cut(tally[..sizes].iter().map(|&ways| ways.into())))
}

/// The weighted sum of the units' counts, with a counter on each thread.
fn count_units<'l>(
    queens: &Queens,
    units: &[Unit],
    limits: &Limits,
    counter: impl Fn() -> Counter<'l> + Sync,
) -> Result<Tally, SearchError> {
    let total = Mutex::new([0; _]);
    let total = || total.lock().unwrap_or_else(PoisonError::into_inner);
    let sizes: Vec<f64> = units.iter().map(|unit| queens.size(unit)).collect();
    let progress = Progress::new(limits, sizes.iter().sum());
    let outcome =
        parallel::run(units.iter().zip(sizes), limits, counter, |counter, (unit, size)| {
            let mut tally: Tally = [0; _];
            let outcome =
                counter.count(queens, unit, &mut tally, &|share| progress.add(share * size));
            total()
                .iter_mut()
                .zip(tally)
                .for_each(|(sum, ways)| *sum += ways * u128::from(unit.weight));
            outcome
        });
    let total: Tally = *total();
    outcome
        .map(|_| total)
        .map_err(|reason| SearchError::stopped(reason, total.iter().sum::<u128>()))
}
