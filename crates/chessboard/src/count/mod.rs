//! Counts and polynomials: by a shortcut where there is one, and otherwise by the core.

mod few_pieces;
mod parallel;
mod progress;
mod queens;
mod rooks;
mod shortcuts;
mod workloads;

use dlx::{Count, Limits, OptionId, Symmetry, Term};

use crate::bigint::factorial;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};

/// A count of placements of `pieces` pieces, once the pieces are told apart: `count` times `pieces`!.
///
/// The factorial is worked out in full, under no limits, so `pieces` should fit on a board.
///
/// ```
/// assert_eq!(dlx_chessboard::labelled(72u64.into(), 2), 144);
/// ```
pub fn labelled(count: Count, pieces: usize) -> Count {
    if count.is_zero() { count } else { count * Count::from_biguint(factorial(pieces)) }
}

impl Placement {
    /// The number of solutions, by the fastest method that this crate knows.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn count(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        self.answer(limits, |solver| solver.count())
    }

    /// The number of classes of solutions under the group of [`symmetries`](Self::symmetries).
    ///
    /// By Burnside's lemma it is the mean number of solutions that a symmetry leaves as they are.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn count_up_to_symmetry(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        self.answer(limits, |solver| {
            let placement = solver.resolve()?;
            let mut solver = solver.on(&placement);
            let group = solver.symmetry_group(true)?;
            solver.count_classes(group.generators)
        })
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn polynomial(&self, limits: &Limits) -> Result<Answer<Vec<Count>>, Error> {
        self.answer(limits, |solver| solver.polynomial())
    }

    /// The polynomial, where a solution counts as the product of its cells' weights.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn weighted_polynomial(
        &self,
        weight: impl Fn(Cell) -> u64,
        limits: &Limits,
    ) -> Result<Answer<Vec<Count>>, Error> {
        self.answer(limits, |solver| solver.weighted_polynomial(weight))
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::count`].
    pub fn count(&mut self) -> Result<Count, Error> {
        let placement = self.resolve()?;
        if let Some(count) = self.on(&placement).count_by_shortcut()? {
            return Ok(count);
        }
        let problem = placement.problem_within(&self.limits)?;
        let search = problem.search().symmetries(placement.stated_symmetries());
        self.search(search, |search| search.count())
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

    /// As [`Placement::polynomial`].
    pub fn polynomial(&mut self) -> Result<Vec<Count>, Error> {
        if let Some(polynomial) = self.polynomial_by_shortcut()? {
            return Ok(polynomial);
        }
        let problem = self.placement.with_amount(Amount::Any).problem_within(&self.limits)?;
        let search = problem.search().symmetries(self.placement.stated_symmetries());
        self.search(search, |search| search.polynomial())
    }

    /// As [`Placement::weighted_polynomial`].
    pub fn weighted_polynomial(
        &mut self,
        weight: impl Fn(Cell) -> u64,
    ) -> Result<Vec<Count>, Error> {
        let weights: Vec<u64> = self.placement.board.free_cells().map(weight).collect();
        if let Some(polynomial) = self.weighted_polynomial_by_shortcut(Some(&weights))? {
            return Ok(polynomial);
        }
        let problem = self.placement.with_amount(Amount::Any).problem_within(&self.limits)?;
        let term = |option: OptionId| Term { weight: weights[option.index()], degree: 1 };
        self.search(problem.search(), |search| search.weighted_polynomial(term))
    }
}
