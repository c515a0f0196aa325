//! Plain depth-first search, the reference. It shares no code with the model or the counters.

mod masks;
mod walk;

use std::ops::ControlFlow;

use dlx::{Count, Limits, SearchError, StopReason};

use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};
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
        self.placement.answer(self.limits, |run| {
            let mut found = 0u64;
            let outcome = match run.dfs_pieces()? {
                Some(pieces) if masks::applies(run.placement) => {
                    masks::count(run.placement, pieces, &run.limits, &mut found)
                }
                pieces => run.walk(pieces, |_| {
                    found += 1;
                    ControlFlow::Continue(())
                }),
            };
            outcome.map_err(|reason| stopped(reason, found))?;
            Ok(found.into())
        })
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
        self.placement.answer(self.limits, |run| {
            let pieces = run.dfs_pieces()?;
            let (mut found, mut sorted) = (0u64, Vec::new());
            let outcome = run.walk(pieces, |cells| {
                found += 1;
                cells.clone_into(&mut sorted);
                sorted.sort();
                visitor(&sorted)
            });
            outcome.map_err(|reason| stopped(reason, found))
        })
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn polynomial(&self) -> Result<Answer<Vec<Count>>, Error> {
        self.placement.answer(self.limits, |run| {
            let mut counts = Vec::<u64>::new();
            run.walk_every_size(|cells| {
                counts.resize(counts.len().max(cells.len() + 1), 0);
                counts[cells.len()] += 1;
            })?;
            Ok(counts.into_iter().map(Count::from).collect())
        })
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
        self.placement.answer(self.limits, |run| {
            let mut sums = Vec::<Count>::new();
            run.walk_every_size(|cells| {
                let product: Count = cells.iter().map(|&cell| Count::from(weight(cell))).product();
                if !product.is_zero() {
                    sums.resize(sums.len().max(cells.len() + 1), Count::default());
                    sums[cells.len()] += &product;
                }
            })?;
            Ok(sums)
        })
    }

    /// As [`Placement::resolve`], by trying one number of pieces after another.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it.
    pub fn resolve(&self) -> Result<Answer<Placement>, Error> {
        self.placement.answer(self.limits, |run| {
            let amount = run.dfs_pieces()?.map_or(Amount::Any, Amount::Exactly);
            Ok(run.placement.with_amount(amount))
        })
    }
}

impl PlacementRun<'_> {
    /// The number of pieces that the amount stands for, or `None` for any.
    fn dfs_pieces(&mut self) -> Result<Option<usize>, Error> {
        self.stats.note("dfs");
        let (placement, required) = (self.placement, self.placement.required.len());
        let mut exists = |placement: &Placement, pieces: usize| {
            let mut found = false;
            let outcome = self.on(placement).walk(Some(pieces), |_| {
                found = true;
                ControlFlow::Break(())
            });
            outcome.map(|()| found)
        };
        // A placement that cannot be extended dominates, so only `Min` needs that rule.
        let undominated = placement.clone().dominate(false);
        let mut pieces = required;
        match placement.amount {
            Amount::Exactly(pieces) => return Ok(Some(pieces)),
            Amount::Any => return Ok(None),
            _ if !exists(&undominated, required)? => {}
            Amount::Min => {
                while !exists(placement, pieces)? {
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

    fn walk_every_size(&mut self, mut visitor: impl FnMut(&[Cell])) -> Result<(), StopReason> {
        self.stats.note("dfs");
        self.walk(None, |cells| {
            visitor(cells);
            ControlFlow::Continue(())
        })
    }

    fn walk(
        &mut self,
        pieces: Option<usize>,
        visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let mut walk = Walk::new(self.placement);
        let outcome = walk.run(pieces, &self.limits, visitor);
        self.stats.add_nodes(walk.nodes());
        outcome
    }
}

fn stopped(reason: StopReason, found: u64) -> Error {
    Error::Search(SearchError::stopped(reason, found))
}
