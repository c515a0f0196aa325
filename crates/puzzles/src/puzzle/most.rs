//! The count `max`: the most copies that fit.

use dlx::{Engine, Limits, Objective, SearchError, Stats};

use super::{Placed, Puzzle};
use crate::Error;

/// The most copies, and a solution that has them.
type Optimum = (usize, Vec<Placed>);

impl Puzzle {
    /// Whether a kind has the count `max`, and that is not yet a number.
    pub fn has_max(&self) -> bool {
        self.most_copies.is_none() && self.stocks.iter().any(|stock| stock.is_max)
    }

    /// The same puzzle, with the count `max` replaced by the number that it stands for. If no
    /// number has a solution, it is replaced by any number.
    ///
    /// ```
    /// # use dlx_puzzles::{Board, Kind, Puzzle};
    /// let mut puzzle = Puzzle::new(Board::new(5, 5)?);
    /// puzzle.add(Kind::new("T4".parse()?).max_count())?;
    /// let problem = puzzle.with_most_copies(&dlx::Limits::default())?.problem()?;
    /// assert_eq!(problem.first().unwrap().options().len(), 5);
    /// # Ok::<(), dlx_puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the limits stop it, or if the model would pass those of the [`dlx`] crate.
    pub fn with_most_copies(&self, limits: &Limits) -> Result<Self, Error> {
        if !self.has_max() {
            return Ok(self.clone());
        }
        Ok(self.resolve(Engine::Auto, limits, &mut Stats::default(), |_, _| {})?.0)
    }

    /// As [`with_most_copies`](Self::with_most_copies), with the number and a solution if there is
    /// one. `improved` gets the best solution and a proven ceiling each time that either improves.
    pub fn resolve(
        &self,
        engine: Engine,
        limits: &Limits,
        stats: &mut Stats,
        mut improved: impl FnMut(&[Placed], usize),
    ) -> Result<(Self, Option<Optimum>), Error> {
        let limits = &limits.started();
        let (fullest, ceiling) = self.fullest_by_area();
        let tiling = match engine {
            Engine::Auto => fullest.tile_in_blocks(None, limits, stats)?,
            _ => None,
        };
        let best = match tiling {
            Some(tiling) => Some(tiling).inspect(|tiling| improved(tiling, ceiling)),
            None => self.most_by_search(engine, limits, stats, improved)?,
        };
        let Some(best) = best else { return Ok((self.with_any_copies(), None)) };
        let copies = self.copies_with_max(&best);
        Ok((self.with_copies(copies as u32), Some((copies, best))))
    }

    /// How many of these pieces are of kinds with the count `max`.
    pub fn copies_with_max(&self, pieces: &[Placed]) -> usize {
        pieces
            .iter()
            .filter(|&&piece| self.stocks[piece.kind()].is_max && self.is_copy(piece))
            .count()
    }

    fn most_by_search(
        &self,
        engine: Engine,
        limits: &Limits,
        stats: &mut Stats,
        mut improved: impl FnMut(&[Placed], usize),
    ) -> Result<Option<Vec<Placed>>, Error> {
        let any = self.with_any_copies();
        if any.obstacle().is_some() {
            stats.note("bound");
            return Ok(None);
        }
        let problem = any.problem_within(limits)?;
        let is_counted = |piece: Placed| self.stocks[piece.kind()].is_max && self.is_copy(piece);
        let counted = problem.options().filter(|&id| problem.payload(id).is_some_and(is_counted));
        let pieces = |solution: &dlx::Solution<'_, Option<Placed>>| -> Vec<Placed> {
            solution.payloads().flatten().copied().collect()
        };
        let (ceiling, mut reported) = (self.fullest_by_area().1, None);
        let search = problem.search().objective(Objective::Most(counted.collect()));
        let mut search = search.engine(engine).limits(limits.clone());
        let outcome = search.cheapest_few(1, |best, bound| {
            let (best, bound) = (pieces(best), bound.min(ceiling as u128) as usize);
            let state = (self.copies_with_max(&best), bound);
            if reported.replace(state) != Some(state) {
                improved(&best, bound);
            }
        });
        stats.absorb(search.stats());
        match outcome {
            // Solutions with fewer copies say nothing about the number of the puzzle's.
            Err(SearchError::Stopped { reason, .. }) => Err(reason.into()),
            outcome => Ok(outcome?.first().map(pieces)),
        }
    }

    /// The puzzle in which the smallest kind with `max` takes all the area that is to spare, and
    /// the number of copies that this makes. No solution has more.
    fn fullest_by_area(&self) -> (Self, usize) {
        let mut fullest = self.with_any_copies();
        let mut spare = self.open_count().saturating_sub(self.least_area()) as u32;
        let kinds = || (0..self.stocks.len()).filter(|&kind| self.stocks[kind].is_max);
        if let Some(smallest) = kinds().min_by_key(|&kind| self.stocks[kind].area) {
            let stock = &mut fullest.stocks[smallest];
            stock.count.0 += spare / stock.area as u32;
            spare %= stock.area as u32;
        }
        for stock in &mut fullest.stocks {
            stock.count.1 = stock.count.1.min(stock.count.0 + spare / stock.area as u32);
        }
        let copies = kinds().map(|kind| fullest.stocks[kind].count.0 as usize);
        let ceiling = copies.fold(0, usize::saturating_add);
        (fullest, ceiling)
    }

    pub(super) fn with_any_copies(&self) -> Self {
        let mut any = Self { most_copies: None, ..self.clone() };
        any.stocks.iter_mut().for_each(|stock| stock.is_max = false);
        any
    }

    /// The puzzle in which the kinds with `max` have this many copies in all. A single such kind
    /// gets a plain count, because the proofs by area and colouring cannot use a total.
    fn with_copies(&self, copies: u32) -> Self {
        let mut fixed = self.clone();
        match &mut fixed.stocks.iter_mut().filter(|stock| stock.is_max).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => (only.count, only.is_max) = ((copies, copies), false),
            _ => fixed.most_copies = Some(copies),
        }
        fixed
    }
}
