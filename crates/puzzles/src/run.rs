//! The limits and the statistics that all the searches for one question share.

use dlx::{Limits, Search, SearchError, Solution, Stats, StopReason};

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

    /// Asks a search for solutions that would be welcome but are not needed. There are none if it
    /// takes more than this many nodes.
    pub(crate) fn ask_briefly<'p, P>(
        &mut self,
        search: Search<'p, P>,
        nodes: u64,
        question: impl FnOnce(&mut Search<'p, P>) -> Result<Vec<Solution<'p, P>>, SearchError>,
    ) -> Result<Vec<Solution<'p, P>>, Error> {
        let nodes = nodes.min(self.limits.most_nodes());
        let mut search = search.limits(self.limits.clone().threads(1)).node_limit(nodes);
        let outcome = question(&mut search);
        self.stats.add_nodes(search.stats().nodes());
        match outcome {
            Err(SearchError::Stopped { reason: StopReason::NodeLimit, .. }) => Ok(Vec::new()),
            // The stop loses its lower bound, because the search's solutions are not all the puzzle's.
            Err(SearchError::Stopped { reason, .. }) => Err(reason.into()),
            outcome => Ok(outcome?),
        }
    }
}
