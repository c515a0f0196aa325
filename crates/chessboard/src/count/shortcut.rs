//! The choice of a specialised counter, which needs no exact-cover model.

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::few_pieces;
use super::queens::{self, Queens};
use super::rooks::{self, Grid};
use super::window::Window;
use crate::model::residual::Residual;
use crate::{Error, PlacementRun};

/// A counter of the ways to add pieces to the required ones. One for another piece joins as a case here.
pub(super) enum Shortcut {
    Rooks(Grid),
    Binomials,
    Queens(Box<Queens>),
    FewPieces,
}

impl Shortcut {
    /// The counter for a resolved placement without an obstacle, if one applies.
    pub fn choose(
        residual: &Residual<'_>,
        weights: Option<&[u64]>,
        limits: &Limits,
    ) -> Option<Self> {
        let (placement, window) = (residual.attacks.placement, Window::of(residual));
        if placement.dominate {
            return None;
        }
        if let Some([rows, columns]) = residual.attacks.rook_lines() {
            let weight = |site| weights.map_or(1, |weights| weights[site as usize]);
            let squares = residual.open.iter().map(|&at| (rows.of(at), columns.of(at), weight(at)));
            return Grid::new(rows.count, columns.count, squares).map(Self::Rooks);
        }
        if weights.is_some() {
            return None;
        }
        if placement.allow_attacks {
            return Some(Self::Binomials);
        }
        let are_few =
            window.low == window.high && few_pieces::applies(residual, window.low, limits);
        if !(are_few && window.low < queens::FEWEST_TO_JOIN)
            && let Some(queens) = Queens::new(residual, window).filter(Queens::beats_search)
        {
            return Some(Self::Queens(Box::new(queens)));
        }
        are_few.then_some(Self::FewPieces)
    }

    /// The number of solutions. Over all sizes, two of the counters need no polynomial for it.
    pub fn total(
        self,
        residual: &Residual<'_>,
        run: &mut PlacementRun<'_>,
    ) -> Result<BigUint, Error> {
        let takes_any_size = residual.attacks.placement.piece_count().is_none();
        match self {
            Self::Rooks(grid) if takes_any_size => rooks::total(grid, &run.limits, run.stats),
            Self::Binomials if takes_any_size => {
                run.stats.note("binomial");
                Ok(BigUint::from(1u8) << residual.open.len())
            }
            _ => Ok(self.coefficients(residual, run)?.into_iter().sum()),
        }
    }

    /// The counts for the wanted numbers of added pieces, up to the last that is not zero.
    pub fn coefficients(
        self,
        residual: &Residual<'_>,
        run: &mut PlacementRun<'_>,
    ) -> Result<Vec<BigUint>, Error> {
        let window = Window::of(residual);
        run.limits.check()?;
        match self {
            Self::Rooks(grid) => rooks::coefficients(grid, window, &run.limits, run.stats),
            Self::Binomials => {
                run.stats.note("binomial");
                Ok(binomials(residual.open.len(), window, &run.limits)?)
            }
            Self::Queens(queens) => {
                run.stats.note("halves");
                Ok(queens::coefficients(&queens, &run.limits)?)
            }
            Self::FewPieces => Ok(vec![few_pieces::count(residual, window.low, run)?]),
        }
    }
}

/// The ways to choose each wanted number of the sites.
fn binomials(sites: usize, window: Window, limits: &Limits) -> Result<Vec<BigUint>, StopReason> {
    let step = |ways: &mut BigUint, chosen: usize| {
        *ways *= sites - chosen;
        *ways /= chosen + 1;
        limits.check()
    };
    let (mut ways, mut terms, mut bytes) = (BigUint::from(1u8), Vec::new(), 0);
    (0..window.low.min(sites - window.low)).try_for_each(|chosen| step(&mut ways, chosen))?;
    for chosen in window.sizes() {
        bytes += ways.bits() / 8;
        if bytes > limits.memory_bytes() {
            return Err(StopReason::MemoryLimit);
        }
        terms.push(ways.clone());
        step(&mut ways, chosen)?;
    }
    Ok(terms)
}
