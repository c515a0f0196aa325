//! The run behind every question about a placement.

use dlx::{Limits, Search, SearchError, Stats};

use crate::{Answer, Cell, Error, Placement};

/// Questions about a placement that share one set of limits and one record of their work.
///
/// Unlike an [`Answer`], the record also tells what a stopped question did. Each method has the
/// errors of [`Placement::count`].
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

    /// Asks one question in a run of its own.
    pub(crate) fn answer<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(&mut PlacementRun<'_>) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        let mut stats = Stats::default();
        let value = ask(&mut self.solver(limits, &mut stats))?;
        Ok(Answer { value, stats })
    }
}

impl PlacementRun<'_> {
    /// Continues this run on another placement.
    pub(crate) fn on<'b>(&'b mut self, placement: &'b Placement) -> PlacementRun<'b> {
        placement.solver(&self.limits, self.stats)
    }

    /// Asks a search of the core within this run's limits, and records its work.
    pub(crate) fn search<'p, T>(
        &mut self,
        search: Search<'p, Cell>,
        ask: impl FnOnce(&mut Search<'p, Cell>) -> Result<T, SearchError>,
    ) -> Result<T, Error> {
        let mut search = search.limits(self.limits.clone());
        let outcome = ask(&mut search);
        self.stats.absorb(search.stats());
        Ok(outcome?)
    }
}
