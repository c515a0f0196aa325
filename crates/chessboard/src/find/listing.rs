//! Lists solutions: the first ones from the methods that find a single solution, and the rest from
//! the core. A search can take long to find any where the pieces stand close.
//!
//! Once a solution with the cells c₁ … cₖ is found, the others fall into k parts: those that have
//! c₁ … cᵢ₋₁ but not cᵢ. Each part is again a board with some pieces placed and some cells closed.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Finder, Finding, SMALL_BOARD};
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Answer, Cell, Error, Placement, PlacementRun};

/// Finding a solution takes a few passes over the board, and the core needs less for each once it
/// has one. So the core takes over after `MOST_FOUND` solutions, or after so many passes that they
/// add up to `MOST_PASSED_SITES`.
const MOST_FOUND: usize = 100;
const MOST_PASSED_SITES: usize = 1 << 21;

/// Two solutions settle uniqueness, which should need no model on any board.
const FEWEST_FOUND: usize = 2;

impl Placement {
    /// Shows `visitor` each solution once, its cells in reading order, until it breaks.
    /// On one thread the order is the same on every run.
    ///
    /// ```
    /// # use dlx_chessboard::{Amount, Board, Piece, Placement};
    /// let knights = Placement::new(Board::new(12, 12)?, Piece::knight()).amount(Amount::Max);
    /// let mut sizes = Vec::new();
    /// knights.visit(&dlx::Limits::default(), |cells| {
    ///     sizes.push(cells.len());
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(sizes, [72, 72]);
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Search`] if the limits stop it, and [`Error::ModelTooLarge`].
    pub fn visit(
        &self,
        limits: &dlx::Limits,
        visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<Answer<()>, Error> {
        self.answer(limits, |solver| solver.visit(visitor))
    }
}

impl PlacementRun<'_> {
    /// As [`Placement::visit`].
    pub fn visit(&mut self, visitor: impl FnMut(&[Cell]) -> ControlFlow<()>) -> Result<(), Error> {
        let most_found = match self.placement.board.free_count() {
            ..=SMALL_BOARD => 0,
            sites => (MOST_PASSED_SITES / sites).clamp(FEWEST_FOUND, MOST_FOUND),
        };
        self.visit_after_finding(most_found, visitor)
    }

    /// Shows up to `most_found` solutions from the finders, and then all others from the core.
    pub(super) fn visit_after_finding(
        &mut self,
        most_found: usize,
        mut visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let placement = self.resolve().map_err(Error::without_lower_bound)?;
        let attacks = Attacks::new(&placement, &self.limits)?;
        if attacks.obstacle(&self.limits)?.is_some() {
            self.stats.note("bound");
            return Ok(());
        }
        let (mut found, mut shown) = (BTreeSet::new(), 0u64);
        let is_packing = !(placement.dominate || placement.allow_attacks);
        if let Some(pieces) = placement.piece_count().filter(|_| is_packing) {
            let mut parts = Parts::new(&attacks, pieces);
            let finds_all = most_found > 0 && parts.are_best_matched(self)?;
            while finds_all || found.len() < most_found {
                match parts.next(self).map_err(|stop| stop.with_lower_bound(shown.into()))? {
                    Finding::Solution(sites) => {
                        let cells = attacks.solution(&sites);
                        shown += 1;
                        if visitor(&cells).is_break() {
                            return Ok(());
                        }
                        found.extend((!finds_all).then_some(cells));
                    }
                    Finding::NoSolution => return Ok(()),
                    Finding::Unknown => break,
                }
            }
        }
        let outcome = placement.problem_within(&self.limits).and_then(|problem| {
            let mut solutions = problem.search().limits(self.limits.clone()).solutions();
            let mut cells = Vec::new();
            let outcome = solutions.visit(|options| {
                cells.clear();
                cells.extend(options.iter().map(|&option| problem.payload(option)));
                if found.remove(&cells) {
                    return ControlFlow::Continue(());
                }
                shown += 1;
                visitor(&cells)
            });
            self.stats.absorb(solutions.stats());
            Ok(outcome?)
        });
        outcome.map_err(|stop| stop.with_lower_bound(shown.into()))
    }
}

/// The parts of the solutions that have not been found yet, which are visited depth first.
struct Parts<'a> {
    /// Its open sites are those of the present part.
    residual: ResidualBoard<'a>,
    all_open: Vec<u32>,
    /// A solution adds this many pieces to the required ones.
    size: usize,
    /// These divisions lead to the present part. It is `None` once no part is left.
    path: Option<Vec<Division>>,
}

/// A solution of a part, and how far the division of that part's other solutions has come.
struct Division {
    /// The sites that the solution added to the part's own.
    sites: Vec<u32>,
    /// The present part has the sites before this one, and not this one.
    closed: usize,
}

impl<'a> Parts<'a> {
    fn new(attacks: &'a Attacks<'a>, pieces: usize) -> Self {
        let residual = ResidualBoard::new(attacks);
        let size = pieces - attacks.placement.required.len();
        Self { all_open: residual.open.clone(), residual, size, path: Some(Vec::new()) }
    }

    /// Whether the solutions are the largest that a matching gives, and the model has no lines that
    /// must all be used. A matching then decides every part, while the core's search would stall.
    fn are_best_matched(&self, run: &mut PlacementRun<'_>) -> Result<bool, Error> {
        let (residual, attacks) = (&self.residual, self.residual.attacks);
        let pieces = attacks.placement.piece_count();
        if attacks.directions.iter().any(|lines| Some(lines.count) == pieces) {
            return Ok(false);
        }
        let mut finder = Finder { residual, limits: &run.limits, stats: run.stats };
        Ok(finder.largest_by_matching()?.is_some_and(|largest| largest.len() == self.size))
    }

    /// A new solution, or that there is no more, unless the finders cannot decide a part.
    fn next(&mut self, run: &mut PlacementRun<'_>) -> Result<Finding, Error> {
        let (attacks, limits) = (self.residual.attacks, &run.limits);
        while let Some(path) = &mut self.path {
            let placed = path.iter().flat_map(|step| &step.sites[..step.closed]).copied();
            let placed: Vec<u32> = placed.collect();
            let closed = path.iter().map(|step| step.sites[step.closed]);
            let mut is_open = vec![true; attacks.site_count()];
            let attacked = placed.iter().flat_map(|&site| attacks.targets(site).chain([site]));
            attacked.chain(closed).for_each(|site| is_open[site as usize] = false);
            self.residual.open.clone_from(&self.all_open);
            self.residual.open.retain(|&site| is_open[site as usize]);

            let (residual, size) = (&self.residual, self.size - placed.len());
            let finding = match size > residual.ceiling(limits)? {
                true => Finding::NoSolution,
                false => Finder { residual, limits, stats: run.stats }.packing(size)?,
            };
            match &finding {
                Finding::Solution(sites) if !sites.is_empty() => {
                    path.push(Division { sites: sites.clone(), closed: 0 });
                }
                _ => self.leave_part(),
            }
            match finding {
                Finding::Solution(sites) => return Ok(Finding::Solution([placed, sites].concat())),
                Finding::NoSolution => {}
                Finding::Unknown => return Ok(Finding::Unknown),
            }
        }
        Ok(Finding::NoSolution)
    }

    fn leave_part(&mut self) {
        let Some(path) = &mut self.path else { return };
        while path.pop_if(|step| step.closed + 1 == step.sites.len()).is_some() {}
        match path.last_mut() {
            Some(step) => step.closed += 1,
            None => self.path = None,
        }
    }
}
