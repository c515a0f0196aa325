//! Queens on a flat board of up to 32 × 32, counted without visiting the placements.
//!
//! The board is cut between two rows. Each half's placements are listed on vector lanes, as the
//! columns and diagonals that they occupy at the cut ([`halves`]), and the pairs that share none
//! are counted hundreds at a time ([`join`]). [`split`] divides the count into [`Unit`]s, one for
//! each orbit of the board's symmetries, and a [`Counter`] counts any one of them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cells;
mod counter;
mod halves;
mod join;
mod kernels;
mod lanes;
mod quarters;
mod split;
mod states;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use dlx::{Count, Limits, SearchError, StopReason};

use self::cells::{Cells, SIDE};
use self::counter::Counter;
use self::kernels::Kernels;
use crate::count::parallel;
use crate::count::progress::{ProgressTracker, choices};
use crate::count::rooks::{Band, Window};
use crate::model::residual::ResidualBoard;
use crate::{Cell, Error};
use dlx_grid::transform::Transform;

/// About how many of the estimated placements are counted in one of [`parallel`]'s steps.
const PLACEMENTS_PER_STEP: f64 = 1.0;

/// Fewer queens than this stand all in one half too often, and such placements are listed singly.
pub(crate) const FEWEST_TO_JOIN: usize = 6;

/// A half with fewer placements than this is listed within milliseconds.
const FEW_PLACEMENTS: f64 = 1e5;

/// The whole board's estimated placements for each of a half's, below which search is faster.
const LEAST_YIELD: f64 = 0.6;

/// The numbers of placements with 0, 1, 2, … queens. No run lives to overflow them.
type Tally = [u128; SIDE + 1];

/// A count of the ways to add queens to those that the placement requires.
pub(crate) struct Queens {
    open: Cells,
    window: Window,
    sides: [usize; 3],
    /// The board's symmetries, but for the identity.
    symmetries: Vec<Transform>,
}

/// A share of a count: the placements that use every required cell and no forbidden one.
///
/// The units' counts, each times its weight, add up to the total for every number of queens.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Unit {
    pub required: Cells,
    pub forbidden: Cells,
    pub weight: u32,
}

impl Unit {
    /// All that it holds, for a fingerprint.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let rows = self.required.0.iter().zip(&self.forbidden.0);
        let rows =
            rows.map(|(&required, &forbidden)| u64::from(required) << 32 | u64::from(forbidden));
        rows.chain([self.weight.into()])
    }
}

impl Queens {
    /// `None` for another piece, other rules, or too large a board.
    pub fn new(residual: &ResidualBoard<'_>, window: Window) -> Option<Self> {
        let (attacks, placement) = (residual.attacks, residual.attacks.placement);
        let (board, sides) = (&placement.board, placement.board.sides());
        let is_queen = attacks.leaps.is_empty()
            && attacks.directions.len() == 4
            && attacks.directions.iter().all(|lines| lines.step.iter().all(|step| step.abs() <= 1));
        let has_walls = placement.walls && board.free_count() < board.cell_count();
        let is_plain =
            board.is_plain() && !(has_walls || placement.dominate || placement.allow_attacks);
        (is_queen && is_plain && sides[0].max(sides[1]) <= SIDE && sides[2] == 1).then(|| Self {
            open: residual.open.iter().map(|&site| attacks.cell(site)).collect(),
            window: Window { low: window.low, high: window.high.min(SIDE) },
            sides,
            symmetries: placement.transforms(),
        })
    }

    /// Whether the count is expected to beat search. On a sparse board the halves have far more
    /// placements than the whole, which search sees early by choosing its lines well.
    pub fn beats_search(&self) -> bool {
        let half = self.window.low / 2;
        let upper = self.open.within(0..self.open.middle(), u32::MAX);
        let listed = upper.estimate(Window { low: half, high: half });
        listed < FEW_PLACEMENTS || self.open.estimate(self.window) > listed * LEAST_YIELD
    }

    /// The counts for the window's numbers of queens. A stop's lower bound is on their sum.
    pub fn coefficients(&self, limits: &Limits) -> Result<Band, Error> {
        let steps = self.open.estimate(self.window) / PLACEMENTS_PER_STEP;
        let limits = &parallel::limits_for(steps, limits);
        let counter = || Counter::new(Kernels::fastest(), counter::room(limits), limits);
        let tally = self.count_units(&self.units(), limits, counter)?;
        let sizes = tally.iter().rposition(|&ways| ways > 0).map_or(0, |most| most + 1);
        Ok(Band::cut(tally[..sizes].iter().map(|&ways| ways.into()), self.window))
    }

    /// The weighted sum of the units' counts, with a counter on each thread.
    fn count_units<'l>(
        &self,
        units: &[Unit],
        limits: &Limits,
        counter: impl Fn() -> Counter<'l> + Sync,
    ) -> Result<Tally, SearchError> {
        let total = Mutex::new([0; SIDE + 1]);
        let sizes: Vec<f64> = units.iter().map(|unit| self.size(unit)).collect();
        let progress = ProgressTracker::new(limits, sizes.iter().sum());
        let jobs = units.iter().zip(sizes);
        let outcome = parallel::run(jobs, limits, counter, |counter, (unit, size)| {
            let mut tally = [0; SIDE + 1];
            let outcome =
                counter.count(self, unit, &mut tally, &|share| progress.add(share * size));
            let mut total = total.lock().expect("no thread panics while it adds");
            for (total, ways) in total.iter_mut().zip(tally) {
                *total += ways * u128::from(unit.weight);
            }
            outcome
        });
        let total: Tally = total.into_inner().expect("no thread panics while it adds");
        outcome
            .map(|_| total)
            .map_err(|reason| SearchError::stopped(reason, total.iter().sum::<u128>()))
    }

    /// The placements with the `required` cells and without the `forbidden` ones, by their number
    /// of queens. `idle` keeps counters, with their buffers, from call to call.
    pub fn count_unit<'l>(
        &self,
        required: impl Iterator<Item = Cell>,
        forbidden: impl Iterator<Item = Cell>,
        idle: &Mutex<Vec<Counter<'l>>>,
        limits: &'l Limits,
    ) -> Result<Vec<Count>, StopReason> {
        let idle = || idle.lock().expect("no thread panics while it holds the list");
        let unit = Unit { required: required.collect(), forbidden: forbidden.collect(), weight: 1 };
        let fresh = || Counter::new(Kernels::fastest(), counter::room(limits), limits);
        let (used, mut tally) = (idle().pop(), [0; SIDE + 1]);
        let mut counter = used.unwrap_or_else(fresh);
        counter.count(self, &unit, &mut tally, &|_| ())?;
        idle().push(counter);
        Ok(tally.map(Count::from).into())
    }

    /// In proportion to the time that a unit takes, roughly, among units of one split.
    fn size(&self, unit: &Unit) -> f64 {
        let Some(window) = remaining(self.window, unit.required.len()) else { return 0.0 };
        let open = self.open_in(unit);
        if self.open.is_filled_by(self.window.low) {
            let (contested, wanted_above) = open.contest(open.middle());
            choices(contested, wanted_above)
        } else {
            open.estimate(window)
        }
    }

    /// The cells that a unit leaves for further queens.
    fn open_in(&self, unit: &Unit) -> Cells {
        unit.required.iter().fold(self.open.without(&unit.forbidden), Cells::safe_from)
    }
}

/// The numbers of queens still wanted once `placed` stand, unless those are too many already.
fn remaining(window: Window, placed: usize) -> Option<Window> {
    Some(Window { low: window.low.saturating_sub(placed), high: window.high.checked_sub(placed)? })
}
