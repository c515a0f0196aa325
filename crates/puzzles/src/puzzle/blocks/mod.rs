use crate::{Error, Placed, Puzzle};
use dlx::{Limits, Stats};
impl Puzzle {
    #[doc(hidden)]
    pub fn tile_in_blocks(
        &self,
        seed: Option<u64>,
        _limits: &Limits,
        _stats: &mut Stats,
    ) -> Result<Option<Vec<Placed>>, Error> {
        Ok(self.construction().filter(|_| seed.is_none()))
    }
}
