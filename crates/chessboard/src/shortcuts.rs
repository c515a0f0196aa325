//! Counts that need no exact-cover model. [`Shortcuts::coefficients`] picks the counter.

use dlx::{Count, Limits};
use num_bigint::BigUint;

use crate::answer::Work;
use crate::attacks::Attacks;
use crate::big::to_count;
use crate::existence::Field;
use crate::queens::{self, Queens};
use crate::rooks::{self, Band, Grid, Window};
use crate::{Answer, Error, Placement, few};

impl Placement {
    /// As [`count`](Self::count), or `None` where that would just count the [`problem`](Self::problem).
    /// [`Amount::Min`](crate::Amount::Min) and `Max` are resolved first.
    pub fn count_by_shortcut(&self, limits: &Limits) -> Result<Option<Answer<Count>>, Error> {
        let mut work = Work::default();
        let placement = work.take(self.resolve(limits)?);
        let attacks = Attacks::new(&placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            work.ran("bound");
            return Ok(Some(work.answer(Count::default())));
        }
        let mut shortcuts =
            Shortcuts { field: &Field::new(&attacks), weights: None, limits, work: &mut work };
        let count = match placement.piece_count().map(|pieces| pieces - self.required.len()) {
            Some(added) => {
                let band = shortcuts.coefficients(Window { low: added, high: added })?;
                band.map(|band| band.terms().map(|(_, ways)| ways).sum())
            }
            None => shortcuts.total()?,
        };
        Ok(count.map(|count| work.answer(to_count(&count))))
    }

    /// As [`polynomial`](Self::polynomial), or `None` where that would just use the [`problem`](Self::problem).
    pub fn polynomial_by_shortcut(
        &self,
        limits: &Limits,
    ) -> Result<Option<Answer<Vec<Count>>>, Error> {
        self.weighted_polynomial_by_shortcut(None, limits)
    }

    /// `weights` has one for each free cell.
    pub(crate) fn weighted_polynomial_by_shortcut(
        &self,
        weights: Option<&[u64]>,
        limits: &Limits,
    ) -> Result<Option<Answer<Vec<Count>>>, Error> {
        let mut work = Work::default();
        let attacks = Attacks::new(self, limits)?;
        let of_required: Count = attacks
            .required()
            .filter_map(|site| Some(Count::from(weights?[site as usize])))
            .product();
        if attacks.clash().is_some() || of_required.is_zero() {
            work.ran("bound");
            return Ok(Some(work.answer(Vec::new())));
        }
        let field = Field::new(&attacks);
        let every_size = Window { low: 0, high: field.open.len() };
        let band = Shortcuts { field: &field, weights, limits, work: &mut work }
            .coefficients(every_size)?;
        Ok(band.map(|band| {
            let mut polynomial = vec![Count::default(); self.required.len()];
            polynomial.extend(band.terms().map(|(_, ways)| to_count(ways) * &of_required));
            work.answer(polynomial)
        }))
    }
}

/// Counts the ways to add pieces to the required ones, which do not clash.
struct Shortcuts<'a> {
    field: &'a Field<'a>,
    weights: Option<&'a [u64]>,
    limits: &'a Limits,
    work: &'a mut Work,
}

impl Shortcuts<'_> {
    /// The counts for the wanted numbers of added pieces, if a specialised counter applies.
    ///
    /// A counter for another piece joins as one more case here.
    fn coefficients(&mut self, window: Window) -> Result<Option<Band>, Error> {
        self.limits.check()?;
        if let Some(grid) = self.rook_grid() {
            return self.rook_counter().coefficients(grid, window).map(Some);
        }
        if self.is_unconstrained() {
            return self.binomials(window).map(Some);
        }
        let are_few = self.weights.is_none()
            && window.low == window.high
            && few::applies(self.field, window.low, self.limits);
        if !(are_few && window.low < queens::FEWEST_TO_JOIN)
            && self.weights.is_none()
            && let Some(queens) = Queens::new(self.field, window).filter(Queens::beats_search)
        {
            self.work.ran("halves");
            return queens.coefficients(self.limits).map(Some);
        }
        if are_few {
            self.work.ran("few-pieces");
            return Ok(Some(Band::new(
                window.low,
                vec![few::count(self.field, window.low, self.limits)?],
            )));
        }
        Ok(None)
    }

    /// The count over all numbers of pieces, if a specialised counter applies.
    fn total(&mut self) -> Result<Option<BigUint>, Error> {
        self.limits.check()?;
        let open = self.field.open.len();
        if let Some(grid) = self.rook_grid() {
            return self.rook_counter().total(grid).map(Some);
        }
        if self.is_unconstrained() {
            self.work.ran("binomial");
            return Ok(Some(BigUint::from(1u8) << open));
        }
        let band = self.coefficients(Window { low: 0, high: open })?;
        Ok(band.map(|band| band.terms().map(|(_, ways)| ways).sum()))
    }

    fn rook_counter(&mut self) -> rooks::Counter<'_> {
        rooks::Counter { limits: self.limits, work: self.work }
    }

    fn rook_grid(&self) -> Option<Grid> {
        let [rows, columns] =
            self.field.rook_lines().filter(|_| !self.field.attacks.placement.dominate)?;
        let squares = self.field.open.iter().map(|&site| site as usize).map(|site| {
            (
                rows.line_of[site],
                columns.line_of[site],
                self.weights.map_or(1, |weights| weights[site]),
            )
        });
        Grid::new(rows.count, columns.count, squares)
    }

    fn is_unconstrained(&self) -> bool {
        let placement = self.field.attacks.placement;
        placement.allow_attacks && !placement.dominate && self.weights.is_none()
    }

    fn binomials(&mut self, window: Window) -> Result<Band, Error> {
        self.work.ran("binomial");
        let open = self.field.open.len();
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
