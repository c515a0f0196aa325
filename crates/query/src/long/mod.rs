//! Runs that take long: their checkpoints and shards.

mod divide;
mod merge;

use dlx::{Count, Goal};
use dlx_chessboard::labelled;

use crate::outcome::Answer;
use crate::record::{AnswerForm, Record};
pub(crate) use divide::{count, list};
pub use merge::Merger;

impl Record {
    /// This shard's own share of a count or a polynomial, once it is finished. A listing has none.
    pub fn answer(&self) -> Option<Answer> {
        let counts = self.workload.result().filter(|_| self.workload.goal() != Goal::Listing)?;
        Some(answer(&self.form, counts))
    }
}

/// The answer from the coefficients of a polynomial, or from a count as the only one.
pub(crate) fn answer(form: &AnswerForm, counts: Vec<Count>) -> Answer {
    let label = |(degree, count)| match form.labelled {
        Some(pieces) => labelled(count, pieces as usize + degree),
        None => count,
    };
    let counts = counts.into_iter().enumerate().map(label);
    let Some(terms) = form.terms else { return Answer::Count(counts.sum()) };
    let mut counts: Vec<_> = counts.collect();
    counts.resize(counts.len().max(terms as usize), Count::default());
    Answer::Polynomial(counts)
}
