//! The givens that leave a sudoku without a solution.

use dlx::{Clue, Conflict, Engine, Limits, OptionId, Stats};

use super::{Entry, Sudoku};
use crate::Error;

impl Sudoku {
    /// Givens that cannot hold together, none of which can be left out, in reading order, or `None`
    /// if there is a solution.
    ///
    /// It serves the project's other packages, and is not part of the supported API.
    #[doc(hidden)]
    pub fn why(
        &self,
        engine: Engine,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<Vec<String>>, Error> {
        // The sudoku's own model has no option for a given, so they are clues on the empty grid.
        let problem = Self { values: vec![0; self.values.len()], ..self.clone() }.problem();
        let is_given = |&option: &OptionId| {
            let Entry { row, column, value } = *problem.payload(option);
            self.values[usize::from(row) * self.size() + usize::from(column)] == value
        };
        let search = problem.search().engine(engine).limits(limits.clone());
        let mut search = search.require(problem.options().filter(is_given));
        let conflict = search.why();
        stats.absorb(search.stats());
        let Some(conflict) = conflict? else { return Ok(None) };
        let Conflict::Clues(clues) = conflict else { unreachable!("an empty grid has a solution") };
        let givens = problem.options().filter(|&option| clues.contains(&Clue::Require(option)));
        let describe = |entry: &Entry| format!("{} on {}", self.symbol(entry.value), entry.cell());
        Ok(Some(givens.map(|option| describe(problem.payload(option))).collect()))
    }
}
