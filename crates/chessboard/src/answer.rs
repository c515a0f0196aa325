use dlx::{Limits, Stats};

use crate::Error;

/// An answer, and how it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    value: T,
    work: Work,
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
        &self.work.methods
    }

    /// The nodes that searches visited; formulas and counters add none.
    pub fn nodes(&self) -> u64 {
        self.work.nodes
    }
}

/// The record of what has run so far for one answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    methods: Vec<&'static str>,
    nodes: u64,
}

impl Work {
    pub fn ran(&mut self, method: &'static str) {
        if !self.methods.contains(&method) {
            self.methods.push(method);
        }
    }

    pub fn visited(&mut self, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
    }

    pub fn searched(&mut self, stats: &Stats) {
        stats.methods().iter().for_each(|method| self.ran(method));
        self.visited(stats.nodes());
    }

    /// Adds an inner answer's work to this record.
    pub fn take<T>(&mut self, inner: Answer<T>) -> T {
        inner.methods().iter().for_each(|method| self.ran(method));
        self.visited(inner.nodes());
        inner.value
    }

    /// Passes on an error. No answer will carry this record, so the limits' observer gets it.
    pub fn stopped(&self, limits: &Limits, error: impl Into<Error>) -> Error {
        limits.report_unfinished(&self.methods, self.nodes);
        error.into()
    }

    pub fn conclude<T>(
        self,
        outcome: Result<T, impl Into<Error>>,
        limits: &Limits,
    ) -> Result<Answer<T>, Error> {
        let value = outcome.map_err(|error| self.stopped(limits, error))?;
        Ok(self.answer(value))
    }

    pub fn answer<T>(self, value: T) -> Answer<T> {
        Answer { value, work: self }
    }
}
