//! Finds demands that leave a puzzle without a solution.

use dlx::Engine;
use dlx::plumbing::minimal_subset;

use crate::demands::{self, Demand};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::{blocks, most};

/// Fewer demands can be far harder to refute than all. So a test first gets twice the nodes of the whole
/// proof, and this many more. Those that are left open are repeated with `GROWTH` times as many.
const LEAST_NODES: u64 = 1000;
const GROWTH: u64 = 8;
/// A clash that takes more tests than this has too many rules to be worth naming beside its givens.
const MOST_TESTS: usize = 80;
/// On a board with more cells than this, an argument by area or colours says more than a list of cells.
const MOST_LISTED_CELLS: usize = 12;

impl Puzzle {
    /// Statements that cannot hold together, none of which can be left out, or `None` if there is a
    /// solution. They are givens and any few rules that those break, or rules alone if there is no solution
    /// even without the givens. If a limit stops the search for them, `stopped` gets those that are left.
    pub fn why(
        &self,
        engine: Engine,
        run: &mut Run,
        stopped: impl FnOnce(Vec<String>),
    ) -> Result<Option<Vec<String>>, Error> {
        let puzzle = if self.has_max() { &most::with_any_copies(self) } else { self };
        let is_tiled = engine == Engine::Auto && blocks::tile(puzzle, None, run)?.is_some();
        if is_tiled || has_no_solution(puzzle, engine, u64::MAX, run)? == Some(false) {
            return Ok(None);
        }
        let (constraints, mut nodes) = (puzzle.constraints()?, 2 * run.stats.nodes() + LEAST_NODES);
        let (mut held, mut conflict) =
            (demands::of_rules(puzzle, &constraints), demands::of_givens(puzzle));
        let by_argument = demands::with_only(puzzle, &held).obstacle();
        if by_argument.is_some() && puzzle.board.free_count() > MOST_LISTED_CELLS {
            return Ok(Some(Vec::from_iter(by_argument)));
        }
        let mut fail = |demands: [&[Demand]; 2], nodes| {
            let mut demands = demands.concat();
            demands.reverse();
            has_no_solution(&demands::with_only(puzzle, &demands), engine, nodes, run)
        };
        // The last demands are the first to be left out, so that a clue is blamed before a rule of the game.
        held.reverse();
        conflict.reverse();
        let describe =
            |demands: &[Demand]| demands.iter().rev().map(|of| of.describe(puzzle)).collect();
        let mut is_minimal = false;
        while !std::mem::replace(&mut is_minimal, true) {
            let outcome = minimal_subset(conflict.clone(), |tried| -> Result<bool, Error> {
                let verdict = fail([&held, tried], nodes)?;
                // The rules alone may be far harder to solve than the puzzle, so that test may stay open.
                is_minimal &= verdict.is_some() || tried.is_empty();
                verdict.filter(|&fails| fails).inspect(|_| conflict = tried.to_vec());
                Ok(verdict == Some(true))
            });
            if let Err(stop) = outcome {
                stopped(describe(&conflict));
                return Err(stop);
            } else if conflict.is_empty() && !held.is_empty() {
                (conflict, is_minimal) = (std::mem::take(&mut held), false);
            } else if !is_minimal {
                nodes = nodes.saturating_mul(GROWTH);
            }
        }
        let mut tests = 0..MOST_TESTS;
        let broken = minimal_subset(held, |tried| {
            tests.next().and_then(|_| fail([tried, &conflict], nodes).ok()?).ok_or(())
        });
        Ok(Some(describe(&[broken.unwrap_or_default(), conflict].concat())))
    }
}

/// The result is `None` if this many nodes do not settle it.
fn has_no_solution(
    puzzle: &Puzzle,
    engine: Engine,
    nodes: u64,
    run: &mut Run,
) -> Result<Option<bool>, Error> {
    run.limits.check()?;
    if engine == Engine::Auto && puzzle.obstacle().is_some() {
        run.stats.note("bound");
        return Ok(Some(true));
    }
    let problem = puzzle.problem_to_solve(&run.limits)?;
    let found = run.ask_within(problem.search().engine(engine), nodes, |search| search.first())?;
    Ok(found.map(|first| first.is_none()))
}
