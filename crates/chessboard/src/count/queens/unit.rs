//! The question that the counter answers, and the units that it is divided into.

use dlx_grid::transform::Transform;

use super::cells::{Cells, SIDE};
use crate::Placement;
use crate::count::parallel::choices;
use crate::count::window::Window;
use crate::model::residual::Residual;

/// A half with fewer placements than this is listed within milliseconds.
const FEW_PLACEMENTS: f64 = 1e5;

/// The whole board's estimated placements for each of a half's, below which search is faster.
const LEAST_YIELD: f64 = 0.6;

/// A count of the ways to add queens to those that the placement requires.
pub(in crate::count) struct Queens {
    pub(super) open: Cells,
    pub(super) window: Window,
    pub(super) sides: [usize; 3],
    /// The board's symmetries, but for the identity.
    pub(super) symmetries: Vec<Transform>,
}

/// A share of a count: the placements that use every required cell and no forbidden one.
///
/// The units' counts, each times its weight, add up to the total for every number of queens.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::count) struct Unit {
    pub required: Cells,
    pub forbidden: Cells,
    pub weight: u32,
}

impl Unit {
    /// The cells and the weight as words, for the fingerprint of a split.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let rows = self.required.0.iter().zip(&self.forbidden.0);
        let rows =
            rows.map(|(&required, &forbidden)| u64::from(required) << 32 | u64::from(forbidden));
        rows.chain([self.weight.into()])
    }
}

impl Queens {
    /// The count for pieces that must not attack each other and need not dominate. It is `None` for
    /// another piece than the queen, and for a board that is not flat, has walls or is too large.
    pub fn new(residual: &Residual<'_>, window: Window) -> Option<Self> {
        let (attacks, placement) = (residual.attacks, residual.attacks.placement);
        let (board, sides) = (&placement.board, placement.board.sides());
        let is_queen = attacks.leaps.is_empty()
            && attacks.directions.len() == 4
            && attacks.directions.iter().all(|lines| lines.step.iter().all(|step| step.abs() <= 1));
        let has_walls = placement.walls && board.free_count() < board.cell_count();
        let is_plain = board.is_plain() && !has_walls;
        (is_queen && is_plain && sides[0].max(sides[1]) <= SIDE && sides[2] == 1).then(|| Self {
            open: residual.open.iter().map(|&site| attacks.cell(site)).collect(),
            window: Window { low: window.low, high: window.high.min(SIDE) },
            sides,
            symmetries: transforms(placement),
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

    /// A number that is roughly in proportion to the time of a unit, among the units of one split.
    pub(super) fn size(&self, unit: &Unit) -> f64 {
        let Some(window) = self.window.after(unit.required.len()) else { return 0.0 };
        let open = self.open_in(unit);
        if self.open.is_filled_by(self.window.low) {
            let (contested, wanted_above) = open.contest(open.middle());
            choices(contested, wanted_above)
        } else {
            open.estimate(window)
        }
    }

    /// The cells that a unit leaves for further queens.
    pub(super) fn open_in(&self, unit: &Unit) -> Cells {
        unit.required.iter().fold(self.open.without(&unit.forbidden), Cells::safe_from)
    }
}

/// The motions of the whole rectangle that keep the blocked cells and the required ones, but for the
/// identity.
fn transforms(placement: &Placement) -> Vec<Transform> {
    let (board, sides) = (&placement.board, placement.board.sides());
    let is_kept = |transform: &Transform| {
        transform.fits(sides)
            && board.blocked_cells().all(|cell| !board.is_free(transform.moves(cell, sides)))
            && placement
                .required
                .iter()
                .all(|&at| placement.is_required(transform.moves(at, sides)))
    };
    Transform::all().skip(1).filter(is_kept).collect()
}
