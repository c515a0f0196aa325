//! Finds solutions without counting them: one, all, random ones, and the fewest and most pieces.

mod branch;
mod domination;
mod listing;
mod repair;
mod sampling;
mod two_colours;
mod why;

use dlx::{Limits, Stats};

use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};

/// What a shortcut has found out about the solutions of one size.
enum Finding {
    /// The sites to add to the required ones.
    Solution(Vec<u32>),
    NoSolution,
    Unknown,
}

impl Placement {
    /// The same placement, with [`Amount::Min`] or [`Amount::Max`] replaced by the number that it
    /// stands for. If the required cells clash, no number has a solution, and theirs is used.
    ///
    /// ```
    /// # use dlx_chessboard::{Amount, Board, Piece, Placement};
    /// let knights = Placement::new(Board::new(8, 8)?, Piece::knight()).amount(Amount::Max);
    /// assert_eq!(knights.resolve(&dlx::Limits::default())?.value().piece_count(), Some(32));
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn resolve(&self, limits: &Limits) -> Result<Answer<Placement>, Error> {
        self.answer(limits, |solver| solver.resolve())
    }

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
    pub fn resolve(&mut self) -> Result<Placement, Error> {
        let (placement, limits) = (self.placement, &self.limits);
        if !matches!(placement.amount, Amount::Min | Amount::Max) {
            return Ok(placement.clone());
        }
        let attacks = Attacks::new(placement, limits)?;
        let added = match attacks.clash() {
            Some(_) => 0,
            None => Finder { residual: &ResidualBoard::new(&attacks), limits, stats: self.stats }
                .extreme()?
                .len(),
        };
        Ok(placement.with_amount(Amount::Exactly(placement.required.len() + added)))
    }

    pub fn first(&mut self) -> Result<Option<Vec<Cell>>, Error> {
        let (placement, limits) = (self.placement, &self.limits);
        let attacks = Attacks::new(placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            self.stats.note("bound");
            return Ok(None);
        }
        let mut finder =
            Finder { residual: &ResidualBoard::new(&attacks), limits, stats: self.stats };
        let finding = match placement.amount {
            Amount::Exactly(pieces) if placement.dominate => {
                finder.dominating(pieces - placement.required.len())?
            }
            Amount::Exactly(pieces) => finder.packing(pieces - placement.required.len())?,
            Amount::Min | Amount::Max => Finding::Solution(finder.extreme()?),
            Amount::Any => Finding::Solution(finder.greedy()),
        };
        match finding {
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
    fn extreme(&mut self) -> Result<Vec<u32>, Error> {
        let placement = self.residual.attacks.placement;
        match placement.amount {
            // A placement that cannot be extended dominates, so that rule changes nothing here.
            Amount::Max => self.largest(),
            _ if placement.dominate => self.smallest_dominating(),
            _ => Ok(Vec::new()),
        }
    }

    fn greedy(&mut self) -> Vec<u32> {
        self.stats.note("greedy");
        self.residual.greedy()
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

    fn largest(&mut self) -> Result<Vec<u32>, Error> {
        let ceiling = self.residual.ceiling(self.limits)?;
        let mut best = self.greedy();
        if best.len() == ceiling {
            return Ok(best);
        }
        if let Some(largest) = self.largest_by_matching()? {
            return Ok(largest);
        }
        // Bisection that starts at the ceiling, which most boards reach.
        let (mut size, mut failed) = (ceiling, ceiling + 1);
        while best.len() < size {
            match self.repair(size)? {
                Some(sites) => best = sites,
                None => failed = size,
            }
            size = best.len().midpoint(failed);
        }
        while best.len() < ceiling {
            match self.branch(best.len() + 1, ceiling)? {
                Finding::Solution(largest) => return Ok(largest),
                Finding::NoSolution => break,
                Finding::Unknown => match self.search(best.len() + 1, false)? {
                    Some(larger) => best = larger,
                    None => break,
                },
            }
        }
        Ok(best)
    }

    fn largest_by_matching(&mut self) -> Result<Option<Vec<u32>>, Error> {
        let largest = match self.residual.rook_lines() {
            Some(lines) => Some(self.residual.most_on_distinct(lines, self.limits)?),
            None => two_colours::largest(self.residual, self.limits)?,
        };
        Ok(largest.inspect(|_| self.stats.note("matching")))
    }

    fn repair(&mut self, size: usize) -> Result<Option<Vec<u32>>, Error> {
        Ok(repair::place(self.residual, size, self.limits)?
            .inspect(|_| self.stats.note("min-conflicts")))
    }

    /// Asks the core for exactly `size` pieces.
    fn search(&mut self, size: usize, dominate: bool) -> Result<Option<Vec<u32>>, Error> {
        let attacks = self.residual.attacks;
        let required = &attacks.placement.required;
        let placement = attacks
            .placement
            .with_amount(Amount::Exactly(required.len() + size))
            .dominate(dominate);
        let cells = placement
            .solver(self.limits, self.stats)
            .first_by_search()
            .map_err(Error::without_lower_bound)?;
        let added =
            |cell: Cell| attacks.site(cell).filter(|_| required.binary_search(&cell).is_err());
        Ok(cells.map(|cells| cells.into_iter().filter_map(added).collect()))
    }
}
