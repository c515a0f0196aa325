//! The questions that a placement answers, each in a [`PlacementRun`] of its own.

use std::ops::ControlFlow;
use std::time::Duration;

use dlx::{Count, Limits, Stats, StopReason, Workload};

use crate::{Answer, Cell, Error, Placement, PlacementRun};

/// A solution has its cells in reading order. A question fails with [`Error::Search`] if the limits
/// stop it, and with [`Error::ModelTooLarge`] if it needs a model past the core's limits.
impl Placement {
    /// The number of solutions, by the fastest method that this crate knows.
    pub fn count(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        self.answer(limits, |run| run.count())
    }

    /// The number of classes of solutions under the group of [`symmetries`](Self::symmetries).
    pub fn count_up_to_symmetry(&self, limits: &Limits) -> Result<Answer<Count>, Error> {
        self.answer(limits, |run| {
            let placement = run.resolve()?;
            let group = run.on(&placement).symmetry_group(true)?;
            run.on(&placement).count_classes(group.generators)
        })
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    pub fn polynomial(&self, limits: &Limits) -> Result<Answer<Vec<Count>>, Error> {
        self.answer(limits, |run| run.polynomial())
    }

    /// One solution, which is the same on every run, or `None` if there is none.
    pub fn first(&self, limits: &Limits) -> Result<Answer<Option<Vec<Cell>>>, Error> {
        self.answer(limits, |run| run.first())
    }

    /// Shows `visitor` each solution once, until it breaks. On one thread the order is the same on
    /// every run.
    pub fn visit(
        &self,
        limits: &Limits,
        visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<Answer<()>, Error> {
        self.answer(limits, |run| run.visit(visitor))
    }

    /// `size` solutions, each drawn uniformly and independently, or none if there is no solution.
    /// A seed repeats the draws, on any threads. Together they must fit the memory limit.
    ///
    /// ```
    /// # use dlx_chessboard::{Board, Piece, Placement};
    /// let rooks = Placement::new(Board::new(100, 100)?, Piece::rook());
    /// let solutions = rooks.sample(2, 7, &dlx::Limits::default())?.into_value();
    /// assert_ne!(solutions[0], solutions[1]);
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    pub fn sample(
        &self,
        size: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Answer<Vec<Vec<Cell>>>, Error> {
        self.answer(limits, |run| {
            let (mut held, mut bytes, mut fits) = (Vec::new(), 0, true);
            run.visit_samples(size, seed, &mut |cells| {
                bytes += (size_of::<Vec<Cell>>() + size_of_val(cells)) as u64;
                fits = held.is_empty() || bytes <= limits.memory_bytes();
                held.push(cells.to_vec());
                if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            if fits { Ok(held) } else { Err(StopReason::MemoryLimit.into()) }
        })
    }

    /// The same placement, with the amount `min` or `max` replaced by the number that it stands for.
    /// If the required cells clash, no number has a solution, and the number of those cells is used.
    ///
    /// ```
    /// # use dlx_chessboard::{Amount, Board, Piece, Placement};
    /// let knights = Placement::new(Board::new(8, 8)?, Piece::knight()).amount(Amount::Max);
    /// assert_eq!(knights.resolve(&dlx::Limits::default())?.value().piece_count(), Some(32));
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    pub fn resolve(&self, limits: &Limits) -> Result<Answer<Placement>, Error> {
        self.answer(limits, |run| run.resolve())
    }

    /// Works on a [`workload`](Self::workload) for about `interval`, or until it is finished. The
    /// workload is up to date afterwards, also if a limit has stopped the count.
    pub fn advance(
        &self,
        workload: &mut Workload,
        interval: Duration,
        limits: &Limits,
    ) -> Result<Answer<()>, Error> {
        self.answer(limits, |run| run.advance(workload, interval))
    }

    /// Why there is no solution, in words, if that shows without search. `None` promises nothing,
    /// except for rooks and bishops on flat boards that need not be dominated.
    pub fn obstacle(&self) -> Option<String> {
        self.answer(&Limits::default(), |run| run.obstacle()).ok()?.into_value()
    }

    fn answer<T>(
        &self,
        limits: &Limits,
        ask: impl FnOnce(&mut PlacementRun<'_>) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        let mut stats = Stats::default();
        let value = ask(&mut self.solver(limits, &mut stats))?;
        Ok(Answer { value, stats })
    }
}
