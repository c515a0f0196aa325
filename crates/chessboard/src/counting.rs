//! Counts and polynomials: by a shortcut where there is one, and otherwise by the core.

use dlx::{Count, Limits, OptionId, Problem, Term};

use crate::answer::Work;
use crate::big::{factorial, to_big, to_count};
use crate::{Amount, Answer, Cell, Error, Item, Placement};

/// A count of placements of `pieces` pieces, once the pieces are told apart: `count` times `pieces`!.
///
/// The factorial is worked out in full, under no limits, so `pieces` should fit on a board.
///
/// ```
/// assert_eq!(dlx_chessboard::labelled(72u64.into(), 2), 144);
/// ```
pub fn labelled(count: Count, pieces: usize) -> Count {
    if count.is_zero() { count } else { count * to_count(&factorial(pieces)) }
}

impl Placement {
    /// The number of solutions, by the fastest method that this crate knows.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn count(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        let mut work = Work::default();
        let placement = work.take(self.resolve(limits)?);
        if let Some(answer) = placement.count_by_shortcut(limits)? {
            let count = work.take(answer);
            return Ok(work.answer(count));
        }
        let problem = placement.problem()?;
        let mut search = problem.search().limits(limits.clone()).symmetries(placement.symmetries());
        let count = search.count();
        work.searched(search.stats());
        work.conclude(count, limits)
    }

    /// The number of classes of solutions under the group of [`symmetries`](Self::symmetries).
    ///
    /// By Burnside's lemma it is the mean number of solutions that a symmetry leaves as they are.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn count_up_to_symmetry(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        let mut work = Work::default();
        let placement = work.take(self.resolve(limits)?);
        let mut fixed = work.take(placement.count(limits).map_err(Error::without_lower_bound)?);
        let transforms = placement.transforms();
        if fixed.is_zero() || transforms.is_empty() {
            return Ok(work.answer(fixed));
        }
        work.ran("burnside");
        let problem = placement.problem()?;
        for &transform in &transforms {
            let mut search = problem.search().limits(limits.clone());
            let count = search.count_fixed_by(&placement.symmetry(transform));
            work.searched(search.stats());
            fixed += count.map_err(|error| work.stopped(limits, error).without_lower_bound())?;
        }
        let classes = to_big(&fixed) / (transforms.len() + 1);
        Ok(work.answer(to_count(&classes)))
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn polynomial(&self, limits: &Limits) -> Result<Answer<Vec<Count>>, Error> {
        if let Some(answer) = self.polynomial_by_shortcut(limits)? {
            return Ok(answer);
        }
        let problem = self.with_amount(Amount::Any).problem()?;
        let mut search = problem.search().limits(limits.clone()).symmetries(self.symmetries());
        let polynomial = search.polynomial();
        let mut work = Work::default();
        work.searched(search.stats());
        work.conclude(polynomial, limits)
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
        let weights: Vec<u64> = self.board.free_cells().map(weight).collect();
        if let Some(answer) = self.weighted_polynomial_by_shortcut(Some(&weights), limits)? {
            return Ok(answer);
        }
        let problem = self.with_amount(Amount::Any).problem()?;
        let mut work = Work::default();
        let polynomial =
            weighted_polynomial(&problem, |option| weights[option.index()], limits, &mut work);
        work.conclude(polynomial, limits)
    }
}

/// The core's polynomial of a model, in which each option is one piece.
pub(crate) fn weighted_polynomial<P>(
    problem: &Problem<Item, P>,
    weight: impl Fn(OptionId) -> u64,
    limits: &Limits,
    work: &mut Work,
) -> Result<Vec<Count>, Error> {
    let mut search = problem.search().limits(limits.clone());
    let polynomial =
        search.weighted_polynomial(|option| Term { weight: weight(option), degree: 1 });
    work.searched(search.stats());
    Ok(polynomial?)
}
