//! The questions that are answered with numbers.

use std::time::Duration;

use super::{Prepared, Search};
use crate::base::{Count, Polynomial, StopReason, Term, monomial};
use crate::matrix::{OptionId, Unit, WeightedMatrix};
use crate::model::{MAX_OPTIONS, SearchError};
use crate::solve::counting::{self, Partial};
use crate::solve::symmetry::{Permutation, Symmetry, fixed_by};

/// Polynomials are stored densely, so their degree is capped.
const HIGHEST_DEGREE: u64 = MAX_OPTIONS as u64;

impl<P> Search<'_, P> {
    /// The exact number of solutions.
    pub fn count(&mut self) -> Result<Count, SearchError> {
        if let Some(solutions) = self.search_directly(usize::MAX, |_| {}) {
            return Ok((solutions as u64).into());
        }
        Ok(self.evaluate(|_| Term::ONE, None)?.total())
    }

    /// The number of classes under the declared symmetries, given the number of all `solutions`.
    ///
    /// This saves the largest part of a count [up to symmetry](Self::up_to_symmetry), for a modeler
    /// that has a formula or a faster counter. The number is trusted, and not checked.
    pub fn count_classes(&mut self, solutions: Count) -> Result<Count, SearchError> {
        let setting = std::mem::replace(&mut self.up_to_symmetry, true);
        let classes = self.evaluate(|_| Term::ONE, Some(Polynomial::constant(solutions)));
        self.up_to_symmetry = setting;
        Ok(classes?.total())
    }

    /// Counts with one more method, which takes about `time` on one thread: a modeler's own counter.
    /// It is called if the others are not heading for the answer sooner. Classes are not counted so.
    pub fn count_with(
        &mut self,
        time: Duration,
        counter: impl FnOnce() -> Result<Count, StopReason>,
    ) -> Result<Count, SearchError> {
        if self.up_to_symmetry || self.enumerate || self.needs_learning() {
            return self.count();
        }
        let Some(prepared) = self.prepare()? else { return Ok(Count::default()) };
        let declared = self.verified(&self.symmetries, &prepared, false)?;
        let weighted = WeightedMatrix::new(prepared.matrix, Vec::new());
        let work = Some(time.as_nanos().try_into().unwrap_or(u64::MAX));
        match counting::count_unless_slower(weighted, &declared, work, &mut self.run) {
            Ok(Some(polynomial)) => Ok(polynomial.total()),
            Ok(None) => counter().map_err(super::stopped),
            Err(partial) => Err(stopped(partial)),
        }
    }

    /// How many solutions have 0, 1, 2, … options, up to the last such number that is not 0.
    pub fn polynomial(&mut self) -> Result<Vec<Count>, SearchError> {
        self.weighted_polynomial(|_| Term { weight: 1, degree: 1 })
    }

    /// The coefficients of the sum, over the solutions, of the product of their options' terms.
    ///
    /// The degrees of all options may add up to [`MAX_OPTIONS`](crate::MAX_OPTIONS) at most.
    pub fn weighted_polynomial(
        &mut self,
        term: impl Fn(OptionId) -> Term,
    ) -> Result<Vec<Count>, SearchError> {
        Ok(self.evaluate(term, None)?.into_coefficients())
    }

    /// The number of solutions that `symmetry` maps to themselves.
    pub fn count_fixed_by(&mut self, symmetry: &Symmetry) -> Result<Count, SearchError> {
        if self.up_to_symmetry {
            return Err(SearchError::Unsupported("fixed solutions are not counted up to symmetry"));
        }
        let Some(prepared) = self.prepare_to_count()? else { return Ok(Count::default()) };
        let images = self.verified(std::slice::from_ref(symmetry), &prepared, true)?;
        let weighted = WeightedMatrix::new(prepared.matrix, Vec::new());
        Ok(self.evaluate_fixed(&weighted, &images[0])?.map_err(stopped)?.total())
    }

    pub(super) fn prepare_to_count(&mut self) -> Result<Option<Prepared>, SearchError> {
        if self.enumerate { self.prepare_to_visit() } else { self.prepare() }
    }

    /// `of_all` is the sum over all the solutions, if a count up to symmetry need not work it out.
    pub(super) fn evaluate(
        &mut self,
        term: impl Fn(OptionId) -> Term,
        of_all: Option<Polynomial>,
    ) -> Result<Polynomial, SearchError> {
        if self.needs_learning() {
            check_degrees(self.source.matrix.option_ids().map(&term))?;
            return self.evaluate_by_listing(term);
        }
        let Some(prepared) = self.prepare_to_count()? else { return Ok(Polynomial::default()) };
        let term_of = |&option: &u32| term(self.source.matrix.option_id(option));
        let terms_of = |options: &[u32]| options.iter().map(term_of).collect::<Vec<_>>();
        let (terms, required) = (terms_of(&prepared.origin), terms_of(&prepared.required));
        check_degrees(terms.iter().chain(&required).copied())?;
        let is_weighted = terms.iter().any(|term| term.weight > 1);
        let generators = |need_all| self.verified(&self.symmetries, &prepared, need_all);
        let of_classes = self.up_to_symmetry.then(|| generators(true)).transpose()?;
        let mut of_items = if of_all.is_none() { generators(false)? } else { Vec::new() };
        let weighted = WeightedMatrix::new(prepared.matrix, terms);
        of_items.retain(|images| weighted.has_same_terms_under(images));
        let outcome = match of_classes {
            Some(generators) => self.evaluate_classes(weighted, generators, &of_items, of_all)?,
            None => self.evaluate_all(weighted, &of_items),
        };
        match outcome {
            Ok(rest) => Ok(rest.scaled(&monomial(required.into_iter()))),
            // A weighted sum is no bound on the number of solutions.
            Err(partial) if is_weighted => Err(stopped(partial.reason.into())),
            Err(partial) => Err(stopped(partial)),
        }
    }

    fn evaluate_all(&mut self, weighted: WeightedMatrix, declared: &[Permutation]) -> Outcome {
        if self.enumerate {
            counting::enumerate(&weighted, &mut self.run)
        } else {
            counting::count(weighted, declared, &mut self.run)
        }
    }

    fn evaluate_fixed(
        &mut self,
        weighted: &WeightedMatrix,
        images: &[u32],
    ) -> Result<Outcome, SearchError> {
        let fixed = fixed_by(weighted, images)
            .ok_or(SearchError::Unsupported("the weights are too large to count up to symmetry"))?;
        let Ok(residual) = fixed.matrix.restrict(&Unit::whole()) else {
            return Ok(Ok(Polynomial::default()));
        };
        self.check_engine(&residual.matrix)?;
        Ok(self.evaluate_all(fixed.for_part(residual), &[]))
    }

    /// Burnside's lemma: the number of classes is the mean number of fixed solutions. `of_items` are
    /// the generators that keep the items, and so can shorten the count of all the solutions.
    fn evaluate_classes(
        &mut self,
        weighted: WeightedMatrix,
        generators: Vec<Permutation>,
        of_items: &[Permutation],
        mut of_all: Option<Polynomial>,
    ) -> Result<Outcome, SearchError> {
        if !generators.iter().all(|images| weighted.has_same_terms_under(images)) {
            return Err(SearchError::NotASymmetry);
        }
        let group = self.group(generators, &weighted.matrix)?;
        self.run.note("burnside");
        let mean = |sum: Polynomial| {
            let mean = |sum: Count| Count((sum.0 + (group.order() - 1)) / group.order());
            sum.into_coefficients().into_iter().map(mean).collect()
        };
        let mut sum = Polynomial::default();
        for (index, (images, size)) in group.classes().into_iter().enumerate() {
            let outcome = match (index, of_all.take()) {
                (0, Some(known)) => Ok(known),
                (0, None) => self.evaluate_all(weighted.clone(), of_items),
                _ => self.evaluate_fixed(&weighted, images)?,
            };
            let (Ok(fixed) | Err(Partial { so_far: fixed, .. })) = &outcome;
            sum.add(&fixed.clone().scaled(&(size.into(), 0)));
            if let Err(partial) = outcome {
                return Ok(Err(Partial { so_far: mean(sum), ..partial }));
            }
        }
        Ok(Ok(mean(sum)))
    }
}

fn check_degrees(terms: impl Iterator<Item = Term>) -> Result<(), SearchError> {
    if terms.map(|term| u64::from(term.degree)).sum::<u64>() > HIGHEST_DEGREE {
        return Err(SearchError::Unsupported("the degrees add up to more than 20,000,000"));
    }
    Ok(())
}

type Outcome = Result<Polynomial, Partial>;

fn stopped(partial: Partial) -> SearchError {
    SearchError::stopped(partial.reason, partial.so_far.total())
}
