//! An answer with the record of its methods.

use dlx::Stats;

/// An answer, and how it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    pub(crate) value: T,
    pub(crate) stats: Stats,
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
        self.stats.methods()
    }

    /// The nodes that searches visited; formulas and counters add none.
    pub fn nodes(&self) -> u64 {
        self.stats.nodes()
    }
}
