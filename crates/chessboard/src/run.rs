//! The limits and statistics that the steps of a question share.

use dlx::{Limits, Search, SearchError, Stats};

use crate::model::attacks::Attacks;
use crate::{Error, Placement};

/// Questions about a placement that share one set of limits and one record of their work.
///
/// Unlike an [`Answer`](crate::Answer), the record also tells what a stopped question did.
///
/// ```
/// # use dlx_chessboard::{Board, Piece, Placement};
/// let (rooks, mut stats) = (Placement::new(Board::new(8, 8)?, Piece::rook()), dlx::Stats::default());
/// assert_eq!(rooks.solver(&dlx::Limits::default(), &mut stats).count()?, 40320);
/// assert_eq!(stats.methods(), ["ferrers"]);
/// # Ok::<(), dlx_chessboard::Error>(())
/// ```
#[derive(Debug)]
pub struct PlacementRun<'a> {
    pub(crate) placement: &'a Placement,
    pub(crate) limits: Limits,
    pub(crate) stats: &'a mut Stats,
}

impl Placement {
    /// Starts a run of questions, which records its work in `stats`.
    pub fn solver<'a>(&'a self, limits: &Limits, stats: &'a mut Stats) -> PlacementRun<'a> {
        PlacementRun { placement: self, limits: limits.started(), stats }
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::obstacle`], but within the limits. A board that is too large to examine has none.
    pub fn obstacle(&mut self) -> Result<Option<String>, Error> {
        match Attacks::new(self.placement, &self.limits) {
            Err(Error::ModelTooLarge) => Ok(None),
            attacks => Ok(attacks?.obstacle(&self.limits)?),
        }
    }

    /// The attacks of `placement`, or `None` if an obstacle shows that it has no solution.
    pub(crate) fn attacks_unless_refuted<'p>(
        &mut self,
        placement: &'p Placement,
    ) -> Result<Option<Attacks<'p>>, Error> {
        let attacks = Attacks::new(placement, &self.limits)?;
        if attacks.obstacle(&self.limits)?.is_some() {
            self.stats.note("bound");
            return Ok(None);
        }
        Ok(Some(attacks))
    }

    /// Continues this run on another placement.
    pub(crate) fn on<'b>(&'b mut self, placement: &'b Placement) -> PlacementRun<'b> {
        placement.solver(&self.limits, self.stats)
    }

    /// Puts a question to the core within this run's limits, and records its work.
    pub(crate) fn search<'p, P, T>(
        &mut self,
        search: Search<'p, P>,
        ask: impl FnOnce(&mut Search<'p, P>) -> Result<T, SearchError>,
    ) -> Result<T, Error> {
        let mut search = search.limits(self.limits.clone());
        let outcome = ask(&mut search);
        self.stats.absorb(search.stats());
        Ok(outcome?)
    }
}
