//! Plain depth-first search, the reference. It shares no code with the model or the counters.

mod masks;
mod walk;

use std::ops::ControlFlow;

use dlx::{Count, Limits, SearchError, StopReason};

use crate::answer::Work;
use crate::{Amount, Answer, Cell, Error, Placement};
use walk::Walk;

/// Plain row-by-row depth-first search on one thread: the reference that everything else is tested
/// against, and the baseline of the benchmarks.
///
/// It takes every piece, rule and size, and visits every solution. It heeds the time limit and the
/// cancel token of its [`Limits`]; a stopped count carries the solutions seen as its lower bound.
///
/// ```
/// # use dlx_chessboard::{Board, Piece, Placement};
/// let queens = Placement::new(Board::new(8, 8)?, Piece::queen());
/// assert_eq!(*queens.dfs(&dlx::Limits::default()).count()?.value(), 92);
/// # Ok::<(), dlx_chessboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Dfs<'a> {
    placement: &'a Placement,
    limits: &'a Limits,
}

impl Placement {
    /// Plain depth-first search over this placement.
    pub fn dfs<'a>(&'a self, limits: &'a Limits) -> Dfs<'a> {
        Dfs { placement: self, limits }
    }
}

impl Dfs<'_> {
    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn count(&self) -> Result<Answer<Count>, Error> {
        let mut work = Work::default();
        let pieces = self.pieces(&mut work)?;
        let mut found = 0u64;
        let outcome = match pieces {
            Some(pieces) if masks::applies(self.placement) => {
                masks::count(self.placement, pieces, self.limits, &mut found)
            }
            _ => self.walk(pieces, &mut work, |_| {
                found += 1;
                ControlFlow::Continue(())
            }),
        };
        outcome.map_err(|reason| stopped(reason, found))?;
        Ok(work.answer(found.into()))
    }

    /// Hands each solution to `visitor`, its cells in reading order, until that breaks.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn visit(
        &self,
        mut visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<Answer<()>, Error> {
        let mut work = Work::default();
        let pieces = self.pieces(&mut work)?;
        let mut found = 0u64;
        let mut sorted = Vec::new();
        let outcome = self.walk(pieces, &mut work, |cells| {
            found += 1;
            cells.clone_into(&mut sorted);
            sorted.sort();
            visitor(&sorted)
        });
        outcome.map_err(|reason| stopped(reason, found))?;
        Ok(work.answer(()))
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn polynomial(&self) -> Result<Answer<Vec<Count>>, Error> {
        let mut counts = Vec::<u64>::new();
        let work = self.visit_every_size(|cells| {
            counts.resize(counts.len().max(cells.len() + 1), 0);
            counts[cells.len()] += 1;
        })?;
        Ok(work.answer(counts.into_iter().map(Count::from).collect()))
    }

    /// The polynomial, where a solution counts as the product of its cells' weights.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn weighted_polynomial(
        &self,
        weight: impl Fn(Cell) -> u64,
    ) -> Result<Answer<Vec<Count>>, Error> {
        let mut sums = Vec::<Count>::new();
        let work = self.visit_every_size(|cells| {
            let product: Count = cells.iter().map(|&cell| Count::from(weight(cell))).product();
            if !product.is_zero() {
                sums.resize(sums.len().max(cells.len() + 1), Count::default());
                sums[cells.len()] += &product;
            }
        })?;
        Ok(work.answer(sums))
    }

    /// As [`Placement::resolve`], by trying one number of pieces after another.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn resolve(&self) -> Result<Answer<Placement>, Error> {
        let mut work = Work::default();
        let amount = self.pieces(&mut work)?.map_or(Amount::Any, Amount::Exactly);
        Ok(work.answer(self.placement.with_amount(amount)))
    }

    /// The number of pieces, or `None` for any.
    fn pieces(&self, work: &mut Work) -> Result<Option<usize>, Error> {
        work.ran("dfs");
        let required = self.placement.required.len();
        let mut exists = |placement: &Placement, pieces: usize| {
            let mut found = false;
            let outcome = placement.dfs(self.limits).walk(Some(pieces), work, |_| {
                found = true;
                ControlFlow::Break(())
            });
            outcome.map(|()| found)
        };
        // A placement that cannot be extended dominates, so only `Min` needs that rule.
        let undominated = self.placement.clone().dominate(false);
        let mut pieces = required;
        match self.placement.amount {
            Amount::Exactly(pieces) => return Ok(Some(pieces)),
            Amount::Any => return Ok(None),
            _ if !exists(&undominated, required)? => {}
            Amount::Min => {
                while !exists(self.placement, pieces)? {
                    pieces += 1;
                }
            }
            Amount::Max => {
                while exists(&undominated, pieces + 1)? {
                    pieces += 1;
                }
            }
        }
        Ok(Some(pieces))
    }

    fn visit_every_size(&self, mut visitor: impl FnMut(&[Cell])) -> Result<Work, Error> {
        let mut work = Work::default();
        work.ran("dfs");
        self.walk(None, &mut work, |cells| {
            visitor(cells);
            ControlFlow::Continue(())
        })?;
        Ok(work)
    }

    fn walk(
        &self,
        pieces: Option<usize>,
        work: &mut Work,
        visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let mut walk = Walk::new(self.placement);
        let outcome = walk.run(pieces, self.limits, visitor);
        work.visited(walk.nodes());
        outcome
    }
}

fn stopped(reason: StopReason, found: u64) -> Error {
    Error::Search(SearchError::Stopped { reason, lower_bound: found.into() })
}
