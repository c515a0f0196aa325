//! Starts each finder of the portfolio, with its usual share of a round's time.

use crate::engine::gap_search::GapSearch;
use crate::engine::learn::Learner;
use crate::engine::linear::Relaxation;
use crate::engine::matching::Matching;
use crate::engine::{Engine, Run};
use crate::instance::{Bounds, Instance, Matrix};
use crate::jobs::DepthFirst;
use crate::plan::portfolio::{PacedFinder, SEARCH_SLOWNESS};
use crate::plan::solver::Request;
use crate::symmetry::cost_symmetries;

/// Learning wins most of what a quick search has left open.
const LEARNING_SHARE: u64 = 32;
/// Without costs, the relaxation either refutes a problem soon or is of little use.
const RELAXATION_SHARE: u64 = 5;
/// With costs, bounds matter more than anything that conflicts teach.
const BOUNDING_SHARE: u64 = 64;
/// Where costs differ, few options lie within a small gap, and the gap search is nearly always the
/// fastest finder. It then gets this many times the relaxation's time.
const DISTINCT_COSTS_FACTOR: u64 = 6;
/// Each of the two searches has this share where a solution has up to `SHALLOW` options.
const SEARCH_SHARE: f64 = 24.0;
const SHALLOW: f64 = 32.0;
/// A search's unit of work takes this many times longer again where every primary item has bounds.
const BOUNDED_SLOWNESS: f64 = 2.0;

/// Beside other methods, the learner's clauses get this share of the spare memory, and the relaxation
/// half as much. Together they leave over half, as a run may start more of them.
const MEMORY_DIVISOR: u64 = 4;

pub(in crate::plan) fn learner(request: &Request, run: &Run) -> Option<PacedFinder> {
    let instance = &request.with_gaps;
    let is_alone = run.engine == Engine::Learn || !instance.side.is_empty();
    let sharers = if is_alone { 1 } else { MEMORY_DIVISOR };
    let learner = Learner::of(instance, run.spare_memory(), sharers, run.tuning)?;
    Some(PacedFinder::new(Some("learn"), learner, LEARNING_SHARE * SEARCH_SLOWNESS))
}

pub(in crate::plan) fn relaxation(request: &Request, run: &Run) -> Option<PacedFinder> {
    let instance @ Instance { matrix, costs, .. } = &*request.with_gaps;
    let spare = run.spare_memory();
    let memory =
        spare.checked_sub(Learner::bytes_for(matrix)).unwrap_or(spare) / MEMORY_DIVISOR / 2;
    let mut relaxation = Relaxation::new(matrix, costs, memory, run.tuning)?;
    if request.wanted == 1 && run.tuning.symmetry {
        relaxation.use_symmetries(&cost_symmetries(instance, &run.limits));
    }
    let share = if costs.is_empty() { RELAXATION_SHARE } else { BOUNDING_SHARE };
    Some(PacedFinder::new(Some("relaxation"), relaxation, share * SEARCH_SLOWNESS))
}

pub(in crate::plan) fn matching(request: &Request, _: &Run) -> Option<PacedFinder> {
    let Instance { matrix, costs, .. } = &*request.with_gaps;
    Some(PacedFinder::new(Some("matching"), Matching::new(matrix, costs)?, 1))
}

pub(in crate::plan) fn gap_search(request: &Request, run: &Run) -> Option<PacedFinder> {
    let instance = &request.with_gaps;
    let share =
        BOUNDING_SHARE * if instance.costs_are_a_count() { 1 } else { DISTINCT_COSTS_FACTOR };
    let search = (!instance.costs.is_empty()).then(|| GapSearch::new(instance, run))?;
    Some(PacedFinder::new(Some("branch and bound"), search, share))
}

pub(in crate::plan) fn search(request: &Request, run: &Run) -> Option<PacedFinder> {
    let matrix = &request.with_gaps.matrix;
    let search = DepthFirst::complete(matrix, run);
    Some(PacedFinder::new(None, search, search_share(matrix)))
}

pub(in crate::plan) fn restarts(request: &Request, run: &Run) -> Option<PacedFinder> {
    let matrix = &request.with_gaps.matrix;
    let restarts = DepthFirst::restarting(matrix, run);
    Some(PacedFinder::new(Some("restarts"), restarts, search_share(matrix)))
}

/// The more options that a solution has, the less likely a search is ever to undo an early mistake,
/// and the more of its conflicts recur.
fn search_share(matrix: &Matrix) -> u64 {
    let needs = matrix.items().map(|item| u64::from(matrix.bounds(item).least)).sum::<u64>();
    let entries = matrix.options().flat_map(|option| matrix.entries(option));
    let needed = entries.filter(|entry| matrix.bounds(entry.item).least > 0).count();
    let depth = needs as f64 * matrix.option_count() as f64 / needed.max(1) as f64;
    let count = |is_such: fn(Bounds) -> bool| {
        matrix.items().filter(|&item| is_such(matrix.bounds(item))).count()
    };
    let bounded = count(|bounds| bounds.most > 1) as f64
        / count(|bounds| bounds != Bounds::AT_MOST_ONCE).max(1) as f64;
    let share = SEARCH_SHARE * (SHALLOW / depth.max(1.0)).min(1.0);
    (share / (1.0 + BOUNDED_SLOWNESS * bounded)).max(1.0) as u64
}
