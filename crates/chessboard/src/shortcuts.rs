//! The choice of a specialised counter. A new one is added to [`specialised`], and nowhere else.

use dlx::{Count, Limits};

use crate::answer::Work;
use crate::attacks::Attacks;
use crate::{Answer, Error, Placement};

impl Placement {
    /// As [`count`](Self::count), or `None` where that would just count the [`problem`](Self::problem).
    /// [`Amount::Min`](crate::Amount::Min) and `Max` are resolved first.
    pub fn count_by_shortcut(&self, limits: &Limits) -> Result<Option<Answer<Count>>, Error> {
        let mut work = Work::default();
        let placement = work.take(self.resolve(limits)?);
        let attacks = Attacks::new(&placement)?;
        work.ran("bound");
        Ok(attacks.obstacle(limits)?.map(|_| work.answer(Count::default())))
    }

    /// As [`polynomial`](Self::polynomial), or `None` where that would just use the [`problem`](Self::problem).
    pub fn polynomial_by_shortcut(
        &self,
        limits: &Limits,
    ) -> Result<Option<Answer<Vec<Count>>>, Error> {
        self.weighted_polynomial_by_shortcut(None, limits)
    }

    pub(crate) fn weighted_polynomial_by_shortcut(
        &self,
        _weights: Option<&[u64]>,
        _limits: &Limits,
    ) -> Result<Option<Answer<Vec<Count>>>, Error> {
        let mut work = Work::default();
        work.ran("bound");
        Ok(Attacks::new(self)?.clash().map(|_| work.answer(Vec::new())))
    }
}
