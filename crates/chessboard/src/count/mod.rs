//! Counts and polynomials: by a specialised counter where one applies, and otherwise by the core.

pub(crate) mod factorial;
mod few_pieces;
mod parallel;
mod queens;
mod rooks;
mod shortcut;
mod window;
mod workloads;

use dlx::{Count, OptionId, Symmetry, Term};

use crate::model::residual::Residual;
use crate::{Amount, Cell, Error, PlacementRun};
use shortcut::Shortcut;

impl PlacementRun<'_> {
    /// As [`Placement::count`](crate::Placement::count).
    pub fn count(&mut self) -> Result<Count, Error> {
        let placement = self.resolve()?;
        if let Some(count) = self.on(&placement).count_by_shortcut()? {
            return Ok(count);
        }
        let problem = placement.problem_within(&self.limits)?;
        let search = problem.search().symmetries(placement.stated_symmetries());
        self.search(search, |search| search.count())
    }

    /// As [`count`](Self::count), or `None` where that would just count the exact-cover model.
    pub fn count_by_shortcut(&mut self) -> Result<Option<Count>, Error> {
        let placement = self.resolve()?;
        let Some(attacks) = &self.attacks_unless_refuted(&placement)? else {
            return Ok(Some(Count::default()));
        };
        let residual = &Residual::new(attacks);
        let shortcut = Shortcut::choose(residual, None, &self.limits);
        shortcut.map(|shortcut| shortcut.total(residual, self).map(Count::from_biguint)).transpose()
    }

    /// The number of classes under the group with these generators. The amount must be resolved.
    pub fn count_classes(&mut self, generators: Vec<Symmetry>) -> Result<Count, Error> {
        let total = self.count().map_err(Error::without_lower_bound)?;
        if total.is_zero() || generators.is_empty() {
            return Ok(total);
        }
        let problem = self.placement.problem_within(&self.limits)?;
        self.search(problem.search().symmetries(generators), |search| search.count_classes(total))
    }

    /// As [`Placement::polynomial`](crate::Placement::polynomial).
    pub fn polynomial(&mut self) -> Result<Vec<Count>, Error> {
        self.polynomial_with(None)
    }

    /// As [`polynomial`](Self::polynomial), or `None` where that would just use the model.
    pub fn polynomial_by_shortcut(&mut self) -> Result<Option<Vec<Count>>, Error> {
        self.weighted_by_shortcut(None)
    }

    /// The polynomial, where a solution counts as the product of its cells' weights.
    pub fn weighted_polynomial(
        &mut self,
        weight: impl Fn(Cell) -> u64,
    ) -> Result<Vec<Count>, Error> {
        let weights: Vec<u64> = self.placement.board.free_cells().map(weight).collect();
        self.polynomial_with(Some(&weights))
    }

    /// `weights` has one for each site.
    fn polynomial_with(&mut self, weights: Option<&[u64]>) -> Result<Vec<Count>, Error> {
        if let Some(polynomial) = self.weighted_by_shortcut(weights)? {
            return Ok(polynomial);
        }
        let problem = self.placement.with_amount(Amount::Any).problem_within(&self.limits)?;
        let weight = |option: OptionId| weights.map_or(1, |weights| weights[option.index()]);
        let term = |option| Term { weight: weight(option), degree: 1 };
        // The core leaves out the symmetries that change a weight.
        let search = problem.search().symmetries(self.placement.stated_symmetries());
        self.search(search, |search| search.weighted_polynomial(term))
    }

    fn weighted_by_shortcut(
        &mut self,
        weights: Option<&[u64]>,
    ) -> Result<Option<Vec<Count>>, Error> {
        let placement = self.placement.with_amount(Amount::Any);
        let Some(attacks) = &self.attacks_unless_refuted(&placement)? else {
            return Ok(Some(Vec::new()));
        };
        let weight = |site| Some(Count::from(weights?[site as usize]));
        let of_required: Count = attacks.required().filter_map(weight).product();
        if of_required.is_zero() {
            return Ok(Some(Vec::new()));
        }
        let residual = &Residual::new(attacks);
        let Some(shortcut) = Shortcut::choose(residual, weights, &self.limits) else {
            return Ok(None);
        };
        let mut polynomial = vec![Count::default(); placement.required.len()];
        for ways in shortcut.coefficients(residual, self)? {
            polynomial.push(Count::from_biguint(ways) * &of_required);
        }
        Ok(Some(polynomial))
    }
}
