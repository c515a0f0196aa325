//! Adds givens to a puzzle until it has one solution, and no more of them than that takes.

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, Limits, OptionId, Stats, Uniqueness};
use dlx_grid::Cell;
use foldhash::HashMap;

use crate::constraint::Selection;
use crate::error::Error;
use crate::model;
use crate::need::Need;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::stock::Placed;

/// Givens cannot tell apart two solutions that have the same kinds on the same cells. This many
/// solutions are drawn in the hope of one without such a twin.
const MOST_DRAWS: usize = 30;

type Givens = Vec<(Cell, Need)>;

impl Puzzle {
    /// This puzzle with givens added, so that it has exactly one solution and none of the new givens
    /// can go. The result is `None` if it has no solution. The seed picks the solution and the givens.
    ///
    /// ```
    /// # use dlx_puzzles::{Board, Kind, Puzzle};
    /// let mut puzzle = Puzzle::new(Board::new(3, 20)?).fill(true);
    /// Kind::parse_set("pentominoes")?.into_iter().try_for_each(|kind| puzzle.add(kind))?;
    /// let generated = puzzle.generate(1, &dlx::Limits::default())?.unwrap();
    /// assert_eq!(generated.problem()?.count(), 1);
    /// # Ok::<(), dlx_puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`problem`](Self::problem), or if the limits stop it. Givens name only kinds, so it also
    /// fails if each of 30 solutions has a twin with the same kinds on the same cells.
    pub fn generate(&self, seed: u64, limits: &Limits) -> Result<Option<Self>, Error> {
        Ok(self.generate_solved(seed, &mut Run::new(limits, &mut Stats::default()))?.map(|of| of.0))
    }

    /// As [`generate`](Self::generate), with the solution.
    pub fn generate_solved(
        &self,
        seed: u64,
        run: &mut Run,
    ) -> Result<Option<(Self, Vec<Placed>)>, Error> {
        // Givens from a solution with the most copies leave that number as it is.
        let puzzle = &self.with_most_copies(&run.limits)?;
        if puzzle.obstacle().is_some() {
            run.stats.note("bound");
            return Ok(None);
        }
        let (problem, mut random) = (puzzle.problem_within(&run.limits)?, Random::new(seed));
        for _ in 0..MOST_DRAWS {
            let drawn = run.ask(problem.search(), |search| search.random(1, random.word()))?;
            let Some(pieces) = drawn.first().map(model::pieces_of) else { return Ok(None) };
            let mut givens = new_givens(puzzle, &pieces);
            random.shuffle(&mut givens);
            if let Some(needed) = needed_givens(puzzle, &givens, run)? {
                let mut generated = self.clone();
                generated.needs.extend(needed);
                return Ok(Some((generated, pieces)));
            }
        }
        Err(Error::Invalid(format!(
            "givens cannot make the solution unique: each of the {MOST_DRAWS} that were tried has a \
         twin with the same kinds on the same cells, which only marks or rules can tell apart"
        )))
    }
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
