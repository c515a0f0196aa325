//! The two ways to ask a placement: for an [`Answer`], or through a [`Solver`].

use dlx::{Limits, Search, SearchError, Stats};

use crate::{Cell, Error, Placement};

/// An answer, and how it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    value: T,
    stats: Stats,
}

impl<T> Answer<T> {
    /// The answer itself.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The answer itself, without the record of how it was found.
    pub fn into_value(self) -> T {
        self.value
    }

    /// The names of the methods that ran, each once, in the order of their first use. They are
    /// for people to read, and may change between releases.
    pub fn methods(&self) -> &[&'static str] {
        self.stats.methods()
    }

    /// The nodes that searches visited; formulas and counters add none.
    pub fn nodes(&self) -> u64 {
        self.stats.nodes()
    }
}

/// One run of questions about a placement. Each records its work in the same statistics, whether it
/// finishes or is stopped, and is otherwise as the method of [`Placement`] with its name.
///
/// It serves the project's other packages, and is not part of the supported API.
#[doc(hidden)]
#[derive(Debug)]
pub struct Solver<'a> {
    pub(crate) placement: &'a Placement,
    pub(crate) limits: Limits,
    pub(crate) stats: &'a mut Stats,
}

impl Placement {
    /// Starts a run, and with it the time limit for each run.
    #[doc(hidden)]
    pub fn solver<'a>(&'a self, limits: &Limits, stats: &'a mut Stats) -> Solver<'a> {
        Solver { placement: self, limits: limits.started(), stats }
    }

    /// Asks one question in a run of its own.
    pub(crate) fn answer<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(&mut Solver<'_>) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        let mut stats = Stats::default();
        let value = ask(&mut self.solver(limits, &mut stats))?;
        Ok(Answer { value, stats })
    }
}

impl Solver<'_> {
    /// Continues this run on another placement.
    pub(crate) fn on<'b>(&'b mut self, placement: &'b Placement) -> Solver<'b> {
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
