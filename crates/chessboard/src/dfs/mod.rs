//! Plain depth-first search, the reference. It shares no code with the model or the counters.

mod walk;

use std::ops::ControlFlow::{self, Break, Continue};

use dlx::{Count, Limits, Stats};
use num_bigint::BigUint;

use crate::{Amount, Answer, Cell, Error, Placement};

/// Plain row-by-row depth-first search on one thread: the reference that everything else is tested against.
///
/// It takes every piece, rule and size, and visits every solution. The time limit or the cancel token
/// of its [`Limits`] ends a question with [`Error::Search`], whose lower bound is the solutions seen.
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
    pub fn count(&self) -> Result<Answer<Count>, Error> {
        self.answer(|limits, stats| {
            let pieces = self.pieces(limits, stats)?;
            walk::visit(self.placement, pieces, limits, stats, |_| Continue(())).map(Count::from)
        })
    }

    /// Hands each solution to `visitor`, its cells in reading order, until that breaks.
    pub fn visit(
        &self,
        mut visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<Answer<()>, Error> {
        self.answer(|limits, stats| {
            let (pieces, mut sorted) = (self.pieces(limits, stats)?, Vec::new());
            let show = |cells: &[Cell]| {
                cells.clone_into(&mut sorted);
                sorted.sort();
                visitor(&sorted)
            };
            walk::visit(self.placement, pieces, limits, stats, show).map(drop)
        })
    }

    /// The numbers of solutions with 0, 1, 2, … pieces, whatever the amount, with no trailing zeros.
    pub fn polynomial(&self) -> Result<Answer<Vec<Count>>, Error> {
        self.weighted_polynomial(|_| 1)
    }

    /// The polynomial, where a solution counts as the product of its cells' weights.
    pub fn weighted_polynomial(
        &self,
        weight: impl Fn(Cell) -> u64,
    ) -> Result<Answer<Vec<Count>>, Error> {
        self.answer(|limits, stats| {
            let mut sums = Vec::new();
            walk::visit(self.placement, None, limits, stats, |cells| {
                sums.resize(sums.len().max(cells.len() + 1), BigUint::ZERO);
                sums[cells.len()] += cells.iter().map(|&cell| weight(cell)).product::<BigUint>();
                Continue(())
            })
            .map_err(Error::without_lower_bound)?;
            while sums.pop_if(|sum| *sum == BigUint::ZERO).is_some() {}
            Ok(sums.into_iter().map(Count::from_biguint).collect())
        })
    }

    /// As [`Placement::resolve`], by trying one number of pieces after another.
    pub fn resolve(&self) -> Result<Answer<Placement>, Error> {
        self.answer(|limits, stats| {
            let amount = self.pieces(limits, stats)?.map_or(Amount::Any, Amount::Exactly);
            Ok(self.placement.with_amount(amount))
        })
    }

    fn answer<T>(
        &self,
        ask: impl FnOnce(&Limits, &mut Stats) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        let mut stats = Stats::default();
        stats.note("dfs");
        Ok(Answer { value: ask(&self.limits.started(), &mut stats)?, stats })
    }

    /// The number of pieces that the amount stands for, or `None` for any.
    fn pieces(&self, limits: &Limits, stats: &mut Stats) -> Result<Option<usize>, Error> {
        let mut exists = |placement: &Placement, pieces: usize| {
            walk::visit(placement, Some(pieces), limits, stats, |_| Break(())).map(|seen| seen > 0)
        };
        // A placement that cannot be extended dominates, so only `Min` needs that rule.
        let undominated = self.placement.clone().dominate(false);
        let mut pieces = self.placement.required.len();
        match self.placement.amount {
            Amount::Exactly(_) | Amount::Any => return Ok(self.placement.piece_count()),
            _ if !exists(&undominated, pieces)? => {}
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
}
