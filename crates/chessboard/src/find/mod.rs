//! Finds solutions without counting them: one, all, random ones, and the fewest and most pieces.

mod branch;
mod domination;
mod exchange;
mod listing;
mod optimum;
mod random;
mod repair;
mod sampling;
mod stir;
mod two_colours;
mod why;

use dlx::{Limits, SearchError, Stats, StopReason};

use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};

/// Any seed would do. A fixed one makes the first solution the same on every run.
const SEED: u64 = 1;

/// What a shortcut has found out about the solutions of one size.
enum Finding {
    /// The sites to add to the required ones.
    Solution(Vec<u32>),
    NoSolution,
    Unknown,
}

/// Gives `search` one thread and this many nodes, and returns whether that was enough. If the
/// caller's own node limit is no larger, reaching it stops the run.
fn trial(
    limits: &Limits,
    nodes: u64,
    search: impl FnOnce(&Limits) -> Result<(), Error>,
) -> Result<bool, Error> {
    match search(&limits.clone().threads(1).node_limit(nodes.min(limits.most_nodes()))) {
        Err(Error::Search(SearchError::Stopped { reason: StopReason::NodeLimit, .. }))
            if nodes < limits.most_nodes() =>
        {
            Ok(false)
        }
        outcome => outcome.map(|()| true),
    }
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
            Finding::Unknown => self.first_by_search(),
        }
    }

    fn first_by_search(&mut self) -> Result<Option<Vec<Cell>>, Error> {
        let problem = self.placement.problem_within(&self.limits)?;
        let first = self.search(problem.search(), |search| search.first())?;
        Ok(first.map(|solution| solution.payloads().copied().collect()))
    }
}

/// Finds the pieces to add to the required ones, which do not clash. Its sizes leave those out.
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

    /// Exactly `size` pieces, which is within the residual board's ceiling.
    fn packing(&mut self, size: usize) -> Result<Finding, Error> {
        let mut sites = self.greedy();
        if sites.len() < size {
            sites = match self.largest_by_matching()? {
                Some(largest) => largest,
                None => match self.repair(size)? {
                    Some(sites) => sites,
                    None => return self.branch(size, size),
                },
            };
        }
        sites.truncate(size);
        Ok(if sites.len() == size { Finding::Solution(sites) } else { Finding::NoSolution })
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
