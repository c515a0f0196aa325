//! The demands that leave a puzzle without a solution.

use dlx::plumbing::minimal_subset;
use dlx::{Engine, Limits, Stats};

use super::Puzzle;
use super::demands::Demand;
use crate::Error;

impl Puzzle {
    /// Statements that cannot hold together, none of which can be left out, or `None` if there is a
    /// solution. They are givens if there is a solution without those, and otherwise rules.
    pub fn why(
        &self,
        engine: Engine,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<Vec<String>>, Error> {
        let limits = &limits.started();
        let puzzle = if self.has_max() { &self.with_any_copies() } else { self };
        let is_tiled =
            engine == Engine::Auto && puzzle.tile_in_blocks(None, limits, stats)?.is_some();
        if is_tiled || !puzzle.fails(engine, limits, stats)? {
            return Ok(None);
        }
        let mut fails = |held: &[Demand], tried: &[Demand]| {
            puzzle.demanding(held.iter().chain(tried).copied()).fails(engine, limits, stats)
        };
        let constraints = puzzle.constraints()?;
        let (rules, givens) = (puzzle.other_demands(&constraints), puzzle.givens());
        let conflict = if givens.is_empty() || fails(&rules, &[])? {
            minimal_subset(rules, |rules| fails(&[], rules))?
        } else {
            minimal_subset(givens, |givens| fails(&rules, givens))?
        };
        Ok(Some(conflict.into_iter().map(|demand| puzzle.describe(demand)).collect()))
    }

    /// Whether there is no solution.
    fn fails(&self, engine: Engine, limits: &Limits, stats: &mut Stats) -> Result<bool, Error> {
        limits.check()?;
        if engine == Engine::Auto && self.obstacle().is_some() {
            stats.note("bound");
            return Ok(true);
        }
        let problem = self.problem_within(limits)?;
        let mut search = problem.search().engine(engine).limits(limits.clone());
        let first = search.first();
        stats.absorb(search.stats());
        Ok(first?.is_none())
    }
}
