use crate::{Error, Puzzle};
use dlx::{Engine, Limits, SearchError, Stats};
impl Puzzle {
    #[doc(hidden)]
    pub fn why(
        &self,
        _engine: Engine,
        _limits: &Limits,
        _stats: &mut Stats,
    ) -> Result<Option<Vec<String>>, Error> {
        Err(SearchError::Unsupported("not yet written").into())
    }
}
