//! The questions that are answered with solutions.

use std::ops::ControlFlow;

use super::learning::NEEDS_LEARNING;
use super::listing::Listing;
use super::{Prepared, Search, Uniqueness};
use crate::base::{Lists, StopReason};
use crate::engine::{Engine, Run, TraceStep, trace};
use crate::matrix::{Obstacle, OptionId};
use crate::model::{SearchError, Solution};
use crate::solve::first::{find_first, find_random};
use crate::solve::symmetry::Group;

impl<'p, P> Search<'p, P> {
    /// One solution, if there is any: the same on every run, with any number of threads.
    ///
    /// Searches, conflict learning and arithmetic take turns until one of them has the answer.
    pub fn first(&mut self) -> Result<Option<Solution<'p, P>>, SearchError> {
        Ok(self.first_few(1)?.pop())
    }

    /// Whether there is no solution, one, or more.
    pub fn uniqueness(&mut self) -> Result<Uniqueness, SearchError> {
        let mut found = 0;
        if self.up_to_symmetry {
            self.visit(|_| {
                found += 1;
                if found < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        } else if let Some(solutions) = self.search_directly(2, |_| {}) {
            found = solutions;
        } else {
            found = self.first_by_portfolio(2)?.len();
        }
        Ok(Uniqueness::of(found))
    }

    /// `count` different solutions, or all if there are fewer. They are found as [`first`](Self::first)
    /// finds one, so two show a puzzle's author quickly where it is ambiguous.
    pub fn first_few(&mut self, count: usize) -> Result<Vec<Solution<'p, P>>, SearchError> {
        let (source, mut found) = (self.source, Vec::new());
        let keep = |options: &[u32]| found.push(Solution::new(source, options.iter().copied()));
        if self.search_directly(count, keep).is_none() {
            return self.first_by_portfolio(count);
        }
        found.sort_unstable_by(|a, b| a.options().cmp(b.options()));
        Ok(found)
    }

    fn first_by_portfolio(&mut self, count: usize) -> Result<Vec<Solution<'p, P>>, SearchError> {
        if count > 0 && self.kept.is_some() {
            let found = self.find_incrementally(count)?.into_iter();
            return Ok(found.map(|options| Solution::new(self.source, options)).collect());
        } else if self.needs_learning() {
            return self
                .find_by_learning(count, |of, run, found| of.several(count, None, run, found));
        }
        let prepared = self.prepare_to_find()?;
        self.find(prepared, count, |prepared, run, found| {
            find_first(&prepared.matrix, count, run, found)
        })
    }

    /// `count` different solutions that are drawn at random, or all if there are fewer. Each comes
    /// about as fast as the first, but unlike a [`sample`](Self::sample) they are not equally likely.
    pub fn random(&mut self, count: usize, seed: u64) -> Result<Vec<Solution<'p, P>>, SearchError> {
        if self.needs_learning() {
            let seed = Some(seed);
            return self
                .find_by_learning(count, |of, run, found| of.several(count, seed, run, found));
        }
        let prepared = self.prepare_to_find()?;
        self.find(prepared, count, |prepared, run, found| {
            find_random(&prepared.matrix, count, seed, run, found)
        })
    }

    /// Shows `observer` each step of a plain search, until it breaks: for learning the method, or
    /// for seeing where a model goes wrong. It runs on the links, with one thread and no shortcut.
    pub fn trace(
        &mut self,
        mut observer: impl FnMut(TraceStep) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        self.start_run()?;
        if self.needs_learning() {
            return Err(NEEDS_LEARNING);
        }
        if self.up_to_symmetry || !matches!(self.run.engine, Engine::Auto | Engine::Links) {
            return Err(SearchError::Unsupported("only the plain search on the links is traced"));
        }
        if let Some(Obstacle::Clash { .. } | Obstacle::RequiredAndForbidden { .. }) =
            self.obstacle()
        {
            let _ = observer(TraceStep::Blocked);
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

    pub(super) fn find(
        &mut self,
        prepared: Option<Prepared>,
        wanted: usize,
        finder: impl FnOnce(&Prepared, &mut Run, &mut Vec<Vec<u32>>) -> Result<(), StopReason>,
    ) -> Result<Vec<Solution<'p, P>>, SearchError> {
        let Some(prepared) = prepared.filter(|_| wanted > 0) else {
            return Ok(Vec::new());
        };
        let mut found = Vec::new();
        finder(&prepared, &mut self.run, &mut found)
            .map_err(|reason| SearchError::stopped(reason, found.len() as u64))?;
        Ok(found.iter().map(|found| Solution::new(self.source, prepared.complete(found))).collect())
    }

    /// Lists the solutions for a question that is answered by visiting them.
    pub(super) fn visit(
        &mut self,
        visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let show = self.source.with_ids(visitor);
        self.listing()?.map_or(Ok(()), |listing| listing.visit(&mut self.run, show))
    }

    /// `None` if there is plainly no solution.
    pub(super) fn listing(&mut self) -> Result<Option<Listing>, SearchError> {
        if self.needs_learning() {
            return self.list_by_learning().map(Some);
        }
        let mut solutions = Lists::with_capacity(16, 128);
        let keep = |options: &[u32]| {
            let number = solutions.push(options.iter().copied());
            solutions.get_mut(number).sort_unstable();
        };
        if self.search_directly(usize::MAX, keep).is_some() {
            return Ok(Some(Listing::finished(solutions)));
        }
        let Some(prepared) = self.prepare_to_visit()? else { return Ok(None) };
        let group = self.listing_group(&prepared)?;
        Ok(Some(Listing::whole(prepared, group)))
    }

    pub(super) fn listing_group(
        &mut self,
        prepared: &Prepared,
    ) -> Result<Option<Group>, SearchError> {
        if !self.up_to_symmetry {
            return Ok(None);
        }
        let generators = self.verified(&self.symmetries, prepared, true)?;
        self.group(generators, &prepared.matrix).map(Some)
    }
}
