//! Adds givens to a sudoku until it has one solution, and no more of them than that takes.

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, Limits, OptionId, Stats, Uniqueness};
use dlx_grid::Board;

use super::{Entry, Sudoku};
use crate::error::Error;
use crate::generate::{orbits, pair_of};
use crate::run::Run;

impl Sudoku {
    /// This sudoku with givens added, so that it has exactly one solution and none of the new givens
    /// can go. The result is `None` if it has no solution. The seed picks the solution and the givens.
    ///
    /// ```
    /// let empty = dlx_puzzles::Sudoku::new(3, 3, vec![0; 81])?;
    /// let sudoku = empty.generate(1, &dlx::Limits::default())?.unwrap();
    /// assert_eq!(sudoku.problem().count(), 1);
    /// # Ok::<(), dlx_puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the limits stop it.
    pub fn generate(&self, seed: u64, limits: &Limits) -> Result<Option<Self>, Error> {
        let stats = &mut Stats::default();
        Ok(self.generate_solved((seed, false), &mut Run::new(limits, stats))?.map(|of| of.0))
    }

    /// As [`generate`](Self::generate), with the entries that solve it. With `is_symmetric`, two givens
    /// that a half turn exchanges stay or go together.
    pub fn generate_solved(
        &self,
        (seed, is_symmetric): (u64, bool),
        run: &mut Run,
    ) -> Result<Option<(Self, Vec<Entry>)>, Error> {
        let (problem, mut random) = (self.problem(), Random::new(seed));
        let drawn = run.ask(problem.search(), |search| search.random(1, random.word()));
        let Some(solution) = drawn?.pop() else { return Ok(None) };
        let mut search = problem.search().limits(run.limits.clone());
        let board = Board::new(self.size(), self.size())?;
        let placed = |&of: &OptionId| (pair_of(&board, problem.payload(of).cell()), of);
        let options = orbits(solution.options().iter().map(placed), is_symmetric, &mut random);
        let with = |options: &[OptionId]| self.with(options.iter().map(|&of| *problem.payload(of)));
        let givens = minimal_subset(options, |givens| -> Result<bool, Error> {
            run.limits.check()?;
            let givens = &givens.concat();
            if let Some(solutions) = with(givens).solutions_by_shortcut(2) {
                run.stats.note("bitboards");
                return Ok(solutions.len() == 1);
            }
            let verdict = search.assume(givens.iter().copied().map(Clue::Require)).uniqueness();
            run.stats.absorb(search.stats());
            Ok(verdict? == Uniqueness::Unique)
        });
        let givens = givens?.concat();
        let rest = solution.options().iter().filter(|option| !givens.contains(option));
        Ok(Some((with(&givens), rest.map(|&option| *problem.payload(option)).collect())))
    }
}
