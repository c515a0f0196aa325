//! Different solutions at random, not uniformly, about as fast as the first.
//!
//! The quick methods run on shuffled sites. A dense packing defeats that, so it is found with the
//! sites in order and then changed by a [random walk](walk). The core draws whatever is still missing.

use std::collections::BTreeSet;

use dlx::plumbing::Random;

use super::packing::{Finding, SMALL_BOARD};
use super::random_walk::walk;
use crate::model::residual::Residual;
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
        mut draw: impl FnMut() -> Result<Option<Vec<Cell>>, Error>,
    ) -> Result<(), Error> {
        let mut repeats = 0;
        while !self.is_full() && repeats < MOST_REPEATS {
            let Some(cells) = draw()? else { break };
            repeats = if self.offer(cells) { 0 } else { repeats + 1 };
        }
        Ok(())
    }
}

impl PlacementRun<'_> {
    /// `count` different solutions, or all if there are fewer. A seed repeats them, on any threads.
    pub fn random(&mut self, count: usize, seed: u64) -> Result<Vec<Vec<Cell>>, Error> {
        let placement = &self.resolve()?;
        let Some(attacks) = &self.attacks_unless_refuted(placement)? else { return Ok(Vec::new()) };
        let mut draws = Draws { wanted: count, solutions: Vec::new(), seen: BTreeSet::new() };
        let (residual, random) = (&Residual::new(attacks), &mut Random::new(seed));
        draws
            .fill(|| Ok(self.shuffled(residual, random)?.map(|sites| attacks.solution(&sites))))?;

        // The walk reaches only the solutions near one, so a small board is left to the core.
        if !draws.is_full() && attacks.site_count() > SMALL_BOARD {
            match self.find_quickly(residual)? {
                Finding::Solution(mut sites) => draws.fill(|| {
                    walk(residual, &mut sites, random, &self.limits)?;
                    Ok(Some(attacks.solution(&sites)))
                })?,
                Finding::NoSolution => return Ok(Vec::new()),
                Finding::Unknown(_) => {}
            }
        }
        if !draws.is_full() {
            // Any of the core's solutions may have been drawn before, so it is asked for `count`.
            let problem = placement.problem_within(&self.limits)?;
            for solution in self.search(problem.search(), |search| search.random(count, seed))? {
                draws.offer(solution.payloads().copied().collect());
            }
        }
        Ok(draws.solutions)
    }

    /// A solution, if the quick methods find one with the sites in a random order.
    fn shuffled(
        &mut self,
        residual: &Residual<'_>,
        random: &mut Random,
    ) -> Result<Option<Vec<u32>>, Error> {
        self.limits.check()?;
        let (placement, mut residual) = (residual.attacks.placement, residual.clone());
        let (&Placement { dominate, allow_attacks, .. }, size) =
            (placement, placement.pieces_to_add());
        random.shuffle(&mut residual.open);
        if let Some(size) = size.filter(|_| !dominate) {
            let finding = self.packing_without_core(&residual, size, random.word())?;
            return Ok(if let Finding::Solution(sites) = finding { Some(sites) } else { None });
        }
        let mut sites = self.greedy(&residual);
        if !dominate {
            sites.truncate(random.below(sites.len() + 1));
            return Ok(Some(sites));
        }
        // A greedy placement dominates, but if pieces may attack each other it is always the full board.
        Ok((!allow_attacks && size.is_none_or(|size| size == sites.len())).then_some(sites))
    }
}
