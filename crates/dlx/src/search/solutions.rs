//! The iterator over the solutions of a search.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::Search;
use super::listing::Listing;
use crate::base::Stats;
use crate::instance::OptionId;
use crate::model::{SearchError, Solution};

/// The iterator of [`Search::solutions`]. It ends after an error.
#[must_use]
pub struct Solutions<'p, P> {
    search: Search<'p, P>,
    /// The listing starts when the first solution is asked for.
    listing: Option<Listing>,
    is_over: bool,
}

impl<'p, P> Search<'p, P> {
    /// The solutions, found as they are asked for. On one thread their order is the same on every run.
    ///
    /// The whole listing is one question, so its time limit runs from the first request.
    pub fn solutions(self) -> Solutions<'p, P> {
        Solutions { search: self, listing: None, is_over: false }
    }
}

impl<P> Solutions<'_, P> {
    /// Shows `visitor` the options of each remaining solution, ascending, until it breaks. Unlike
    /// [`next`](Iterator::next), this allocates nothing for each solution.
    pub fn visit(
        &mut self,
        visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let mut show = self.search.source.with_ids(visitor);
        while self.advance()?.is_some_and(|options| show(options).is_continue()) {}
        Ok(())
    }

    /// The number of remaining solutions. This takes the place of [`Iterator::count`], which would
    /// count an error as one more solution. [`Search::count`] is usually far faster.
    pub fn count(mut self) -> Result<u64, SearchError> {
        let mut count = 0;
        while self.advance()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// What the search has done so far.
    pub fn stats(&self) -> &Stats {
        self.search.stats()
    }

    fn advance(&mut self) -> Result<Option<&[u32]>, SearchError> {
        // Every early return below ends the iterator.
        if std::mem::replace(&mut self.is_over, true) {
            return Ok(None);
        }
        if self.listing.is_none() {
            self.listing = self.search.listing()?;
        }
        let Some(listing) = &mut self.listing else { return Ok(None) };
        let found = listing.next(&mut self.search.run)?;
        self.is_over = found.is_none();
        Ok(found)
    }
}

impl<'p, P> Iterator for Solutions<'p, P> {
    type Item = Result<Solution<'p, P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        let source = self.search.source;
        let found = self.advance().transpose()?;
        Some(found.map(|options| Solution::new(source, options.iter().copied())))
    }
}

impl<P> FusedIterator for Solutions<'_, P> {}

impl<P> fmt::Debug for Solutions<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("search", &self.search).finish_non_exhaustive()
    }
}
