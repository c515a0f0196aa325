//! The count `max`: the most copies that fit.

use dlx::{Engine, Objective, SearchError};

use crate::error::Error;
use crate::model::{self, pieces_of};
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::stock::Placed;
use crate::{blocks, obstacle};

/// A solution with the most copies, unless there is no solution. `improved` gets the best solution
/// and a proven ceiling each time that either improves.
pub(crate) fn find(
    puzzle: &Puzzle,
    engine: Engine,
    run: &mut Run,
    mut improved: impl FnMut(&[Placed], usize),
) -> Result<Option<Vec<Placed>>, Error> {
    let ((fullest, ceiling), any) = (fullest_by_area(puzzle), with_any_copies(puzzle));
    if engine == Engine::Auto
        && let Some(tiling) = blocks::tile(&fullest, None, run)?
    {
        improved(&tiling, ceiling);
        return Ok(Some(tiling));
    } else if obstacle::find(&any).is_some() {
        run.stats.note("bound");
        return Ok(None);
    }
    let (problem, mut reported) = (model::build(&any, &run.limits)?, None);
    let is_counted = |&option: &_| puzzle.copies_with_max(problem.payload(option).as_slice()) > 0;
    let objective = Objective::Most(problem.options().filter(is_counted).collect());
    let outcome = run.ask(problem.search().objective(objective).engine(engine), |search| {
        search.cheapest_few(1, |best, bound| {
            let (best, bound) = (pieces_of(best), bound.min(ceiling as u128) as usize);
            let state = (puzzle.copies_with_max(&best), bound);
            if reported.replace(state) != Some(state) {
                improved(&best, bound);
            }
        })
    });
    match outcome {
        // The stop loses its lower bound, because solutions with fewer copies are not the puzzle's.
        Err(SearchError::Stopped { reason, .. }) => Err(reason.into()),
        outcome => Ok(outcome?.first().map(pieces_of)),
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

/// The puzzle in which the kinds with `max` have this many copies in all. A single such kind gets a
/// plain count, because the proofs by area and colouring cannot use a total.
pub(crate) fn with_copies(puzzle: &Puzzle, copies: u32) -> Puzzle {
    let mut fixed = puzzle.clone();
    match &mut fixed.stocks.iter_mut().filter(|stock| stock.is_max).collect::<Vec<_>>()[..] {
        [] => {}
        [only] => (only.count, only.is_max) = ((copies, copies), false),
        _ => fixed.most_copies = Some(copies),
    }
    fixed
}
