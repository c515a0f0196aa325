//! One solution, and the fewest and the most pieces, without counting.

mod branch;
mod domination;
mod field;
mod listing;
mod repair;
mod two_colours;

use dlx::Limits;

use crate::answer::Work;
use crate::attacks::Attacks;
use crate::{Amount, Answer, Cell, Error, Placement};
pub(crate) use field::Field;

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
        let mut work = Work::default();
        if !matches!(self.amount, Amount::Min | Amount::Max) {
            return Ok(work.answer(self.clone()));
        }
        let attacks = Attacks::new(self, limits)?;
        let added = match attacks.clash() {
            Some(_) => 0,
            None => {
                let field = &Field::new(&attacks);
                let sites = Finder { field, limits, work: &mut work }.extreme();
                sites.map_err(|error| work.stopped(limits, error))?.len()
            }
        };
        Ok(work.answer(self.with_amount(Amount::Exactly(self.required.len() + added))))
    }

    /// One solution, its cells in reading order, or `None` if there is none. It is the same one on
    /// every run. A shortcut finds it where there is one, and otherwise the core.
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn first(&self, limits: &Limits) -> Result<Answer<Option<Vec<Cell>>>, Error> {
        let mut work = Work::default();
        let cells = self.find_first(limits, &mut work);
        work.conclude(cells, limits)
    }

    fn find_first(&self, limits: &Limits, work: &mut Work) -> Result<Option<Vec<Cell>>, Error> {
        let attacks = Attacks::new(self, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            work.ran("bound");
            return Ok(None);
        }
        let mut finder = Finder { field: &Field::new(&attacks), limits, work };
        let finding = match self.amount {
            Amount::Exactly(pieces) if self.dominate => {
                finder.dominating(pieces - self.required.len())?
            }
            Amount::Exactly(pieces) => finder.packing(pieces - self.required.len())?,
            Amount::Min | Amount::Max => Finding::Solution(finder.extreme()?),
            Amount::Any => Finding::Solution(finder.greedy()),
        };
        match finding {
            Finding::Solution(sites) => Ok(Some(attacks.solution(&sites))),
            Finding::NoSolution => Ok(None),
            Finding::Unknown => self.first_by_search(limits, work),
        }
    }

    fn first_by_search(
        &self,
        limits: &Limits,
        work: &mut Work,
    ) -> Result<Option<Vec<Cell>>, Error> {
        let problem = self.problem()?;
        let mut search = problem.search().limits(limits.clone());
        let first = search.first();
        work.searched(search.stats());
        Ok(first?.map(|solution| solution.payloads().copied().collect()))
    }
}

/// Finds the pieces to add to the required ones, which do not clash. Its sizes leave those out.
struct Finder<'a> {
    field: &'a Field<'a>,
    limits: &'a Limits,
    work: &'a mut Work,
}

impl Finder<'_> {
    fn extreme(&mut self) -> Result<Vec<u32>, Error> {
        let placement = self.field.attacks.placement;
        match placement.amount {
            // A placement that cannot be extended dominates, so that rule changes nothing here.
            Amount::Max => self.largest(),
            _ if placement.dominate => self.smallest_dominating(),
            _ => Ok(Vec::new()),
        }
    }

    fn greedy(&mut self) -> Vec<u32> {
        self.work.ran("greedy");
        self.field.greedy()
    }

    /// Exactly `size` pieces, which is within the field's ceiling.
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
        let ceiling = self.field.ceiling(self.limits)?;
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
        let largest = match self.field.rook_lines() {
            Some(lines) => Some(self.field.most_on_distinct(lines, self.limits)?),
            None => two_colours::largest(self.field, self.limits)?,
        };
        Ok(largest.inspect(|_| self.work.ran("matching")))
    }

    fn repair(&mut self, size: usize) -> Result<Option<Vec<u32>>, Error> {
        Ok(repair::place(self.field, size, self.limits)?
            .inspect(|_| self.work.ran("min-conflicts")))
    }

    /// Asks the core for exactly `size` pieces.
    fn search(&mut self, size: usize, dominate: bool) -> Result<Option<Vec<u32>>, Error> {
        let attacks = self.field.attacks;
        let required = &attacks.placement.required;
        let placement = attacks
            .placement
            .with_amount(Amount::Exactly(required.len() + size))
            .dominate(dominate);
        let cells = placement
            .first_by_search(self.limits, self.work)
            .map_err(Error::without_lower_bound)?;
        let added =
            |cell: Cell| attacks.site(cell).filter(|_| required.binary_search(&cell).is_err());
        Ok(cells.map(|cells| cells.into_iter().filter_map(added).collect()))
    }
}
