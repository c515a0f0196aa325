//! Adds givens to a puzzle until it has one solution, and no more of them than that takes.

use std::collections::HashMap;

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, Limits, Stats, Uniqueness};
use dlx_grid::Cell;

use super::{Need, Placed, Puzzle, Selection};
use crate::Error;

/// Givens cannot tell apart two solutions that have the same kinds on the same cells. So many
/// solutions are tried in the hope of one without such a twin.
const MOST_DRAWS: usize = 30;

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
        let generated = self.generate_solved(seed, limits, &mut Stats::default())?;
        Ok(generated.map(|(puzzle, _)| puzzle))
    }

    /// As [`generate`](Self::generate), with the solution.
    pub fn generate_solved(
        &self,
        seed: u64,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<(Self, Vec<Placed>)>, Error> {
        let (limits, mut random) = (&limits.started(), Random::new(seed));
        // Givens from a solution with the most copies leave that number as it is.
        let puzzle = self.with_most_copies(limits)?;
        if puzzle.obstacle().is_some() {
            stats.note("bound");
            return Ok(None);
        }
        let problem = puzzle.problem_within(limits)?;
        for _ in 0..MOST_DRAWS {
            let mut search = problem.search().limits(limits.clone());
            let drawn = search.random(1, random.word());
            stats.absorb(search.stats());
            let Some(solution) = drawn?.pop() else { return Ok(None) };
            let pieces: Vec<Placed> = solution.payloads().flatten().copied().collect();
            let mut givens = puzzle.open_givens(&pieces);
            random.shuffle(&mut givens);
            if let Some(needed) = puzzle.needed_givens(&givens, limits, stats)? {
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

    /// What a solution has on each cell that has no such given yet.
    fn open_givens(&self, pieces: &[Placed]) -> Vec<(Cell, Need)> {
        let cells_of = |&piece: &Placed| self.cells(piece).map(move |cell| (cell, piece.kind()));
        let kinds: HashMap<_, _> = pieces.iter().flat_map(cells_of).collect();
        let given = |cell| (cell, kinds.get(&cell).map_or(Need::Empty, |&of| Need::CoveredBy(of)));
        self.board.free_cells().map(given).filter(|&(cell, need)| need != self.need(cell)).collect()
    }

    /// Some of the givens that leave one solution, if all of them do.
    fn needed_givens(
        &self,
        givens: &[(Cell, Need)],
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<Vec<(Cell, Need)>>, Error> {
        let selection = |need| match need {
            Need::CoveredBy(kind) => Selection::covered_by(Some(kind)),
            _ => Selection { empty: true, ..Selection::default() },
        };
        let probes: Vec<_> = givens.iter().map(|&(cell, need)| (cell, selection(need))).collect();
        let (problem, indicators) = self.problem_with_probes(&probes, limits)?;
        let mut search = problem.search().limits(limits.clone());
        let mut is_unique = |numbers: &[usize]| -> Result<bool, Error> {
            let clues = numbers.iter().filter_map(|&number| indicators[number].map(Clue::Require));
            let verdict = search.assume(clues).uniqueness();
            stats.absorb(search.stats());
            Ok(verdict? == Uniqueness::Unique)
        };
        let all: Vec<_> = (0..givens.len()).collect();
        let needed = is_unique(&all)?.then(|| minimal_subset(all, is_unique)).transpose()?;
        Ok(needed.map(|numbers| numbers.into_iter().map(|number| givens[number]).collect()))
    }
}
