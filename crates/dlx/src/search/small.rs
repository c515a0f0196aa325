//! The first try at every common question, which answers a small and easy problem at once.

use super::Search;
use crate::base::Report;
use crate::engine::{Engine, direct};

impl<P> Search<'_, P> {
    /// Shows `visit` up to `wanted` solutions, clues included, and says how many those were. After
    /// `None`, what it has seen must be dropped, and the run starts afresh. So all errors are left
    /// to that run.
    pub(super) fn search_directly(
        &mut self,
        wanted: usize,
        mut visit: impl FnMut(&[u32]),
    ) -> Option<usize> {
        let run = &self.run;
        let is_plain = run.engine == Engine::Auto
            && run.tuning.hand_off
            && !run.tuning.eager
            && self.limits.most_nodes() == u64::MAX
            && self.symmetries.is_empty()
            && self.kept.is_none()
            && !self.up_to_symmetry
            && !self.needs_learning();
        if !is_plain || self.check_options(&self.clues).is_err() {
            return None;
        }
        self.run.start(&self.limits, &self.source.matrix).ok()?;
        self.run.limits.check().ok()?;
        let found = direct::search(&self.source.matrix, &self.clues, wanted, &mut visit)?;
        self.run.note("direct");
        self.run.add_nodes(found.nodes);
        self.run.limits.report(Report::Done(1.0));
        Some(found.solutions)
    }
}
