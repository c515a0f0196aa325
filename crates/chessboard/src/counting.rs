//! Counts and polynomials: by a shortcut where there is one, and otherwise by the core.

use std::ops::ControlFlow;

use dlx::{Count, Limits, OptionId, Problem};

use crate::answer::Work;
use crate::{Amount, Answer, Cell, Error, Item, Placement};

/// A count of placements of `pieces` pieces, once the pieces are told apart: `count` times `pieces`!.
///
/// ```
/// assert_eq!(dlx_chessboard::labelled(72u64.into(), 2), 144);
/// ```
pub fn labelled(count: Count, pieces: usize) -> Count {
    if count.is_zero() { count } else { count * product(1, pieces as u64) }
}

/// `low` × … × `high`, by halves so that the factors stay of like size.
fn product(low: u64, high: u64) -> Count {
    if high < low.saturating_add(16) {
        return (low..=high).map(Count::from).product();
    }
    let middle = low.midpoint(high);
    product(low, middle) * product(middle + 1, high)
}

impl Placement {
    /// The number of solutions, by the fastest method that this crate knows.
    pub fn count(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        let mut work = Work::default();
        let placement = work.take(self.resolve(limits)?);
        if let Some(answer) = placement.count_by_shortcut(limits)? {
            let count = work.take(answer);
            return Ok(work.answer(count));
        }
        let problem = placement.problem()?;
        let mut search = problem.search().limits(limits.clone());
        let count = search.count()?;
        work.searched(search.stats());
        Ok(work.answer(count))
    }

    /// The number of solutions when the pieces are told apart: each counts k! times.
    pub fn count_labelled(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        let mut work = Work::default();
        let placement = work.take(self.resolve(limits)?);
        let count = match placement.piece_count() {
            Some(pieces) => labelled(work.take(placement.count(limits)?), pieces),
            None => {
                // Horner's rule for the sum of k! times coefficient k.
                let terms = work.take(placement.polynomial(limits)?).into_iter().enumerate().rev();
                terms.fold(Count::default(), |higher, (pieces, count)| {
                    higher * Count::from(pieces as u64 + 1) + count
                })
            }
        };
        Ok(work.answer(count))
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    pub fn polynomial(&self, limits: &Limits) -> Result<Answer<Vec<Count>>, Error> {
        if let Some(answer) = self.polynomial_by_shortcut(limits)? {
            return Ok(answer);
        }
        self.weighted_polynomial(|_| 1, limits)
    }

    /// The polynomial, where a solution counts as the product of its cells' weights.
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
            weighted_polynomial(&problem, |option| weights[option.index()], limits, &mut work)?;
        Ok(work.answer(polynomial))
    }
}

pub(crate) fn weighted_polynomial<P>(
    problem: &Problem<Item, P>,
    weight: impl Fn(OptionId) -> u64,
    limits: &Limits,
    work: &mut Work,
) -> Result<Vec<Count>, Error> {
    let mut search = problem.search().limits(limits.clone());
    let mut polynomial = Vec::new();
    search.visit(|options| {
        let product: Count = options.iter().map(|&option| Count::from(weight(option))).product();
        if !product.is_zero() {
            polynomial.resize(polynomial.len().max(options.len() + 1), Count::default());
            polynomial[options.len()] += product;
        }
        ControlFlow::Continue(())
    })?;
    work.searched(search.stats());
    Ok(polynomial)
}
