//! The settings of a question that is being answered, and the record of its work.

use std::ops::ControlFlow;

use dlx::{Limits, Search, SearchError, Stats, StopReason, Symmetry};

use crate::error::Error;
use crate::outcome::{Answer, Event, Outcome, Sink};
use crate::question::Question;

pub(crate) struct Context<'q> {
    pub question: &'q Question,
    pub limits: Limits,
    pub stats: Stats,
    /// For a question about classes, generators of their group, once that is known.
    pub generators: Vec<Symmetry>,
    /// Why there is no solution, once that is known.
    pub obstacle: Option<String>,
}

impl<'q> Context<'q> {
    pub fn new(question: &'q Question, limits: Limits) -> Self {
        Self { question, limits, stats: Stats::default(), generators: Vec::new(), obstacle: None }
    }

    pub fn conclude(self, answer: Result<Answer, Error>) -> Outcome {
        Outcome { answer, obstacle: self.obstacle, stats: self.stats }
    }

    /// The search with these settings.
    pub fn configure<'p, P>(&self, search: Search<'p, P>) -> Search<'p, P> {
        let search = search.engine(self.question.engine).limits(self.limits.clone());
        if self.question.enumerate { search.enumerate() } else { search }
    }

    /// Puts a question to the core under these settings, and records its work.
    pub fn run<'p, P, T>(
        &mut self,
        search: Search<'p, P>,
        work: impl FnOnce(&mut Search<'p, P>) -> Result<T, SearchError>,
    ) -> Result<T, Error> {
        let mut search = self.configure(search);
        let answer = work(&mut search);
        self.stats.absorb(search.stats());
        Ok(answer?)
    }
}

/// Reports an event at which a break cancels the run.
pub(crate) fn report(sink: &mut Sink<'_>, event: Event<'_>) -> Result<(), Error> {
    match sink(event) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(StopReason::Cancelled.into()),
    }
}
