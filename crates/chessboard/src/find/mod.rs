//! Finds solutions without counting them: one, all, random ones, and the fewest and most pieces.

mod domination;
mod exchange;
mod kernel;
mod listing;
mod optimum;
mod random;
mod repair;
mod sampling;
mod stir;
#[cfg(test)]
mod tests;
mod two_colours;
mod why;

use dlx::{Limits, Stats};

use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};
use kernel::Kernel;

/// The local searches have a fixed seed, so that the first solution is the same on every run.
const SEED: u64 = 1;

/// The core lists or draws the solutions of a board with no more sites than this without stalling.
const SMALL_BOARD: usize = 64;

/// What a shortcut has found out about the solutions of one size.
enum Finding {
    /// It holds the sites to add to the required ones.
    Solution(Vec<u32>),
    NoSolution,
    Unknown,
}

impl Placement {
    /// One solution, its cells in reading order, or `None` if there is none. It is the same one on
    /// every run. A shortcut finds it where there is one, and otherwise the core.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn first(&self, limits: &Limits) -> Result<Answer<Option<Vec<Cell>>>, Error> {
        self.answer(limits, |solver| solver.first())
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::first`].
    pub fn first(&mut self) -> Result<Option<Vec<Cell>>, Error> {
        let (placement, limits) = (self.placement, &self.limits);
        let attacks = Attacks::new(placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            self.stats.note("bound");
            return Ok(None);
        }
        let residual = &ResidualBoard::new(&attacks);
        match (Finder { residual, limits, stats: self.stats }).any_by_shortcuts()? {
            Finding::Solution(sites) => Ok(Some(attacks.solution(&sites))),
            Finding::NoSolution => Ok(None),
            Finding::Unknown => {
                let problem = placement.problem_within(limits)?;
                let first = self.search(problem.search(), |search| search.first())?;
                Ok(first.map(|solution| solution.payloads().copied().collect()))
            }
        }
    }
}

/// Finds the pieces to add to the required ones, which must not clash. A size here is a number of
/// added pieces.
struct Finder<'a> {
    residual: &'a ResidualBoard<'a>,
    limits: &'a Limits,
    stats: &'a mut Stats,
}

impl Finder<'_> {
    /// One solution of a placement that has no obstacle.
    fn any_by_shortcuts(&mut self) -> Result<Finding, Error> {
        let placement = self.residual.attacks.placement;
        let required = placement.required.len();
        match placement.amount {
            Amount::Exactly(pieces) if placement.dominate => self.dominating(pieces - required),
            Amount::Exactly(pieces) => self.packing(pieces - required),
            Amount::Min | Amount::Max => self.extreme(&mut |_, _| {}).map(Finding::Solution),
            Amount::Any => Ok(Finding::Solution(self.greedy())),
        }
    }

    fn greedy(&mut self) -> Vec<u32> {
        self.stats.note("greedy");
        self.residual.extend(Vec::new())
    }

    /// Exactly `size` pieces, where `size` must not be above the residual board's ceiling.
    fn packing(&mut self, size: usize) -> Result<Finding, Error> {
        let mut sites = self.greedy();
        if sites.len() < size {
            sites = match self.largest_by_matching()? {
                Some(largest) => largest,
                None => match self.repair(size)? {
                    Some(sites) => sites,
                    None if self.has_short_attacks() => self.packing_by_kernel(size)?,
                    None => return Ok(Finding::Unknown),
                },
            };
        }
        sites.truncate(size);
        Ok(if sites.len() == size { Finding::Solution(sites) } else { Finding::NoSolution })
    }

    /// Whether the sites may have few enough neighbours for the domination rule to drop some.
    fn has_short_attacks(&self) -> bool {
        self.residual.attacks.directions.is_empty() || self.residual.attacks.placement.walls
    }

    /// At least `size` pieces if so many fit, and otherwise fewer.
    fn packing_by_kernel(&mut self, size: usize) -> Result<Vec<u32>, Error> {
        self.stats.note("reduction");
        let kernel = Kernel::reduced(self.residual, self.limits)?;
        let greedy = kernel.complete(&kernel.admit(&[]));
        if greedy.len() >= size || kernel.undecided.open.is_empty() {
            return Ok(greedy);
        }
        Ok(self.search_kernel(&kernel, size)?.unwrap_or_default())
    }

    /// Asks the core for exactly `size` pieces, those on the kernel's isolated sites included.
    fn search_kernel(
        &mut self,
        kernel: &Kernel<'_>,
        size: usize,
    ) -> Result<Option<Vec<u32>>, Error> {
        let attacks = self.residual.attacks;
        let pieces = attacks.placement.required.len() + size - kernel.isolated.len();
        let placement = self.searched_placement(Amount::Exactly(pieces));
        let problem = placement.problem_within(self.limits)?;
        let search = problem.search().forbid(kernel.excluded_options());
        let found = placement.solver(self.limits, self.stats).search(search, |of| of.first())?;
        Ok(found.map(|solution| kernel.complete(&attacks.added(solution.payloads().copied()))))
    }

    /// A placement that cannot be extended dominates, so a search for the most drops that rule.
    fn searched_placement(&self, amount: Amount) -> Placement {
        let placement = self.residual.attacks.placement;
        placement
            .with_amount(amount)
            .dominate(placement.dominate && placement.amount != Amount::Max)
    }

    fn largest_by_matching(&mut self) -> Result<Option<Vec<u32>>, Error> {
        let largest = match self.residual.rook_lines() {
            Some(lines) => Some(self.residual.most_on_distinct(lines, self.limits)?),
            None => two_colours::largest(self.residual, self.limits)?,
        };
        Ok(largest.inspect(|_| self.stats.note("matching")))
    }

    fn repair(&mut self, size: usize) -> Result<Option<Vec<u32>>, Error> {
        Ok(repair::place(self.residual, size, SEED, self.limits)?
            .inspect(|_| self.stats.note("min-conflicts")))
    }
}
