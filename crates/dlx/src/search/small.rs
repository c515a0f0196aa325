//! The first try at every common question, which answers a small and easy problem at once.

use super::Search;
use crate::base::{Lists, Report};
use crate::engine::{Engine, direct};
use crate::instance::Verifier;

impl<P> Search<'_, P> {
    /// Up to `wanted` checked solutions, each with its options in ascending order. After `None` the run
    /// starts afresh.
    pub(super) fn find_directly(&mut self, wanted: usize) -> Option<Lists> {
        let mut solutions = Lists::with_capacity(16, 128);
        self.search_directly(wanted, |options| {
            let number = solutions.push(options.iter().copied());
            solutions.get_mut(number).sort_unstable();
        })?;
        let mut verifier = Verifier::new(&self.source.matrix);
        assert!(solutions.iter().all(|of| verifier.accepts(of)), "a search gave a wrong solution");
        Some(solutions)
    }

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
            && !self.has_side_constraints();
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
