//! The methods of a problem that start a search.

use super::Search;
use crate::base::Count;
use crate::model::{Problem, Solution};

const UNLIMITED: &str = "a default search has no limit and takes every problem";

impl<K, P> Problem<K, P> {
    /// Configures a run: clues, limits, threads, engine.
    pub fn search(&self) -> Search<'_, P> {
        Search::new(&self.options)
    }

    /// Every solution, each found only when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_, P>> {
        self.search().solutions().map(|solution| solution.expect(UNLIMITED))
    }

    /// One solution, the same on every run.
    pub fn first(&self) -> Option<Solution<'_, P>> {
        self.search().first().expect(UNLIMITED)
    }

    /// The exact number of solutions.
    pub fn count(&self) -> Count {
        self.search().count().expect(UNLIMITED)
    }
}
