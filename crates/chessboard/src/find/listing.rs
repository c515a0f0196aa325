//! Lists solutions: by search where that yields them quickly, and otherwise one by one from the
//! methods that find a single solution.
//!
//! Once a solution with the cells c₁ … cₖ is found, the others fall into k parts: those that have
//! c₁ … cᵢ₋₁ but not cᵢ. Each part is again a board with some pieces placed and some cells closed.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx::{Limits, OptionId, Problem, Search, Stats};

use super::{Finder, Finding};
use crate::model::attacks::Attacks;
use crate::model::residual::ResidualBoard;
use crate::{Answer, Cell, Error, Item, Placement, PlacementRun};

/// A node takes longer on a larger board, so a trial of search has this many over the free cells.
const TRIAL_NODES_TIMES_CELLS: u64 = 20_000_000;
const TRIAL_NODES: [u64; 2] = [4_000, 100_000];

/// The trial's solutions are stored, so search has passed once it finds this many, or this many
/// cells.
const TRIAL_SOLUTIONS: usize = 1000;
const TRIAL_CELLS: usize = 1 << 20;

/// Search that runs out of nodes with fewer solutions than this is likely to stall.
const FEWEST_TO_SEARCH_ON: u64 = 100;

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
        limits: &Limits,
        visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<Answer<()>, Error> {
        self.answer(limits, |solver| solver.visit(visitor))
    }
}

impl PlacementRun<'_> {
    pub fn visit(&mut self, visitor: impl FnMut(&[Cell]) -> ControlFlow<()>) -> Result<(), Error> {
        let nodes = TRIAL_NODES_TIMES_CELLS / self.placement.board.free_count().max(1) as u64;
        self.visit_after_trial(nodes.clamp(TRIAL_NODES[0], TRIAL_NODES[1]), visitor)
    }

    fn visit_after_trial(
        &mut self,
        trial_nodes: u64,
        visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let placement = self.resolve().map_err(Error::without_lower_bound)?;
        let limits = &self.limits;
        let attacks = Attacks::new(&placement, limits)?;
        if attacks.obstacle(limits)?.is_some() {
            self.stats.note("bound");
            return Ok(());
        }
        let mut listing = Listing {
            problem: &placement.problem_within(limits)?,
            limits,
            stats: self.stats,
            visitor,
            cells: Vec::new(),
            from_trial: BTreeSet::new(),
            shown: 0,
            is_over: false,
        };
        listing
            .run(&attacks, trial_nodes)
            .map_err(|error| error.with_lower_bound(listing.shown.into()))
    }
}

/// The option of a site has the site's number.
struct Listing<'a, V> {
    problem: &'a Problem<Item, Cell>,
    limits: &'a Limits,
    stats: &'a mut Stats,
    visitor: V,
    cells: Vec<Cell>,
    /// Solutions that the trial has shown, and that will be found once more.
    from_trial: BTreeSet<Vec<OptionId>>,
    shown: u64,
    is_over: bool,
}

/// A solution of a part, and how far the division of that part's other solutions has come.
struct Division {
    /// The sites that the solution added to the part's own.
    sites: Vec<u32>,
    /// The present part has the sites before this one, and not this one.
    closed: usize,
}

impl<'a, V: FnMut(&[Cell]) -> ControlFlow<()>> Listing<'a, V> {
    fn run(&mut self, attacks: &Attacks<'_>, trial_nodes: u64) -> Result<(), Error> {
        let placement = attacks.placement;
        let is_packing = !(placement.dominate || placement.allow_attacks);
        if let Some(pieces) = placement.piece_count().filter(|_| is_packing) {
            let has_passed = self.try_search(trial_nodes + 2 * pieces as u64, pieces)?;
            if self.is_over {
                return Ok(());
            }
            if !has_passed && self.shown < FEWEST_TO_SEARCH_ON {
                return self.divide(attacks, pieces);
            }
        }
        self.search(self.problem.search())
    }

    /// Shows what search finds within so many nodes; true if it was cut short for finding plenty.
    fn try_search(&mut self, nodes: u64, pieces: usize) -> Result<bool, Error> {
        let enough = TRIAL_SOLUTIONS.min(TRIAL_CELLS / pieces.max(1));
        let (mut found, mut has_passed) = (BTreeSet::new(), false);
        let is_finished = super::trial(self.limits, nodes, |limits| {
            let mut search = self.problem.search().limits(limits.clone()).solutions();
            let outcome = search.visit(|options| {
                found.insert(options.to_vec());
                has_passed = found.len() > enough;
                self.show(options)?;
                if has_passed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            self.stats.absorb(search.stats());
            Ok(outcome?)
        })?;
        self.from_trial = found;
        self.is_over |= is_finished && !has_passed;
        Ok(has_passed)
    }

    fn search(&mut self, search: Search<'a, Cell>) -> Result<(), Error> {
        let mut search = search.limits(self.limits.clone()).solutions();
        let outcome = search.visit(|options| self.show(options));
        self.stats.absorb(search.stats());
        Ok(outcome?)
    }

    /// Goes through the parts, depth first.
    fn divide(&mut self, attacks: &Attacks<'_>, pieces: usize) -> Result<(), Error> {
        let option = |site: u32| OptionId::new(site as usize);
        let mut residual = ResidualBoard::new(attacks);
        let all_open = residual.open.clone();
        let mut path: Vec<Division> = Vec::new();
        while !self.is_over {
            let placed = path.iter().flat_map(|step| &step.sites[..step.closed]).copied();
            let closed = path.iter().map(|step| step.sites[step.closed]);
            let mut is_open = vec![true; attacks.site_count()];
            let attacked = placed.clone().flat_map(|site| attacks.targets(site).chain([site]));
            attacked.chain(closed.clone()).for_each(|site| is_open[site as usize] = false);
            residual.open =
                all_open.iter().copied().filter(|&site| is_open[site as usize]).collect();

            let mut solution: Vec<_> = attacks.required().chain(placed.clone()).collect();
            match self.find(&residual, pieces - solution.len())? {
                Finding::Solution(sites) => {
                    solution.extend(&sites);
                    solution.sort_unstable();
                    let _ = self.show(&solution.into_iter().map(option).collect::<Vec<_>>());
                    if !sites.is_empty() {
                        path.push(Division { sites, closed: 0 });
                        continue;
                    }
                }
                Finding::NoSolution => {}
                Finding::Unknown => {
                    let search = self.problem.search().require(placed.map(option));
                    self.search(search.forbid(closed.map(option)))?;
                }
            }
            while path.pop_if(|step| step.closed + 1 == step.sites.len()).is_some() {}
            let Some(step) = path.last_mut() else { break };
            step.closed += 1;
        }
        Ok(())
    }

    fn find(&mut self, residual: &ResidualBoard<'_>, size: usize) -> Result<Finding, Error> {
        if size > residual.ceiling(self.limits)? {
            return Ok(Finding::NoSolution);
        }
        Finder { residual, limits: self.limits, stats: self.stats }.packing(size)
    }

    fn show(&mut self, options: &[OptionId]) -> ControlFlow<()> {
        if !self.from_trial.remove(options) {
            self.cells.clear();
            self.cells.extend(options.iter().map(|&option| self.problem.payload(option)));
            self.shown += 1;
            self.is_over = (self.visitor)(&self.cells).is_break();
        }
        if self.is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::{Amount, Board};

    const PIECES: [&str; 7] = ["rook", "bishop", "queen", "king", "knight", "amazon", "nightrider"];

    fn keep(all: &mut Vec<Vec<Cell>>) -> impl FnMut(&[Cell]) -> ControlFlow<()> {
        |cells| {
            all.push(cells.to_vec());
            ControlFlow::Continue(())
        }
    }

    proptest! {
        #![proptest_config(Config {
            cases: 300,
            rng_seed: RngSeed::Fixed(1972),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn each_solution_is_shown_once_however_the_trial_ends(
            (piece, rows, columns) in (select(&PIECES[..]), 2..=5usize, 2..=5usize),
            holes in prop::collection::vec(any::<Index>(), 0..6),
            required in prop::option::weighted(0.3, any::<Index>()),
            (walls, torus, fewer) in (any::<bool>(), prop::bool::weighted(0.2), 0..=1usize),
            trial_nodes in prop_oneof![Just(0), 0..60u64],
        ) {
            let limits = Limits::default();
            let cell = |at: &Index| Cell::new(at.index(rows * columns) / columns, at.index(rows * columns) % columns);
            let placement = Placement::new(Board::new(rows, columns)?, piece.parse()?)
                .walls(walls)
                .torus(torus)
                .forbid(holes.iter().map(cell))?
                .require(required.iter().map(cell))?;
            let most = placement.with_amount(Amount::Max).resolve(&limits)?.value().piece_count();
            let placement = placement.amount(Amount::Exactly(most.unwrap().saturating_sub(fewer)));
            let (mut expected, mut shown) = (Vec::new(), Vec::new());
            placement.dfs(&limits).visit(keep(&mut expected))?;
            expected.sort();
            placement.answer(&limits, |solver| solver.visit_after_trial(trial_nodes, keep(&mut shown)))?;
            shown.sort();
            prop_assert_eq!(&shown, &expected);
        }
    }
}
