//! The limits and the statistics that all the searches for one question share.

use dlx::{Limits, Search, SearchError, Stats, StopReason};

use crate::error::Error;

/// The limits that the searches for one question keep to, and the statistics that they add to.
#[derive(Debug)]
pub struct Run<'s> {
    pub(crate) limits: Limits,
    pub(crate) stats: &'s mut Stats,
}

impl<'s> Run<'s> {
    /// Starts the clock of the time limit.
    pub fn new(limits: &Limits, stats: &'s mut Stats) -> Self {
        Self { limits: limits.started(), stats }
    }

    /// Puts a question to a search under the run's limits, and adds its statistics to the run's.
    pub(crate) fn ask<'p, P, T>(
        &mut self,
        search: Search<'p, P>,
        question: impl FnOnce(&mut Search<'p, P>) -> T,
    ) -> T {
        let mut search = search.limits(self.limits.clone());
        let answer = question(&mut search);
        self.stats.absorb(search.stats());
        answer
    }

    /// The same for a question that can be done without. The result is `None` if it takes more than this
    /// many nodes, which it counts on one thread so that runs repeat.
    pub(crate) fn ask_within<'p, P, T>(
        &mut self,
        search: Search<'p, P>,
        nodes: u64,
        question: impl FnOnce(&mut Search<'p, P>) -> Result<T, SearchError>,
    ) -> Result<Option<T>, Error> {
        let is_last_try = nodes >= self.limits.most_nodes();
        let limits = self.limits.clone();
        let limits = if is_last_try { limits } else { limits.threads(1).node_limit(nodes) };
        match Run::new(&limits, self.stats).ask(search, question) {
            Err(SearchError::Stopped { reason: StopReason::NodeLimit, .. }) if !is_last_try => {
                Ok(None)
            }
            // The stop loses its lower bound, because the search's solutions are not all the puzzle's.
            Err(SearchError::Stopped { reason, .. }) => Err(reason.into()),
            outcome => Ok(Some(outcome?)),
        }
    }
}
