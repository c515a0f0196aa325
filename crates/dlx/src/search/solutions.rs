//! Iterators over solutions, which borrow their problem or own it.

use std::fmt;
use std::iter::FusedIterator;

use super::Search;
use super::listing::Listing;
use crate::base::{Limits, Stats};
use crate::engine::Run;
use crate::matrix::OptionId;
use crate::model::{Problem, SearchError, Solution};

/// A listing with its settings, which needs nothing more of the problem.
struct Cursor {
    /// This is `None` after the last solution, and after an error has been handed out.
    listing: Option<Result<Listing, SearchError>>,
    limits: Limits,
    run: Run,
}

impl Cursor {
    fn new<P>(mut search: Search<'_, P>) -> Self {
        Self { listing: search.listing().transpose(), limits: search.limits, run: search.run }
    }
}

impl Iterator for Cursor {
    type Item = Result<Vec<OptionId>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.run.limits = self.limits.started();
        let found = match self.listing.as_mut()? {
            Ok(listing) => listing.next(&mut self.run).map(|found| found.map(<[_]>::to_vec)),
            Err(error) => Err(error.clone()),
        };
        if !matches!(found, Ok(Some(_))) {
            self.listing = None;
        }
        found.transpose()
    }
}

impl<'p, P> Search<'p, P> {
    /// The solutions, found as they are asked for. After an error it ends.
    ///
    /// For an iterator that borrows nothing or gives statistics, see [`Problem::into_solutions`].
    pub fn solutions(self) -> impl Iterator<Item = Result<Solution<'p, P>, SearchError>> {
        let source = self.source;
        Cursor::new(self)
            .map(move |found| Ok(Solution::new(source, found?.into_iter().map(|id| id.0))))
    }
}

impl<K, P> Problem<K, P> {
    /// Like [`Search::solutions`], but the iterator owns the problem, so it can be stored, returned
    /// or sent to another thread. `configure` sets clues, limits and engine; `|search| search` sets
    /// none.
    ///
    /// ```
    /// let mut builder = dlx::Problem::builder();
    /// builder.primary('a')?;
    /// let tea = builder.option("tea", ['a'])?;
    /// builder.option("coffee", ['a'])?;
    /// let mut solutions = builder.build().into_solutions(|search| search.forbid([tea]));
    ///
    /// let worker = std::thread::spawn(move || {
    ///     while let Some(Ok(options)) = solutions.next() {
    ///         assert_eq!(*solutions.problem().payload(options[0]), "coffee");
    ///     }
    ///     solutions.stats().nodes()
    /// });
    /// println!("{} nodes", worker.join().unwrap());
    /// # Ok::<(), dlx::BuildError>(())
    /// ```
    pub fn into_solutions(
        self,
        configure: impl FnOnce(Search<'_, P>) -> Search<'_, P>,
    ) -> IntoSolutions<K, P> {
        IntoSolutions { cursor: Cursor::new(configure(self.search())), problem: self }
    }
}

/// The iterator of [`Problem::into_solutions`]. It gives each solution's options in ascending
/// order, and ends after an error.
#[must_use]
pub struct IntoSolutions<K, P> {
    problem: Problem<K, P>,
    cursor: Cursor,
}

impl<K, P> IntoSolutions<K, P> {
    /// The problem, which has the options' payloads and costs.
    pub fn problem(&self) -> &Problem<K, P> {
        &self.problem
    }

    /// What the search has done so far, in all steps together.
    pub fn stats(&self) -> &Stats {
        &self.cursor.run.stats
    }
}

impl<K, P> Iterator for IntoSolutions<K, P> {
    type Item = Result<Vec<OptionId>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cursor.next()
    }
}

impl<K, P> FusedIterator for IntoSolutions<K, P> {}

impl<K, P> fmt::Debug for IntoSolutions<K, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IntoSolutions").field("stats", self.stats()).finish_non_exhaustive()
    }
}
