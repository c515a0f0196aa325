//! Solutions that need no full search: tilings in [`blocks`], and the lines that a setter had in mind
//! between the `ends` of a puzzle.
//!
//! Lines that may wander and leave cells empty give a search almost nothing to deduce. Setters draw
//! *taut* lines, which visit every point and never turn back beside themselves. Each corner of such a
//! line forces another one, all the way along a diagonal to an end, so a short search finds them.
//!
//! The method only adds rules. So what it finds is a solution, and its failure proves nothing.

use crate::constraint::LINK_NAME;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::rule::{Condition, Groups, Rule};
use crate::run::Run;
use crate::stock::Placed;
use crate::{blocks, model};

/// The search gives up after this many nodes for each cell. Published puzzles take up to 3.
const NODES_PER_CELL: u64 = 10;

impl Puzzle {
    /// A solution from a shortcut: a large tiling that is put together from small blocks and varies with
    /// the seed, or without a seed lines between [`ends`](crate::LinkRules::ends) that make no detour.
    /// `None` comes quickly, and says nothing about the puzzle.
    pub fn quick_solution(
        &self,
        seed: Option<u64>,
        run: &mut Run,
    ) -> Result<Option<Vec<Placed>>, Error> {
        let Some(taut) = tightened(self).filter(|_| seed.is_none()) else {
            return blocks::tile(self, seed, run);
        };
        let (problem, nodes) =
            (taut.problem_within(&run.limits)?, NODES_PER_CELL * self.open_count());
        let found = run.ask_within(problem.search(), nodes, |search| search.first())?.flatten();
        Ok(found.as_ref().map(model::pieces_of).inspect(|_| run.stats.note("taut")))
    }
}

/// The puzzle with taut lines. Its kinds and its links keep their numbers.
fn tightened(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut links = puzzle
        .links
        .clone()
        .filter(|links| !links.ends.is_empty() && !links.on_corners && links.degree.contains(2))?;
    links.degree = (2..=2).into();
    let mut taut = Puzzle { links: Some(links), network: Default::default(), ..puzzle.clone() };
    let windows = Rule::over([Groups::Windows([2, 2, 1])]).of([LINK_NAME]);
    taut.add_rule(windows.require(Condition::Count(0..=2))).ok()?;
    Some(taut)
}
