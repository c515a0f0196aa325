//! The givens and pencil marks that leave a sudoku without a solution.

use dlx::{Clue, Conflict, Engine, OptionId};

use super::Sudoku;
use crate::error::Error;
use crate::run::Run;

impl Sudoku {
    /// Givens and missing candidates that cannot hold together, none of which can be left out, in
    /// reading order, or `None` if there is a solution.
    pub fn why(&self, engine: Engine, run: &mut Run) -> Result<Option<Vec<String>>, Error> {
        // The sudoku's own model has no option for a given, so they are clues on the empty grid.
        let values = vec![0; self.values.len()];
        let problem = Self { values, excluded: Vec::new(), ..self.clone() }.problem();
        let entry = |option: OptionId| *problem.payload(option);
        let is_given = |&of: &OptionId| self.values[self.index(entry(of))] == entry(of).value;
        let search = (problem.search().engine(engine))
            .require(problem.options().filter(is_given))
            .forbid(problem.options().filter(|&option| self.excludes(entry(option))));
        let Some(conflict) = run.ask(search, |of| of.why())? else {
            return Ok(None);
        };
        let Conflict::Clues(clues) = conflict else { unreachable!("an empty grid has a solution") };
        let describe = |option| {
            let kinds = [(Clue::Require(option), ""), (Clue::Forbid(option), "no ")];
            let (_, prefix) = kinds.into_iter().find(|(clue, _)| clues.contains(clue))?;
            let entry = entry(option);
            Some(format!("{prefix}{} on {}", self.symbol(entry.value), entry.cell()))
        };
        Ok(Some(problem.options().filter_map(describe).collect()))
    }
}
