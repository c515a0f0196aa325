//! Lists solutions: the first ones by the methods that find a single solution, and the rest by the
//! core, whose search can take long to find any where the pieces stand close.
//!
//! Once a solution with the sites s₁ … sₖ is found, the others fall into k *parts*: those that have
//! s₁ … sᵢ₋₁ but not sᵢ. Each part is again a board with some pieces placed and some sites closed.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::packing::{Finding, SMALL_BOARD};
use super::two_colours::Pairing;
use crate::model::residual::Residual;
use crate::{Cell, Error, PlacementRun};

/// Solving a part takes a few passes over the board, and the core needs less for each solution once it
/// has one. So the core takes over after `MOST_FOUND` solutions, or sooner if their number times that
/// of the sites reaches `MOST_PASSED_SITES`.
const MOST_FOUND: usize = 100;
const MOST_PASSED_SITES: usize = 1 << 21;

/// Two solutions settle uniqueness, which should need no model on any board.
const FEWEST_FOUND: usize = 2;

/// The division of one part's solutions by the first of them.
struct Division {
    /// The first solution added these sites to the part's own, and no other solution has them all.
    sites: Vec<u32>,
    /// The present subpart has the sites before this position, and not the site at it.
    closed: usize,
}

impl PlacementRun<'_> {
    /// As [`Placement::visit`](crate::Placement::visit).
    pub fn visit(&mut self, visitor: impl FnMut(&[Cell]) -> ControlFlow<()>) -> Result<(), Error> {
        let most_found = match self.placement.board.free_count() {
            ..=SMALL_BOARD => 0,
            sites => (MOST_PASSED_SITES / sites).clamp(FEWEST_FOUND, MOST_FOUND),
        };
        self.visit_after_finding(most_found, visitor)
    }

    /// Shows up to `most_found` solutions from the parts, and then all others from the core.
    pub(super) fn visit_after_finding(
        &mut self,
        most_found: usize,
        mut visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let placement = self.resolve().map_err(Error::without_lower_bound)?;
        let Some(attacks) = &self.attacks_unless_refuted(&placement)? else { return Ok(()) };
        let (mut found, mut shown) = (BTreeSet::new(), 0u64);
        let has_parts = most_found > 0 && !(placement.dominate || placement.allow_attacks);
        if let Some(size) = placement.pieces_to_add().filter(|_| has_parts) {
            let residual = &Residual::new(attacks);
            let (finds_all, mut is_broken) = (self.matching_beats_core(residual, size)?, false);
            let is_complete = self.visit_parts(residual, size, finds_all, |sites| {
                let cells = attacks.solution(sites);
                shown += 1;
                is_broken = visitor(&cells).is_break();
                found.extend((!finds_all).then_some(cells));
                !is_broken && found.len() < most_found
            });
            if is_complete.map_err(|stop| stop.with_lower_bound(shown.into()))? || is_broken {
                return Ok(());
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

    /// Whether the solutions are the largest that a matching gives, and the model has no lines that
    /// must all be used. A matching then decides every part, while the core's search would stall.
    fn matching_beats_core(&mut self, residual: &Residual<'_>, size: usize) -> Result<bool, Error> {
        let pieces = residual.attacks.placement.piece_count();
        Ok(residual.attacks.directions.iter().all(|lines| Some(lines.count) != pieces)
            && self.largest_by_matching(residual)?.is_some_and(|largest| largest.len() == size))
    }

    /// Solves the parts depth first, and returns whether that showed all solutions. It ends early at a
    /// part that the quick methods cannot decide, or when `wants_more` says no. `is_largest` promises that
    /// no placement has more than `size` pieces.
    fn visit_parts(
        &mut self,
        residual: &Residual<'_>,
        size: usize,
        is_largest: bool,
        mut wants_more: impl FnMut(&[u32]) -> bool,
    ) -> Result<bool, Error> {
        let mut path = Vec::<Division>::new();
        loop {
            let placed = path.iter().flat_map(|division| &division.sites[..division.closed]);
            let placed: Vec<u32> = placed.copied().collect();
            let closed = path.iter().map(|division| division.sites[division.closed]);
            let excluded = placed.iter().flat_map(|&site| residual.attacks.excluded_by(site));
            let (part, left) =
                (residual.clone().without(excluded.chain(closed)), size - placed.len());
            if left <= part.ceiling(&self.limits)? {
                match self.packing(&part, left)? {
                    Finding::Unknown(_) => return Ok(false),
                    Finding::NoSolution => {}
                    Finding::Solution(mut sites) => {
                        if !wants_more(&[&placed[..], &sites].concat()) {
                            return Ok(false);
                        }
                        // The part that closes an implied site is empty, and a large board has thousands.
                        if is_largest && let Some(pairing) = Pairing::of(&part, &self.limits)? {
                            sites = pairing.choices(&sites);
                        }
                        if !sites.is_empty() {
                            path.push(Division { sites, closed: 0 });
                            continue;
                        }
                    }
                }
            }
            while path.pop_if(|division| division.closed + 1 == division.sites.len()).is_some() {}
            let Some(division) = path.last_mut() else { return Ok(true) };
            division.closed += 1;
        }
    }
}
