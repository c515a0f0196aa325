//! The limits and the statistics that all the searches for one question share.

use dlx::{Limits, Search, Stats};

pub(crate) struct Run<'s> {
    pub limits: Limits,
    pub stats: &'s mut Stats,
}

impl<'s> Run<'s> {
    /// Starts the clock of the time limit.
    pub fn new(limits: &Limits, stats: &'s mut Stats) -> Self {
        Self { limits: limits.started(), stats }
    }

    /// Puts a question to a search under the run's limits, and adds its statistics to the run's.
    pub fn ask<'p, P, T>(
        &mut self,
        search: Search<'p, P>,
        question: impl FnOnce(&mut Search<'p, P>) -> T,
    ) -> T {
        let mut search = search.limits(self.limits.clone());
        let answer = question(&mut search);
        self.stats.absorb(search.stats());
        answer
    }
}
