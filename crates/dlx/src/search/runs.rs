//! The questions that are answered with solutions.

use std::ops::ControlFlow;

use super::listing::Listing;
use super::{Search, SearchError, Uniqueness};
use crate::schedule::hunt;
use crate::{OptionId, Solution};

impl<'p, P> Search<'p, P> {
    /// One solution, if there is any: the same on every run, with any number of threads.
    ///
    /// Restarts often find it long before [`solutions`](Self::solutions) would give its first.
    pub fn first(&mut self) -> Result<Option<Solution<'p, P>>, SearchError> {
        Ok(self.hunt(1)?.pop())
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
            found = self.hunt(2)?.len();
        }
        Ok([Uniqueness::None, Uniqueness::Unique, Uniqueness::Multiple][found])
    }

    fn hunt(&mut self, wanted: usize) -> Result<Vec<Solution<'p, P>>, SearchError> {
        let Some(prepared) = self.prepare_to_visit()? else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        hunt(&prepared.matrix, wanted, &mut self.run, &mut found)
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
        let mut listing = self.listing()?;
        while listing.next(&mut self.run)?.is_some_and(|options| visitor(options).is_continue()) {}
        Ok(())
    }

    /// The solutions, found as they are asked for. After an error it ends.
    pub fn solutions(mut self) -> impl Iterator<Item = Result<Solution<'p, P>, SearchError>> {
        let mut state = Some(self.listing());
        let next = move || {
            let found = state.take()?.and_then(|mut listing| {
                let options = listing.next(&mut self.run)?;
                let solution =
                    options.map(|ids| Solution::new(self.source, ids.iter().map(|id| id.0)));
                state = Some(Ok(listing));
                Ok(solution)
            });
            found.transpose()
        };
        std::iter::from_fn(next).fuse()
    }

    fn listing(&mut self) -> Result<Listing, SearchError> {
        let prepared = self.prepare_to_visit()?;
        let group = prepared.as_ref().filter(|_| self.up_to_symmetry).map(|prepared| {
            Self::group(self.verified(&self.symmetries, prepared, true)?, &prepared.matrix)
        });
        Ok(Listing::new(prepared, group.transpose()?))
    }
}
