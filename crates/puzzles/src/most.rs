//! The count `max`: the most copies that fit.

use dlx::{Engine, Limits, Objective, SearchError, Stats};

use crate::blocks;
use crate::error::Error;
use crate::model::pieces_of;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::stock::Placed;

/// The most copies, and a solution that has them.
type Optimum = (usize, Vec<Placed>);

impl Puzzle {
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
        Ok(self.resolve(Engine::Auto, &mut Run::new(limits, &mut Stats::default()), |_, _| {})?.0)
    }

    /// As [`with_most_copies`](Self::with_most_copies), with the number and a solution if there is
    /// one. `improved` gets the best solution and a proven ceiling each time that either improves.
    pub fn resolve(
        &self,
        engine: Engine,
        run: &mut Run,
        mut improved: impl FnMut(&[Placed], usize),
    ) -> Result<(Self, Option<Optimum>), Error> {
        let ((fullest, ceiling), any) = (fullest_by_area(self), with_any_copies(self));
        if engine == Engine::Auto
            && let Some(tiling) = blocks::tile(&fullest, None, run)?
        {
            improved(&tiling, ceiling);
            return Ok(with_copies_of(self, tiling));
        } else if any.obstacle().is_some() {
            run.stats.note("bound");
            return Ok((any, None));
        }
        let (problem, mut reported) = (any.problem_within(&run.limits)?, None);
        let is_counted = |&option: &_| self.copies_with_max(problem.payload(option).as_slice()) > 0;
        let objective = Objective::Most(problem.options().filter(is_counted).collect());
        let outcome = run.ask(problem.search().objective(objective).engine(engine), |search| {
            search.cheapest_few(1, |best, bound| {
                let (best, bound) = (pieces_of(best), bound.min(ceiling as u128) as usize);
                let state = (self.copies_with_max(&best), bound);
                if reported.replace(state) != Some(state) {
                    improved(&best, bound);
                }
            })
        });
        match outcome {
            // The stop loses its lower bound, because solutions with fewer copies are not the puzzle's.
            Err(SearchError::Stopped { reason, .. }) => Err(reason.into()),
            outcome => {
                Ok(outcome?.first().map_or((any, None), |of| with_copies_of(self, pieces_of(of))))
            }
        }
    }
}

/// The puzzle in which the smallest kind with `max` takes all the area that is to spare, and the
/// number of copies that this makes. No solution has more.
fn fullest_by_area(puzzle: &Puzzle) -> (Puzzle, usize) {
    let (stocks, mut fullest) = (&puzzle.stocks, with_any_copies(puzzle));
    let mut spare = puzzle.open_count().saturating_sub(puzzle.least_area()) as u32;
    let kinds = (0..stocks.len()).filter(|&kind| stocks[kind].is_max);
    if let Some(smallest) = kinds.clone().min_by_key(|&kind| stocks[kind].area) {
        let stock = &mut fullest.stocks[smallest];
        stock.count.0 += spare / stock.area as u32;
        spare %= stock.area as u32;
    }
    for stock in &mut fullest.stocks {
        stock.count.1 = stock.count.1.min(stock.count.0 + spare / stock.area as u32);
    }
    let ceiling =
        kinds.map(|of| fullest.stocks[of].count.0 as usize).fold(0, usize::saturating_add);
    (fullest, ceiling)
}

/// The puzzle in which the kinds with `max` may have any number of copies.
pub(crate) fn with_any_copies(puzzle: &Puzzle) -> Puzzle {
    let mut any = Puzzle { most_copies: None, ..puzzle.clone() };
    any.stocks.iter_mut().for_each(|stock| stock.is_max = false);
    any
}

/// The puzzle in which the kinds with `max` have as many copies in all as in the `best` solution. A
/// single such kind gets a plain count, because the proofs by area and colouring cannot use a total.
fn with_copies_of(puzzle: &Puzzle, best: Vec<Placed>) -> (Puzzle, Option<Optimum>) {
    let (mut fixed, copies) = (puzzle.clone(), puzzle.copies_with_max(&best) as u32);
    match &mut fixed.stocks.iter_mut().filter(|stock| stock.is_max).collect::<Vec<_>>()[..] {
        [] => {}
        [only] => (only.count, only.is_max) = ((copies, copies), false),
        _ => fixed.most_copies = Some(copies),
    }
    (fixed, Some((copies as usize, best)))
}
