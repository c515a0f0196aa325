//! How often each option is used.

use super::{Prepared, Search, stopped};
use crate::base::Count;
use crate::model::{Options, SearchError};
use crate::solve::counting::{Census, frequencies};

/// The answer of [`Search::frequencies`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frequencies {
    /// The number of solutions.
    pub solutions: Count,
    /// For each option, by its [index](crate::OptionId::index), how many of them have it.
    pub of_options: Vec<Count>,
}

impl Frequencies {
    /// `census` is that of the prepared matrix.
    pub(super) fn new<P>(source: &Options<P>, prepared: Option<&Prepared>, census: Census) -> Self {
        let (solutions, of_open) = census;
        let mut of_options = vec![Count::default(); source.payloads.len()];
        if let Some(Prepared { origin, required, .. }) = prepared {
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
        if self.up_to_symmetry {
            return Err(SearchError::Unsupported("frequencies are not taken up to symmetry"));
        }
        if self.needs_learning() {
            return self.frequencies_by_listing();
        }
        let (prepared, mut census) = (self.prepare_to_count()?, Census::default());
        if let Some(prepared) = &prepared {
            census = frequencies(prepared.matrix.clone(), !self.enumerate, &mut self.run)
                .map_err(stopped)?;
        }
        Ok(Frequencies::new(self.source, prepared.as_ref(), census))
    }
}
