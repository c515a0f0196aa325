//! The questions that are answered with numbers.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Search;
use super::listing::Listing;
use crate::base::{Count, Polynomial, StopReason, Term, monomial};
use crate::instance::{Instance, OptionId, Unit};
use crate::model::{MAX_OPTIONS, SearchError};
use crate::plan::{self, Counted, Goal, solver};
use crate::symmetry::{Group, by_degrees, count_by_twins, fixed_by};

/// Polynomials are stored densely, so their degree is capped.
const HIGHEST_DEGREE: u64 = MAX_OPTIONS as u64;
/// With this many pieces at most, there are few ways to share them among the cycles of each length.
const FEW_PIECES: usize = 7;

impl<P> Search<'_, P> {
    /// The exact number of solutions.
    pub fn count(&mut self) -> Result<Count, SearchError> {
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
        if self.up_to_symmetry || self.run.enumerates || self.has_side_constraints() {
            return self.count();
        }
        let Some(instance) = self.prepare_symmetric(Goal::Count)? else {
            return Ok(Count::default());
        };
        let mut solver = solver(Goal::Count, instance.with_counter());
        let outcome = solver.beats(time.as_nanos().try_into().unwrap_or(u64::MAX), &mut self.run);
        match (solver.into_count(), outcome) {
            (_, Ok(false)) => Ok(counter()?),
            (count, outcome) => Ok(whole((count, outcome.map(drop)))?.total()),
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

    /// `of_all` is the sum over all the solutions, if a count up to symmetry need not work it out.
    pub(super) fn evaluate(
        &mut self,
        term: impl Fn(OptionId) -> Term,
        of_all: Option<Polynomial>,
    ) -> Result<Polynomial, SearchError> {
        let Some(instance) = self.prepare(Goal::Count)? else { return Ok(Polynomial::default()) };
        let term_of = |&option: &u32| term(self.source.matrix.option_id(option));
        let terms_of = |options: &[u32]| options.iter().map(term_of).collect::<Vec<_>>();
        let (terms, required) = (terms_of(&instance.origin), terms_of(&instance.required));
        let degrees = terms.iter().chain(&required).map(|term| u64::from(term.degree));
        if degrees.sum::<u64>() > HIGHEST_DEGREE {
            return Err(SearchError::Unsupported("the degrees add up to more than 20,000,000"));
        }
        let is_weighted = terms.iter().any(|term| term.weight > 1);
        let mut instance = instance.with_terms(terms);
        if of_all.is_none() && instance.side.is_empty() {
            let mut declared = self.verified(&self.symmetries, &instance, false)?;
            declared.retain(|images| instance.has_same_terms_under(images));
            instance.symmetries = declared;
        }
        let (sum, outcome) = match self.group(&instance)? {
            None => plan::count(instance, &mut self.run),
            Some(group) if instance.side.is_empty() => {
                self.evaluate_classes(instance, group, of_all)?
            }
            Some(group) => return self.evaluate_least_of_classes(instance, group),
        };
        // A weighted sum is no bound on the number of solutions.
        if is_weighted {
            outcome?;
        }
        Ok(whole((sum, outcome))?.scaled(&monomial(required.into_iter())))
    }

    /// Burnside's lemma: the number of classes is the mean number of fixed solutions.
    fn evaluate_classes(
        &mut self,
        instance: Instance,
        group: Group,
        mut of_all: Option<Polynomial>,
    ) -> Result<Counted, SearchError> {
        self.run.note("burnside");
        let (mut sum, mut outcome) = (Polynomial::default(), Ok(()));
        for (images, size) in group.classes() {
            let fixed;
            (fixed, outcome) = match of_all.take() {
                Some(known) => (known, Ok(())),
                None => self.count_fixed(&instance, images)?,
            };
            sum.add(&fixed.scaled(&(size.into(), 0)));
            if outcome.is_err() {
                break;
            }
        }
        let mean = |sum: Count| Count((sum.0 + (group.order() - 1)) / group.order());
        Ok((sum.into_coefficients().into_iter().map(mean).collect(), outcome))
    }

    /// The sum over the solutions that a symmetry maps to themselves.
    fn count_fixed(&mut self, instance: &Instance, images: &[u32]) -> Result<Counted, SearchError> {
        let too_large =
            SearchError::Unsupported("the weights are too large to count up to symmetry");
        let fixed_in = |instance| fixed_by(instance, images).ok_or(too_large.clone());
        let (graded, mut sum) = (&instance.clone().with_counter(), Polynomial::default());
        let Some(fixed) = fixed_in(graded)?.restrict(&Unit::whole()) else {
            return Ok((sum, Ok(())));
        };
        if self.run.has_shortcuts()
            && let Some(sum) = count_by_twins(&fixed, &self.run.limits)?
        {
            return Ok((graded.ungraded(sum), Ok(())));
        }
        let parts = match graded.wanted_degrees() {
            _ if images.is_sorted() => return Ok(plan::count(instance.clone(), &mut self.run)),
            _ if graded.counter.is_none() => vec![fixed],
            wanted if wanted.end <= FEW_PIECES + 1 => by_degrees(&fixed, wanted),
            _ => vec![fixed_in(instance)?],
        };
        for part in parts.iter().filter_map(|part| part.restrict(&Unit::whole())) {
            self.check_engine(&part.matrix)?;
            let (count, outcome) = plan::count(part, &mut self.run);
            sum.add(&count);
            if outcome.is_err() {
                return Ok((sum, outcome));
            }
        }
        Ok((sum, Ok(())))
    }

    /// The fixed solutions under side constraints are no instance, so there each class is listed.
    fn evaluate_least_of_classes(
        &mut self,
        instance: Instance,
        group: Group,
    ) -> Result<Polynomial, SearchError> {
        let mut sum = Polynomial::default();
        Listing::new(instance.clone(), Some(group)).visit(&mut self.run, |options| {
            let (weight, degree) = instance.monomial(options.iter().copied());
            sum.add_at(degree, &weight);
            ControlFlow::Continue(())
        })?;
        Ok(sum)
    }
}

/// The count, or else its stop with the count so far as a lower bound.
pub(super) fn whole((count, outcome): Counted) -> Result<Polynomial, SearchError> {
    outcome.map_err(|reason| SearchError::stopped(reason, count.total()))?;
    Ok(count)
}
