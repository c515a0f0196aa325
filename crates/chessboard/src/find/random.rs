//! Different solutions at random, not uniformly, about as fast as the first.
//!
//! The shortcuts that find one solution are run on shuffled sites. A dense packing defeats those,
//! and is found in order and then stirred. The core draws whatever is still missing.

use std::collections::BTreeSet;

use dlx::plumbing::Random;

use super::{Finder, Finding, SMALL_BOARD, repair, stir};
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Cell, Error, Placement, PlacementRun};

/// A method that gives this many known solutions in a row has few others to give.
const MOST_REPEATS: usize = 8;

/// The solutions so far, in the order in which they were drawn.
struct Draws {
    wanted: usize,
    solutions: Vec<Vec<Cell>>,
    seen: BTreeSet<Vec<Cell>>,
}

impl Draws {
    fn is_full(&self) -> bool {
        self.solutions.len() == self.wanted
    }

    /// Takes the solution if it is new and more are wanted, and returns whether it did.
    fn offer(&mut self, cells: Vec<Cell>) -> bool {
        let is_taken = !self.is_full() && self.seen.insert(cells.clone());
        self.solutions.extend(is_taken.then_some(cells));
        is_taken
    }

    /// Draws until there are enough, or until `draw` fails or keeps repeating itself.
    fn fill(
        &mut self,
        attacks: &Attacks<'_>,
        mut draw: impl FnMut() -> Result<Option<Vec<u32>>, Error>,
    ) -> Result<(), Error> {
        let mut repeats = 0;
        while !self.is_full()
            && repeats < MOST_REPEATS
            && let Some(sites) = draw()?
        {
            repeats = if self.offer(attacks.solution(&sites)) { 0 } else { repeats + 1 };
        }
        Ok(())
    }
}

impl PlacementRun<'_> {
    /// `count` different solutions, or all if there are fewer. A seed repeats them, on any threads.
    pub fn random(&mut self, count: usize, seed: u64) -> Result<Vec<Vec<Cell>>, Error> {
        let placement = &self.resolve()?;
        let limits = &self.limits.clone();
        let attacks = &Attacks::new(placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            self.stats.note("bound");
            return Ok(Vec::new());
        }
        let mut draws = Draws { wanted: count, solutions: Vec::new(), seen: BTreeSet::new() };
        let (residual, mut random) = (&ResidualBoard::new(attacks), Random::new(seed));
        let size = placement.piece_count().map(|pieces| pieces - placement.required.len());
        let mut finder = Finder { residual, limits, stats: self.stats };
        draws.fill(attacks, || finder.shuffled(size, &mut random))?;

        // Stirring reaches only the solutions near one, and the core reaches all.
        if !draws.is_full() && attacks.site_count() > SMALL_BOARD {
            match finder.any_by_shortcuts()? {
                Finding::Solution(mut sites) => draws.fill(attacks, || {
                    stir::stir(residual, &mut sites, &mut random, limits)?;
                    Ok(Some(sites.clone()))
                })?,
                Finding::NoSolution => return Ok(Vec::new()),
                Finding::Unknown => {}
            }
        }
        if !draws.is_full() {
            // Any of the core's solutions may have been drawn before, so it is asked for all.
            let problem = placement.problem_within(limits)?;
            for solution in self.search(problem.search(), |search| search.random(count, seed))? {
                draws.offer(solution.payloads().copied().collect());
            }
        }
        Ok(draws.solutions)
    }
}

impl Finder<'_> {
    /// `size` pieces, or any number, if a shortcut finds them with the sites in a random order.
    fn shuffled(
        &mut self,
        size: Option<usize>,
        random: &mut Random,
    ) -> Result<Option<Vec<u32>>, Error> {
        self.limits.check()?;
        let Placement { dominate, allow_attacks, .. } = *self.residual.attacks.placement;
        let mut residual = ResidualBoard::new(self.residual.attacks);
        random.shuffle(&mut residual.open);
        let mut sites =
            Finder { residual: &residual, limits: self.limits, stats: self.stats }.greedy();
        if dominate {
            // A placement that cannot be extended dominates, but if pieces may attack each other, the
            // only such placement is the full board.
            let is_solution = !allow_attacks && size.is_none_or(|size| size == sites.len());
            return Ok(is_solution.then_some(sites));
        }
        let size = size.unwrap_or_else(|| random.below(sites.len() + 1));
        if sites.len() < size {
            let (method, larger) = match residual.rook_lines() {
                Some(lines) => ("matching", Some(residual.most_on_distinct(lines, self.limits)?)),
                None => (
                    "min-conflicts",
                    repair::place(self.residual, size, random.word(), self.limits)?,
                ),
            };
            let Some(larger) = larger else { return Ok(None) };
            self.stats.note(method);
            sites = larger;
        }
        sites.truncate(size);
        Ok((sites.len() == size).then_some(sites))
    }
}
