use crate::{Error, Placed, Puzzle};
use dlx::{Limits, Stats};
impl Puzzle {
    /// Whether a kind has the count `max`, and that is not yet a number.
    pub fn has_max(&self) -> bool {
        self.most_copies.is_none() && self.stocks.iter().any(|stock| stock.is_max)
    }
    #[doc(hidden)]
    #[expect(clippy::type_complexity)]
    pub fn resolve(
        &self,
        _limits: &Limits,
        _stats: &mut Stats,
        _improved: impl FnMut(&[Placed], usize),
    ) -> Result<(Puzzle, Option<(usize, Vec<Placed>)>), Error> {
        Err(Error::Unresolved)
    }
}
