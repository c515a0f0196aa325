//! Finds demands that leave a puzzle without a solution.

use dlx::Engine;
use dlx::plumbing::minimal_subset;

use crate::demands::{self, Demand};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::{blocks, most};

impl Puzzle {
    /// Statements that cannot hold together, none of which can be left out, or `None` if there is a
    /// solution. They are givens if there is a solution without those, and otherwise rules.
    pub fn why(&self, engine: Engine, run: &mut Run) -> Result<Option<Vec<String>>, Error> {
        let puzzle = if self.has_max() { &most::with_any_copies(self) } else { self };
        let is_tiled = engine == Engine::Auto && blocks::tile(puzzle, None, run)?.is_some();
        if is_tiled || !has_no_solution(puzzle, engine, run)? {
            return Ok(None);
        }
        let mut fail = |held: &[Demand], tried: &[Demand]| {
            has_no_solution(&demands::with_only(puzzle, &[held, tried].concat()), engine, run)
        };
        let constraints = puzzle.constraints()?;
        let (rules, givens) = (demands::of_rules(puzzle, &constraints), demands::of_givens(puzzle));
        let conflict = if givens.is_empty() || fail(&rules, &[])? {
            minimal_subset(rules, |rules| fail(&[], rules))?
        } else {
            minimal_subset(givens, |givens| fail(&rules, givens))?
        };
        Ok(Some(conflict.into_iter().map(|demand| demand.describe(puzzle)).collect()))
    }
}

fn has_no_solution(puzzle: &Puzzle, engine: Engine, run: &mut Run) -> Result<bool, Error> {
    run.limits.check()?;
    if engine == Engine::Auto && puzzle.obstacle().is_some() {
        run.stats.note("bound");
        return Ok(true);
    }
    let problem = puzzle.problem_within(&run.limits)?;
    Ok(run.ask(problem.search().engine(engine), |search| search.first())?.is_none())
}
