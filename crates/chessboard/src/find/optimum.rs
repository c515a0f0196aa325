//! The fewest and the most pieces, with each better solution and bound reported as it is found.

use std::ops::RangeInclusive;

use dlx::{Limits, Objective, OptionId};

use super::{Finder, Kernel};
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};

impl Placement {
    /// The same placement, with [`Amount::Min`] or [`Amount::Max`] replaced by the number that it
    /// stands for. If the required cells clash, no number has a solution, and the number of those
    /// cells is used.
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

    /// A solution with the fewest or the most pieces, as [`Amount::Min`] or [`Amount::Max`] asks, or
    /// `None` if the required cells clash. With another amount it is the [`first`](Self::first).
    ///
    /// `improved` gets the best solution so far, and a number of pieces that no solution beats, each
    /// time that either improves. The first call comes before any search, so a run that is stopped
    /// still has both. In the last call of a run that finishes, the bound is the solution's size.
    ///
    /// ```
    /// # use dlx_chessboard::{Amount, Board, Piece, Placement};
    /// let queens = Placement::new(Board::new(8, 8)?, Piece::queen()).dominate(true);
    /// let mut last = None;
    /// let keep = |cells: &[_], bound| last = Some((cells.len(), bound));
    /// queens.amount(Amount::Min).optimise(&dlx::Limits::default(), keep)?;
    /// assert_eq!(last, Some((5, 5)));
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn optimise(
        &self,
        limits: &Limits,
        improved: impl FnMut(&[Cell], usize),
    ) -> Result<Answer<Option<Vec<Cell>>>, Error> {
        self.answer(limits, |solver| solver.optimise(improved))
    }

    pub(super) fn has_extreme_amount(&self) -> bool {
        matches!(self.amount, Amount::Min | Amount::Max)
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::resolve`].
    pub fn resolve(&mut self) -> Result<Placement, Error> {
        let placement = self.placement;
        if !placement.has_extreme_amount() {
            return Ok(placement.clone());
        }
        let attacks = Attacks::new(placement, &self.limits)?;
        let added = self.extreme(&attacks, &mut |_, _| {})?.unwrap_or_default().len();
        Ok(placement.with_amount(Amount::Exactly(placement.required.len() + added)))
    }

    /// As [`Placement::optimise`].
    pub fn optimise(
        &mut self,
        mut improved: impl FnMut(&[Cell], usize),
    ) -> Result<Option<Vec<Cell>>, Error> {
        let placement = self.placement;
        if !placement.has_extreme_amount() {
            return Ok(self.first()?.inspect(|cells| improved(cells, cells.len())));
        }
        let attacks = Attacks::new(placement, &self.limits)?;
        let mut report = |sites: &[u32], bound: usize| {
            improved(&attacks.solution(sites), placement.required.len() + bound);
        };
        Ok(self.extreme(&attacks, &mut report)?.map(|sites| attacks.solution(&sites)))
    }

    /// The sites that an optimal solution adds to the required ones, or `None` if those clash.
    fn extreme(
        &mut self,
        attacks: &Attacks<'_>,
        report: Report<'_>,
    ) -> Result<Option<Vec<u32>>, Error> {
        if attacks.clash().is_some() {
            return Ok(None);
        }
        let residual = &ResidualBoard::new(attacks);
        Finder { residual, limits: &self.limits, stats: self.stats }.extreme(report).map(Some)
    }
}

type Report<'a> = &'a mut dyn FnMut(&[u32], usize);

/// The best solution so far, and a size that none beats. The two only move towards each other.
struct Incumbent<'a> {
    sites: Vec<u32>,
    bound: usize,
    report: Report<'a>,
}

impl<'a> Incumbent<'a> {
    fn new(sites: Vec<u32>, bound: usize, report: Report<'a>) -> Self {
        report(&sites, bound);
        Self { sites, bound, report }
    }

    /// The sizes that the optimum may have.
    fn sizes(&self) -> RangeInclusive<usize> {
        self.sites.len().min(self.bound)..=self.sites.len().max(self.bound)
    }

    fn gap(&self) -> usize {
        self.sites.len().abs_diff(self.bound)
    }

    /// Takes the solution if it beats the best one, and the proven bound if it is tighter.
    fn update(&mut self, sites: Option<Vec<u32>>, bound: usize) {
        let gap = self.gap();
        if let Some(sites) = sites.filter(|sites| sites.len().abs_diff(self.bound) < gap) {
            self.sites = sites;
        }
        if self.sizes().contains(&bound) {
            self.bound = bound;
        }
        if self.gap() < gap {
            (self.report)(&self.sites, self.bound);
        }
    }

    /// Takes a proof that `better` is optimal or, if that is `None`, that the best solution is.
    fn settle(&mut self, better: Option<Vec<u32>>) {
        let optimum = better.as_ref().unwrap_or(&self.sites).len();
        self.update(better, optimum);
    }
}

impl Finder<'_> {
    pub(super) fn extreme(&mut self, report: Report<'_>) -> Result<Vec<u32>, Error> {
        let placement = self.residual.attacks.placement;
        match placement.amount {
            Amount::Max => self.most(report),
            _ if placement.dominate => self.fewest_dominating(report),
            _ => Ok(Incumbent::new(Vec::new(), 0, report).sites),
        }
    }

    fn fewest_dominating(&mut self, report: Report<'_>) -> Result<Vec<u32>, Error> {
        let (floor, greedy) = self.domination_range()?;
        let mut best = Incumbent::new(greedy.clone(), floor, report);
        self.shrink(&greedy, floor, |fewer| best.update(Some(fewer), floor))?;
        let start = best.sites.clone();
        self.close_gap(best, &Kernel::whole(self.residual), &start)
    }

    fn most(&mut self, report: Report<'_>) -> Result<Vec<u32>, Error> {
        let ceiling = self.residual.ceiling(self.limits)?;
        let mut best = Incumbent::new(self.greedy(), ceiling, report);
        if best.gap() > 0
            && let Some(largest) = self.largest_by_matching()?
        {
            best.settle(Some(largest));
        }
        // The bisection starts at the ceiling, because most boards reach that.
        let (mut size, mut failed) = (best.bound, best.bound + 1);
        while best.sites.len() < size {
            match self.repair(size)? {
                Some(sites) => best.update(Some(self.extended(sites)), ceiling),
                None => failed = size,
            }
            size = best.sites.len().midpoint(failed);
        }
        if best.gap() == 0 {
            return Ok(best.sites);
        }
        let kernel = if self.has_short_attacks() {
            self.stats.note("reduction");
            Kernel::reduced(self.residual, self.limits)?
        } else {
            Kernel::whole(self.residual)
        };
        let start = kernel.admit(&best.sites);
        let bound = if kernel.undecided.open.is_empty() { kernel.isolated.len() } else { ceiling };
        best.update(Some(kernel.complete(&start)), bound);
        self.close_gap(best, &kernel, &start)
    }

    /// A solution that is reported on the way to the most pieces must dominate too, if that is a rule.
    fn extended(&self, sites: Vec<u32>) -> Vec<u32> {
        if self.residual.attacks.placement.dominate { self.residual.extend(sites) } else { sites }
    }

    /// Has the core find the optimum. `start` has the pieces on the kernel's undecided sites of a
    /// solution that is as good as `best`.
    fn close_gap(
        &mut self,
        mut best: Incumbent<'_>,
        kernel: &Kernel<'_>,
        start: &[u32],
    ) -> Result<Vec<u32>, Error> {
        let better = match best.gap() {
            0 => None,
            // The model of a single size is the stronger: it knows which lines must all be used.
            1 => self.search_kernel(kernel, best.bound)?,
            _ => self.improve(&mut best, kernel, start).map_err(Error::without_lower_bound)?,
        };
        best.settle(better);
        Ok(best.sites)
    }

    /// An optimal solution from the core, whose solutions and bounds on the way update `best`.
    fn improve(
        &mut self,
        best: &mut Incumbent<'_>,
        kernel: &Kernel<'_>,
        start: &[u32],
    ) -> Result<Option<Vec<u32>>, Error> {
        let attacks = self.residual.attacks;
        let is_max = attacks.placement.amount == Amount::Max;
        // The model counts the required pieces, and leaves out those on the isolated sites.
        let (required, isolated) = (attacks.placement.required.len(), kernel.isolated.len());
        let (fewest, most) = best.sizes().into_inner();
        let sizes = required + fewest - isolated..=required + most - isolated;
        let problem = self.searched_placement(Amount::Any).problem_of_sizes(sizes, self.limits)?;
        let options = problem.options().collect();
        let objective = if is_max { Objective::Most(options) } else { Objective::Fewest(options) };
        let start = attacks.required().chain(start.iter().copied());
        let mut search = problem
            .search()
            .objective(objective)
            .limits(self.limits.clone())
            .forbid(kernel.excluded_options())
            .start_from(start.map(|site| OptionId::new(site as usize)));
        let sites_of = |solution: &dlx::Solution<'_, Cell>| {
            kernel.complete(&attacks.added(solution.payloads().copied()))
        };
        let outcome = search.cheapest_few(1, |solution, bound| {
            let sites = if is_max { self.extended(sites_of(solution)) } else { sites_of(solution) };
            let bound = usize::try_from(bound + isolated as u128).unwrap_or(usize::MAX);
            best.update(Some(sites), bound.saturating_sub(required));
        });
        self.stats.absorb(search.stats());
        Ok(outcome?.first().map(sites_of))
    }
}
