//! Counts that need no exact-cover model. [`Shortcut::choose`] picks the counter.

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
    ///
    /// Only for the command line's `--estimate`: not part of the supported API.
    #[doc(hidden)]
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
                let band = shortcuts.coefficients(Window { low: added, high: added });
                band.map(|band| band.map(|band| band.terms().map(|(_, ways)| ways).sum()))
            }
            None => shortcuts.total(),
        };
        let count = count.map_err(|error| work.stopped(limits, error))?;
        Ok(count.map(|count| work.answer(to_count(&count))))
    }

    /// As [`polynomial`](Self::polynomial), or `None` where that would just use the [`problem`](Self::problem).
    ///
    /// Only for the command line's `--estimate`: not part of the supported API.
    #[doc(hidden)]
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
            .coefficients(every_size)
            .map_err(|error| work.stopped(limits, error))?;
        Ok(band.map(|band| {
            let mut polynomial = vec![Count::default(); self.required.len()];
            polynomial.extend(band.terms().map(|(_, ways)| to_count(ways) * &of_required));
            work.answer(polynomial)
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
        field: &Field<'_>,
        weights: Option<&[u64]>,
        window: Window,
        limits: &Limits,
    ) -> Option<Self> {
        let placement = field.attacks.placement;
        if let Some(grid) = rook_grid(field, weights) {
            return Some(Self::Rooks(grid));
        }
        if weights.is_some() {
            return None;
        }
        if placement.allow_attacks && !placement.dominate {
            return Some(Self::Binomials);
        }
        let are_few = window.low == window.high && few::applies(field, window.low, limits);
        if !(are_few && window.low < queens::FEWEST_TO_JOIN)
            && let Some(queens) = Queens::new(field, window).filter(Queens::beats_search)
        {
            return Some(Self::Queens(Box::new(queens)));
        }
        are_few.then_some(Self::FewPieces)
    }
}

fn rook_grid(field: &Field<'_>, weights: Option<&[u64]>) -> Option<Grid> {
    let [rows, columns] = field.rook_lines().filter(|_| !field.attacks.placement.dominate)?;
    let squares = field.open.iter().map(|&site| site as usize).map(|site| {
        (rows.line_of[site], columns.line_of[site], weights.map_or(1, |weights| weights[site]))
    });
    Grid::new(rows.count, columns.count, squares)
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
    fn coefficients(&mut self, window: Window) -> Result<Option<Band>, Error> {
        self.limits.check()?;
        let shortcut = Shortcut::choose(self.field, self.weights, window, self.limits);
        shortcut.map(|shortcut| self.run(shortcut, window)).transpose()
    }

    /// The count over all numbers of pieces, if a specialised counter applies.
    fn total(&mut self) -> Result<Option<BigUint>, Error> {
        self.limits.check()?;
        let window = Window { low: 0, high: self.field.open.len() };
        Ok(Some(match Shortcut::choose(self.field, self.weights, window, self.limits) {
            None => return Ok(None),
            Some(Shortcut::Rooks(grid)) => self.rook_counter().total(grid)?,
            Some(Shortcut::Binomials) => {
                self.work.ran("binomial");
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
                self.work.ran("halves");
                queens.coefficients(self.limits)
            }
            Shortcut::FewPieces => {
                self.work.ran("few-pieces");
                Ok(Band::new(window.low, vec![few::count(self.field, window.low, self.limits)?]))
            }
        }
    }

    fn rook_counter(&mut self) -> rooks::Counter<'_> {
        rooks::Counter { limits: self.limits, work: self.work }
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
