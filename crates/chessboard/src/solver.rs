//! The run behind every question about a placement.

use dlx::{Limits, Search, SearchError, Stats};

use crate::{Answer, Cell, Error, Placement};

/// One run of questions about a placement. Each records its work in the same statistics, whether it
/// finishes or is stopped, and is otherwise as the method of [`Placement`] with its name.
///
/// It serves the project's other packages, and is not part of the supported API.
#[doc(hidden)]
#[derive(Debug)]
pub struct PlacementRun<'a> {
    pub(crate) placement: &'a Placement,
    pub(crate) limits: Limits,
    pub(crate) stats: &'a mut Stats,
}

impl Placement {
    /// Starts a run, and with it the time limit for each run.
    #[doc(hidden)]
    pub fn solver<'a>(&'a self, limits: &Limits, stats: &'a mut Stats) -> PlacementRun<'a> {
        PlacementRun { placement: self, limits: limits.started(), stats }
    }

    /// Asks one question in a run of its own.
    pub(crate) fn answer<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(&mut PlacementRun<'_>) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        let mut stats = Stats::default();
        let value = ask(&mut self.solver(limits, &mut stats))?;
        Ok(Answer { value, stats })
    }
}

impl PlacementRun<'_> {
    /// Continues this run on another placement.
    pub(crate) fn on<'b>(&'b mut self, placement: &'b Placement) -> PlacementRun<'b> {
        placement.solver(&self.limits, self.stats)
    }

    /// Asks a search of the core within this run's limits, and records its work.
    pub(crate) fn search<'p, T>(
        &mut self,
        search: Search<'p, Cell>,
        ask: impl FnOnce(&mut Search<'p, Cell>) -> Result<T, SearchError>,
    ) -> Result<T, Error> {
        let mut search = search.limits(self.limits.clone());
        let outcome = ask(&mut search);
        self.stats.absorb(search.stats());
        Ok(outcome?)
    }
}
