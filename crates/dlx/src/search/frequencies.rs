//! How often each option is used.

use super::Search;
use crate::base::Count;
use crate::instance::Instance;
use crate::model::{Options, SearchError};
use crate::plan::{Goal, solver};

/// The answer of [`Search::frequencies`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frequencies {
    /// The number of solutions.
    pub solutions: Count,
    /// For each option, by its [index](crate::OptionId::index), how many of them have it.
    pub of_options: Vec<Count>,
}

impl Frequencies {
    /// `of_open` has the frequencies of the instance's options.
    pub(super) fn new<P>(
        source: &Options<P>,
        instance: Option<&Instance>,
        solutions: Count,
        of_open: Vec<Count>,
    ) -> Self {
        let mut of_options = vec![Count::default(); source.payloads.len()];
        if let Some(Instance { origin, required, .. }) = instance {
            let of_required = required.iter().map(|option| (option, solutions.clone()));
            for (&option, frequency) in origin.iter().zip(of_open).chain(of_required) {
                of_options[option as usize] = frequency;
            }
        }
        Self { solutions, of_options }
    }
}

impl<P> Search<'_, P> {
    /// How many solutions have each option. Where a sweep counts them, this takes a few times as
    /// long as the count; otherwise it visits every solution.
    pub fn frequencies(&mut self) -> Result<Frequencies, SearchError> {
        self.refuse_classes("frequencies are not taken up to symmetry")?;
        let Some(instance) = self.prepare(Goal::Frequencies)? else {
            return Ok(Frequencies::new(self.source, None, Count::default(), Vec::new()));
        };
        let mut solver = solver(Goal::Frequencies, instance);
        solver.finish(&mut self.run)?;
        let (count, of_open) = (solver.findings.count.total(), solver.findings.frequencies);
        Ok(Frequencies::new(self.source, Some(&solver.asked), count, of_open))
    }
}
