//! Adds givens to a sudoku until it has one solution, and no more of them than that takes.

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, Limits, OptionId, Stats, Uniqueness};

use super::{Entry, Sudoku};
use crate::error::Error;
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
        Ok(self.generate_solved(seed, &mut Run::new(limits, &mut Stats::default()))?.map(|of| of.0))
    }

    /// As [`generate`](Self::generate), with the entries that solve it.
    pub fn generate_solved(
        &self,
        seed: u64,
        run: &mut Run,
    ) -> Result<Option<(Self, Vec<Entry>)>, Error> {
        let (problem, mut random) = (self.problem(), Random::new(seed));
        let drawn = run.ask(problem.search(), |search| search.random(1, random.word()));
        let Some(solution) = drawn?.pop() else { return Ok(None) };
        let Run { limits, stats } = run;
        let mut search = problem.search().limits(limits.clone());
        let mut options = solution.options().to_vec();
        random.shuffle(&mut options);
        let with = |options: &[OptionId]| self.with(options.iter().map(|&of| *problem.payload(of)));
        let givens = minimal_subset(options, |givens| -> Result<bool, Error> {
            limits.check()?;
            if let Some(solutions) = with(givens).solutions_by_shortcut(2) {
                stats.note("bitboards");
                return Ok(solutions.len() == 1);
            }
            let verdict = search.assume(givens.iter().copied().map(Clue::Require)).uniqueness();
            stats.absorb(search.stats());
            Ok(verdict? == Uniqueness::Unique)
        })?;
        let rest = solution.options().iter().filter(|option| !givens.contains(option));
        Ok(Some((with(&givens), rest.map(|&option| *problem.payload(option)).collect())))
    }
}
