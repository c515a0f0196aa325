//! The questions that are answered with solutions.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::listing::Listing;
use super::{Prepared, Search, Uniqueness};
use crate::base::StopReason;
use crate::engine::{Engine, Run, TraceStep, trace};
use crate::matrix::{Obstacle, OptionId, Portion, Unit};
use crate::model::{SearchError, Solution};
use crate::schedule::Job;
use crate::solve::cheapest::cheapest;
use crate::solve::first::find_first;
use crate::solve::symmetry::Group;

impl<'p, P> Search<'p, P> {
    /// One solution, if there is any: the same on every run, with any number of threads.
    ///
    /// Restarts often find it long before [`solutions`](Self::solutions) would give its first.
    pub fn first(&mut self) -> Result<Option<Solution<'p, P>>, SearchError> {
        Ok(self.find_first(1)?.pop())
    }

    /// Whether there is no solution, one, or more.
    pub fn uniqueness(&mut self) -> Result<Uniqueness, SearchError> {
        let mut found = 0;
        if self.up_to_symmetry {
            self.visit(|_| {
                found += 1;
                if found < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        } else {
            found = self.find_first(2)?.len();
        }
        Ok([Uniqueness::None, Uniqueness::Unique, Uniqueness::Multiple][found])
    }

    /// A solution of least cost, if there is any. The proof that none is cheaper takes one thread.
    ///
    /// ```
    /// let mut builder = dlx::Problem::builder();
    /// builder.primary('a')?;
    /// builder.primary('b')?;
    /// for (items, cost) in [("ab", 9), ("a", 3), ("b", 4)] {
    ///     let option = builder.option(items, items.chars())?;
    ///     builder.set_cost(option, cost)?;
    /// }
    /// assert_eq!(builder.build().search().cheapest()?.unwrap().cost(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(&mut self) -> Result<Option<Solution<'p, P>>, SearchError> {
        let source = self.source;
        let found = self.find(|prepared, run, found| {
            let costs: Vec<_> = prepared.origin.iter().map(|&o| source.cost(OptionId(o))).collect();
            cheapest(&prepared.matrix, &costs, run, found)
        });
        Ok(found?.pop())
    }

    /// Shows `observer` each step of a plain search, until it breaks: for learning the method, or
    /// for seeing where a model goes wrong. It runs on the links, with one thread and no shortcut.
    pub fn trace(
        &mut self,
        mut observer: impl FnMut(TraceStep) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        self.run.start(&self.limits);
        self.check_options(&self.clues)?;
        if self.up_to_symmetry || matches!(self.run.engine, Engine::Bitset | Engine::Sweep) {
            return Err(SearchError::Unsupported("only the plain search on the links is traced"));
        }
        if matches!(
            self.obstacle(),
            Some(Obstacle::Clash { .. } | Obstacle::RequiredAndForbidden { .. })
        ) {
            return Ok(());
        }
        self.run.note("links");
        let mut solutions = 0u64;
        let outcome = trace(&self.source.matrix, &self.clues, &mut self.run, |step| {
            solutions += u64::from(step == TraceStep::Solution);
            observer(step)
        });
        outcome.map_err(|reason| SearchError::stopped(reason, solutions))
    }

    fn find_first(&mut self, wanted: usize) -> Result<Vec<Solution<'p, P>>, SearchError> {
        self.find(|prepared, run, found| find_first(&prepared.matrix, wanted, run, found))
    }

    fn find(
        &mut self,
        finder: impl FnOnce(&Prepared, &mut Run, &mut Vec<Vec<u32>>) -> Result<(), StopReason>,
    ) -> Result<Vec<Solution<'p, P>>, SearchError> {
        let Some(prepared) = self.prepare_to_visit()? else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        finder(&prepared, &mut self.run, &mut found)
            .map_err(|reason| SearchError::stopped(reason, found.len() as u64))?;
        Ok(found.iter().map(|found| Solution::new(self.source, prepared.complete(found))).collect())
    }

    /// Shows `visitor` each solution's options, ascending, until it breaks. Nothing is allocated
    /// for each solution, and `visitor` runs on the calling thread.
    ///
    /// On one thread the order is the same on every run.
    pub fn visit(
        &mut self,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let Some(mut listing) = self.listing()? else { return Ok(()) };
        while listing.next(&mut self.run)?.is_some_and(|options| visitor(options).is_continue()) {}
        Ok(())
    }

    /// `None` if there is plainly no solution.
    pub(super) fn listing(&mut self) -> Result<Option<Listing>, SearchError> {
        let Some(prepared) = self.prepare_to_visit()? else { return Ok(None) };
        let group = self.listing_group(&prepared)?;
        let job = Job::new(Cow::Owned(prepared.matrix), Portion::equal(vec![Unit::whole()]));
        Ok(Some(Listing::new(job, prepared.origin, prepared.required, group)))
    }

    pub(super) fn listing_group(&self, prepared: &Prepared) -> Result<Option<Group>, SearchError> {
        let group =
            || Self::group(self.verified(&self.symmetries, prepared, true)?, &prepared.matrix);
        self.up_to_symmetry.then(group).transpose()
    }
}
