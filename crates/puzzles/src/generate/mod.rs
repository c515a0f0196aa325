//! Gives a puzzle clues and givens until it has one solution, and no more of them than that takes.

mod clues;
mod reading;

use std::collections::BTreeMap;

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, Limits, OptionId, Stats, Uniqueness};
use dlx_grid::{Board, Cell};
use foldhash::HashMap;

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
        let stats = &mut Stats::default();
        Ok(self.add_givens(false, Random::new(seed), &mut Run::new(limits, stats))?.map(|of| of.0))
    }

    /// As [`generate`](Self::generate), for the `file` that this puzzle was read from, which may be empty. Each
    /// `?` in it first becomes a clue. With `is_symmetric`, two clues or givens that a half turn exchanges
    /// stay or go together. The result is the new file, its puzzle and its solution.
    pub fn generate_file(
        &self,
        file: &str,
        (seed, is_symmetric): (u64, bool),
        run: &mut Run,
    ) -> Result<Option<(String, Self, Vec<Placed>)>, Error> {
        let chosen = clues::choose((self, file), is_symmetric, &mut Random::new(seed), run)?;
        let puzzle = chosen.as_ref().map_or(Ok(self.clone()), |file| clues::read(file))?;
        let found = puzzle.add_givens(is_symmetric, Random::new(seed), run)?;
        Ok(found.map(|(generated, pieces)| match chosen {
            Some(file) if generated.needs == puzzle.needs => (file, generated, pieces),
            other => (generated.write_givens(other.as_deref().unwrap_or(file)), generated, pieces),
        }))
    }

    fn add_givens(
        &self,
        is_symmetric: bool,
        mut random: Random,
        run: &mut Run,
    ) -> Result<Option<(Self, Vec<Placed>)>, Error> {
        // Givens from a solution with the most copies leave that number as it is.
        let puzzle = &self.with_most_copies(&run.limits)?;
        if puzzle.obstacle().is_some() {
            run.stats.note("bound");
            return Ok(None);
        }
        let problem = puzzle.problem_to_solve(&run.limits)?;
        for _ in 0..MOST_DRAWS {
            let drawn = run.ask(problem.search(), |search| search.random(1, random.word()))?;
            let Some(pieces) = drawn.first().map(model::pieces_of) else { return Ok(None) };
            let placed = |given: (Cell, _)| (pair_of(&self.board, given.0), given);
            let givens = new_givens(puzzle, &pieces).into_iter().map(placed);
            let givens = orbits(givens, is_symmetric, &mut random);
            if let Some(needed) = needed_givens(puzzle, givens, run)? {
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
fn needed_givens(
    puzzle: &Puzzle,
    givens: Vec<Givens>,
    run: &mut Run,
) -> Result<Option<Givens>, Error> {
    // Each given gets an option that is taken exactly if it holds, so that one model serves every test.
    let mut options = HashMap::default();
    let problem = model::build_with(puzzle, true, &run.limits, |encoding| {
        let option = |&(cell, need): &_| (cell, encoding.indicator_of(cell, need));
        options.extend(givens.iter().flatten().map(option));
    })?;
    let mut search = problem.search().limits(run.limits.clone());
    let mut is_unique = |givens: &[Givens]| -> Result<bool, Error> {
        let required = givens.iter().flatten().filter_map(|(cell, _)| options[cell]);
        let verdict = search
            .assume(required.map(|of| Clue::Require(OptionId::new(of as usize))))
            .uniqueness();
        run.stats.absorb(search.stats());
        Ok(verdict? == Uniqueness::Unique)
    };
    is_unique(&givens)?.then(|| Ok(minimal_subset(givens, is_unique)?.concat())).transpose()
}

/// A number that a cell shares only with its image under a half turn.
pub(crate) fn pair_of(board: &Board, cell: Cell) -> usize {
    board.index(cell).min(board.cell_count() - 1 - board.index(cell))
}

/// The clues in a random order, in sets that stay or go together. Each comes with the number of its pair.
pub(crate) fn orbits<T>(
    clues: impl Iterator<Item = (usize, T)>,
    is_symmetric: bool,
    random: &mut Random,
) -> Vec<Vec<T>> {
    let mut orbits = BTreeMap::<_, Vec<_>>::new();
    for (own, (pair, clue)) in clues.enumerate() {
        orbits.entry(if is_symmetric { pair } else { own }).or_default().push(clue);
    }
    let mut orbits = Vec::from_iter(orbits.into_values());
    random.shuffle(&mut orbits);
    orbits
}
