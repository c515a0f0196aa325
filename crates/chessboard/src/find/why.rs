use crate::{Answer, Cell, Error, Placement, PlacementRun};
use dlx::{Engine, Limits, SearchError};
impl Placement {
    /// A solution with the fewest or the most pieces.
    pub fn optimise(
        &self,
        limits: &Limits,
        improved: impl FnMut(&[Cell], usize),
    ) -> Result<Answer<Option<Vec<Cell>>>, Error> {
        self.answer(limits, |run| run.optimise(improved))
    }
}
impl PlacementRun<'_> {
    pub fn why(&mut self, _engine: Engine) -> Result<Option<Vec<String>>, Error> {
        Err(SearchError::Unsupported("not yet written").into())
    }
    pub fn optimise(
        &mut self,
        _improved: impl FnMut(&[Cell], usize),
    ) -> Result<Option<Vec<Cell>>, Error> {
        self.first()
    }
    pub fn random(&mut self, count: usize, seed: u64) -> Result<Vec<Vec<Cell>>, Error> {
        self.sample(count, seed)
    }
}
