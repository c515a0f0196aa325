//! Counts that need no exact-cover model. [`Shortcut::choose`] picks the counter.

use dlx::{Count, Limits, Stats};
use num_bigint::BigUint;

use crate::count::few_pieces;
use crate::count::queens::{self, Queens};
use crate::count::rooks::{self, Band, Grid, Window};
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Error, PlacementRun};

impl PlacementRun<'_> {
    /// As [`count`](Self::count), or `None` where that would just count the exact-cover model.
    pub fn count_by_shortcut(&mut self) -> Result<Option<Count>, Error> {
        let placement = self.resolve()?;
        let limits = &self.limits;
        let attacks = Attacks::new(&placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            self.stats.note("bound");
            return Ok(Some(Count::default()));
        }
        let residual = &ResidualBoard::new(&attacks);
        let mut shortcuts = Shortcuts { residual, weights: None, limits, stats: self.stats };
        let count = match placement.piece_count().map(|pieces| pieces - placement.required.len()) {
            Some(added) => {
                let band = shortcuts.coefficients(Window { low: added, high: added })?;
                band.map(|band| band.terms().map(|(_, ways)| ways).sum())
            }
            None => shortcuts.total()?,
        };
        Ok(count.map(Count::from_biguint))
    }

    /// As [`polynomial`](Self::polynomial), or `None` where that would just use the model.
    pub fn polynomial_by_shortcut(&mut self) -> Result<Option<Vec<Count>>, Error> {
        self.weighted_polynomial_by_shortcut(None)
    }

    /// `weights` has one for each free cell.
    pub(crate) fn weighted_polynomial_by_shortcut(
        &mut self,
        weights: Option<&[u64]>,
    ) -> Result<Option<Vec<Count>>, Error> {
        let (placement, limits) = (self.placement, &self.limits);
        let attacks = Attacks::new(placement, limits)?;
        let of_required: Count = attacks
            .required()
            .filter_map(|site| Some(Count::from(weights?[site as usize])))
            .product();
        if attacks.clash().is_some() || of_required.is_zero() {
            self.stats.note("bound");
            return Ok(Some(Vec::new()));
        }
        let residual = &ResidualBoard::new(&attacks);
        let every_size = Window { low: 0, high: residual.open.len() };
        let band =
            Shortcuts { residual, weights, limits, stats: self.stats }.coefficients(every_size)?;
        Ok(band.map(|band| {
            let mut polynomial = vec![Count::default(); placement.required.len()];
            polynomial.extend(
                band.terms().map(|(_, ways)| Count::from_biguint(ways.clone()) * &of_required),
            );
            polynomial
        }))
    }
}

/// A specialised counter. One for another piece joins as one more case here.
pub(crate) enum Shortcut {
    Rooks(Grid),
    Binomials,
    Queens(Box<Queens>),
    FewPieces,
}

impl Shortcut {
    /// The counter for the wanted numbers of added pieces, if one applies.
    pub fn choose(
        residual: &ResidualBoard<'_>,
        weights: Option<&[u64]>,
        window: Window,
        limits: &Limits,
    ) -> Option<Self> {
        let placement = residual.attacks.placement;
        if let Some(grid) = rook_grid(residual, weights) {
            return Some(Self::Rooks(grid));
        }
        if weights.is_some() {
            return None;
        }
        if placement.allow_attacks && !placement.dominate {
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
}

fn rook_grid(residual: &ResidualBoard<'_>, weights: Option<&[u64]>) -> Option<Grid> {
    let [rows, columns] = residual.rook_lines().filter(|_| !residual.attacks.placement.dominate)?;
    let squares = residual.open.iter().map(|&site| site as usize).map(|site| {
        (rows.line_of[site], columns.line_of[site], weights.map_or(1, |weights| weights[site]))
    });
    Grid::new(rows.count, columns.count, squares)
}

/// Counts the ways to add pieces to the required ones, which do not clash.
struct Shortcuts<'a> {
    residual: &'a ResidualBoard<'a>,
    weights: Option<&'a [u64]>,
    limits: &'a Limits,
    stats: &'a mut Stats,
}

impl Shortcuts<'_> {
    /// The counts for the wanted numbers of added pieces, if a specialised counter applies.
    fn coefficients(&mut self, window: Window) -> Result<Option<Band>, Error> {
        self.limits.check()?;
        let shortcut = Shortcut::choose(self.residual, self.weights, window, self.limits);
        shortcut.map(|shortcut| self.run(shortcut, window)).transpose()
    }

    /// The count over all numbers of pieces, if a specialised counter applies.
    fn total(&mut self) -> Result<Option<BigUint>, Error> {
        self.limits.check()?;
        let window = Window { low: 0, high: self.residual.open.len() };
        Ok(Some(match Shortcut::choose(self.residual, self.weights, window, self.limits) {
            None => return Ok(None),
            Some(Shortcut::Rooks(grid)) => self.rook_counter().total(grid)?,
            Some(Shortcut::Binomials) => {
                self.stats.note("binomial");
                BigUint::from(1u8) << window.high
            }
            Some(other) => self.run(other, window)?.terms().map(|(_, ways)| ways).sum(),
        }))
    }

    fn run(&mut self, shortcut: Shortcut, window: Window) -> Result<Band, Error> {
        match shortcut {
            Shortcut::Rooks(grid) => self.rook_counter().coefficients(grid, window),
            Shortcut::Binomials => self.binomials(window),
            Shortcut::Queens(queens) => {
                self.stats.note("halves");
                queens.coefficients(self.limits)
            }
            Shortcut::FewPieces => {
                let count = few_pieces::count(self.residual, window.low, self.limits, self.stats)?;
                Ok(Band::new(window.low, vec![count]))
            }
        }
    }

    fn rook_counter(&mut self) -> rooks::Counter<'_> {
        rooks::Counter { limits: self.limits, stats: self.stats }
    }

    fn binomials(&mut self, window: Window) -> Result<Band, Error> {
        self.stats.note("binomial");
        let open = self.residual.open.len();
        let mut ways = BigUint::from(1u8);
        let step = |ways: &mut BigUint, chosen: usize| {
            *ways *= open - chosen;
            *ways /= chosen + 1;
            self.limits.check()
        };
        (0..window.low.min(open - window.low)).try_for_each(|chosen| step(&mut ways, chosen))?;
        let mut terms = Vec::new();
        let mut bytes = 0;
        for chosen in window.low..=window.high {
            bytes += ways.bits() / 8;
            if bytes > self.limits.memory_bytes() {
                return Err(dlx::StopReason::MemoryLimit.into());
            }
            terms.push(ways.clone());
            step(&mut ways, chosen)?;
        }
        Ok(Band::new(window.low, terms))
    }
}
