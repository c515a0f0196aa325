//! The fewest and the most pieces, with each better solution and bound reported as it is found.

use std::ops::RangeInclusive;

use dlx::{Limits, Objective};

use super::{Finder, Finding, trial};
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Amount, Answer, Cell, Error, Placement, PlacementRun};

/// The core reports a bound only with a solution, and may never find one that beats the shortcuts'.
/// So it first gets this many nodes among all solutions, which is enough for a linear relaxation.
const NODES_FOR_BOUND: u64 = 30_000;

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

    /// A solution with the fewest or the most pieces, as [`Amount::Min`] or [`Amount::Max`] asks, or
    /// `None` if the required cells clash. With another amount it is the [`first`](Self::first).
    ///
    /// `improved` gets the best solution so far, and a number of pieces that no solution beats, each
    /// time that either improves. The first call comes before any search, so a run that is stopped
    /// still has both. In the last call of one that finishes, they agree.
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
    pub fn resolve(&mut self) -> Result<Placement, Error> {
        let placement = self.placement;
        if !placement.has_extreme_amount() {
            return Ok(placement.clone());
        }
        let attacks = Attacks::new(placement, &self.limits)?;
        let added = self.extreme(&attacks, &mut |_, _| {})?.unwrap_or_default().len();
        Ok(placement.with_amount(Amount::Exactly(placement.required.len() + added)))
    }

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

    /// The sites to add to the required ones, unless those clash.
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

    /// Takes whichever of a solution and a proven bound is better than its own.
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

    /// Takes a proof that no solution is better than `better`, or than its own if there is none.
    fn settle(&mut self, better: Option<Vec<u32>>) {
        let optimum = better.as_ref().unwrap_or(&self.sites).len();
        self.update(better, optimum);
    }
}

impl Finder<'_> {
    pub(super) fn extreme(&mut self, report: Report<'_>) -> Result<Vec<u32>, Error> {
        let placement = self.residual.attacks.placement;
        let mut best = match placement.amount {
            Amount::Max => self.largest_by_shortcuts(report)?,
            _ if placement.dominate => {
                let (floor, greedy) = self.domination_range()?;
                let mut best = Incumbent::new(greedy.clone(), floor, report);
                self.shrink(&greedy, floor, |fewer| best.update(Some(fewer), floor))?;
                best
            }
            _ => Incumbent::new(Vec::new(), 0, report),
        };
        if best.gap() > 0 {
            self.close_gap(&mut best).map_err(Error::without_lower_bound)?;
        }
        Ok(best.sites)
    }

    /// Each solution is one that cannot be extended if the pieces must dominate, since those do.
    fn largest_by_shortcuts<'r>(&mut self, report: Report<'r>) -> Result<Incumbent<'r>, Error> {
        let ceiling = self.residual.ceiling(self.limits)?;
        let mut best = Incumbent::new(self.greedy(), ceiling, report);
        if best.gap() > 0
            && let Some(largest) = self.largest_by_matching()?
        {
            best.settle(Some(largest));
        }
        // Bisection that starts at the ceiling, which most boards reach.
        let (mut size, mut failed) = (best.bound, best.bound + 1);
        while best.sites.len() < size {
            match self.repair(size)? {
                Some(sites) => best.update(Some(self.extended(sites)), ceiling),
                None => failed = size,
            }
            size = best.sites.len().midpoint(failed);
        }
        if best.gap() > 0 {
            match self.branch(best.sites.len() + 1, ceiling)? {
                Finding::Solution(largest) => best.settle(Some(largest)),
                Finding::NoSolution => best.settle(None),
                Finding::Unknown => {}
            }
        }
        Ok(best)
    }

    /// A solution that is reported on the way to the most pieces must dominate too, if that is a rule.
    fn extended(&self, sites: Vec<u32>) -> Vec<u32> {
        if self.residual.attacks.placement.dominate { self.residual.extend(sites) } else { sites }
    }

    /// Has the core find the optimum among the sizes that are left.
    fn close_gap(&mut self, best: &mut Incumbent<'_>) -> Result<(), Error> {
        let is_max = self.residual.attacks.placement.amount == Amount::Max;
        if best.gap() > 1 {
            let all = if is_max { 0..=best.bound } else { 0..=self.residual.open.len() };
            if trial(self.limits, NODES_FOR_BOUND, |limits| self.improve(best, all, limits))? {
                return Ok(());
            }
        }
        let size = best.sites.len();
        match best.gap() {
            0 => Ok(()),
            _ if is_max => self.improve(best, size + 1..=best.bound, self.limits),
            _ => self.improve(best, best.bound..=size - 1, self.limits),
        }
    }

    /// Settles the optimum by a search of these sizes, which include all that beat `best`.
    fn improve(
        &mut self,
        best: &mut Incumbent<'_>,
        sizes: RangeInclusive<usize>,
        limits: &Limits,
    ) -> Result<(), Error> {
        let attacks = self.residual.attacks;
        let (is_max, required) =
            (attacks.placement.amount == Amount::Max, attacks.placement.required.len());
        let (fewest, most) = (required + sizes.start(), required + sizes.end());
        // A placement that cannot be extended dominates, so that rule does not change the most.
        let placement = attacks.placement.with_amount(Amount::Any).dominate(!is_max);
        // The model of a single size is the stronger: it knows which lines must all be used.
        if fewest == most {
            let placement = placement.amount(Amount::Exactly(most));
            let cells = placement.solver(limits, self.stats).first_by_search()?;
            best.settle(cells.map(|cells| attacks.added(cells)));
            return Ok(());
        }
        let problem = placement.problem_of_sizes(fewest..=most, limits)?;
        let options = problem.options().collect();
        let objective = if is_max { Objective::Most(options) } else { Objective::Fewest(options) };
        let mut search = problem.search().objective(objective).limits(limits.clone());
        let outcome = search.cheapest_few(1, |solution, bound| {
            let sites = attacks.added(solution.payloads().copied());
            let sites = if is_max { self.extended(sites) } else { sites };
            let bound = usize::try_from(bound).unwrap_or(usize::MAX);
            best.update(Some(sites), bound.saturating_sub(required));
        });
        self.stats.absorb(search.stats());
        best.settle(outcome?.pop().map(|optimum| attacks.added(optimum.payloads().copied())));
        Ok(())
    }
}
