//! Adds givens to a puzzle until it has one solution, and no more of them than that takes.

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, OptionId, Uniqueness};
use dlx_grid::Cell;
use foldhash::HashMap;

use crate::constraint::Selection;
use crate::error::Error;
use crate::need::Need;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::stock::Placed;
use crate::{model, obstacle};

/// Givens cannot tell apart two solutions that have the same kinds on the same cells. This many
/// solutions are drawn in the hope of one without such a twin.
const MOST_DRAWS: usize = 30;

type Givens = Vec<(Cell, Need)>;

/// The givens that leave only a random solution, and that solution, unless the puzzle has none.
pub(crate) fn givens(
    puzzle: &Puzzle,
    seed: u64,
    run: &mut Run,
) -> Result<Option<(Givens, Vec<Placed>)>, Error> {
    if obstacle::find(puzzle).is_some() {
        run.stats.note("bound");
        return Ok(None);
    }
    let (problem, mut random) = (model::build(puzzle, &run.limits)?, Random::new(seed));
    for _ in 0..MOST_DRAWS {
        let drawn = run.ask(problem.search(), |search| search.random(1, random.word()))?;
        let Some(pieces) = drawn.first().map(model::pieces_of) else { return Ok(None) };
        let mut givens = new_givens(puzzle, &pieces);
        random.shuffle(&mut givens);
        if let Some(needed) = needed_givens(puzzle, &givens, run)? {
            return Ok(Some((needed, pieces)));
        }
    }
    Err(Error::Invalid(format!(
        "givens cannot make the solution unique: each of the {MOST_DRAWS} that were tried has a \
         twin with the same kinds on the same cells, which only marks or rules can tell apart"
    )))
}

/// What a solution has on each cell, except where the puzzle gives that already.
fn new_givens(puzzle: &Puzzle, pieces: &[Placed]) -> Givens {
    let cells_of = |&piece: &Placed| puzzle.cells(piece).map(move |cell| (cell, piece.kind()));
    let kinds = HashMap::from_iter(pieces.iter().flat_map(cells_of));
    let given = |cell| (cell, kinds.get(&cell).map_or(Need::Empty, |&kind| Need::CoveredBy(kind)));
    puzzle.board.free_cells().map(given).filter(|&(cell, need)| need != puzzle.need(cell)).collect()
}

/// Some of the givens that leave one solution, none of which can go. The result is `None` if even
/// all of them leave several.
fn needed_givens(puzzle: &Puzzle, givens: &Givens, run: &mut Run) -> Result<Option<Givens>, Error> {
    // Each given gets an option that is taken exactly if it holds, so that one model serves every test.
    let mut clues = Vec::new();
    let problem = model::build_with(puzzle, &run.limits, |encoding| {
        for &(cell, need) in givens {
            let of = match need {
                Need::CoveredBy(kind) => Selection::covered_by(Some(kind)),
                _ => Selection { empty: true, ..Selection::default() },
            };
            let option = encoding.indicator(cell, &of.into(), true);
            clues.push(((cell, need), option.map(|of| Clue::Require(OptionId::new(of as usize)))));
        }
    })?;
    let mut search = problem.search().limits(run.limits.clone());
    let mut is_unique = |clues: &[(_, Option<Clue>)]| -> Result<bool, Error> {
        let verdict = search.assume(clues.iter().filter_map(|&(_, clue)| clue)).uniqueness();
        run.stats.absorb(search.stats());
        Ok(verdict? == Uniqueness::Unique)
    };
    let needed = is_unique(&clues)?.then(|| minimal_subset(clues, is_unique)).transpose()?;
    Ok(needed.map(|clues| clues.into_iter().map(|(given, _)| given).collect()))
}
