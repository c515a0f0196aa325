//! The choice of a specialised counter, which needs no exact-cover model.

use dlx::{Count, Goal, Limits, StopReason};
use num_bigint::BigUint;

use super::few_pieces;
use super::queens::{self, Queens};
use super::rooks::{self, Grid};
use super::window::Window;
use crate::model::residual::Residual;
use crate::{Error, Placement, PlacementRun};

/// A counter of the ways to add pieces to the required ones. One for another piece joins as a case here.
pub(super) enum Shortcut {
    Rooks(Grid),
    Binomials,
    Queens(Box<Queens>),
    FewPieces,
}

impl Shortcut {
    /// The counter for a resolved placement without an obstacle, if one applies. The choice heeds no
    /// limits, because the plan of a workload must not depend on the machine.
    pub fn choose(residual: &Residual<'_>, weights: Option<&[u64]>) -> Option<Self> {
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
        if placement.allow_attacks || window.high < 2 {
            return Some(Self::Binomials);
        }
        let are_few = window.low == window.high && few_pieces::applies(residual, window.low);
        if !(are_few && window.low < queens::FEWEST_TO_JOIN)
            && let Some(queens) = Queens::new(residual, window).filter(Queens::beats_search)
        {
            return Some(Self::Queens(Box::new(queens)));
        }
        are_few.then_some(Self::FewPieces)
    }
}

impl PlacementRun<'_> {
    /// The polynomial of a resolved placement, or for a count some terms that add up to it, if a counter
    /// applies. `weights` has one for each site.
    pub(super) fn by_shortcut(
        &mut self,
        placement: &Placement,
        goal: Goal,
        weights: Option<&[u64]>,
    ) -> Result<Option<Vec<Count>>, Error> {
        let Some(attacks) = &self.attacks_unless_refuted(placement)? else {
            return Ok(Some(Vec::new()));
        };
        let weight = |site| Some(Count::from(weights?[site as usize]));
        let of_required: Count = attacks.required().filter_map(weight).product();
        if of_required.is_zero() {
            return Ok(Some(Vec::new()));
        }
        let residual = &Residual::new(attacks);
        let Some(shortcut) = Shortcut::choose(residual, weights) else {
            return Ok(None);
        };
        self.limits.check()?;
        // For a count over all sizes, two of the counters need no polynomial.
        let is_total = goal == Goal::Count && placement.piece_count().is_none();
        let (window, sites, limits) = (Window::of(residual), residual.open.len(), &self.limits);
        let added = match shortcut {
            Shortcut::Rooks(grid) if is_total => vec![rooks::total(grid, limits, self.stats)?],
            Shortcut::Rooks(grid) => rooks::coefficients(grid, window, limits, self.stats)?,
            Shortcut::Binomials => {
                self.stats.note("binomial");
                if is_total {
                    vec![BigUint::from(1u8) << sites]
                } else {
                    binomials(sites, window, limits)?
                }
            }
            Shortcut::Queens(queens) if !few_pieces::beats_halves(residual, window) => {
                self.stats.note("halves");
                queens::coefficients(&queens, limits)?
            }
            Shortcut::Queens(_) | Shortcut::FewPieces => {
                vec![few_pieces::count(residual, window.low, self)?]
            }
        };
        let added = added.into_iter().map(|ways| Count::from_biguint(ways) * &of_required);
        Ok(Some(attacks.required().map(|_| Count::default()).chain(added).collect()))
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
