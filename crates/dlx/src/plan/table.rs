//! Every method, and the questions that it takes.

use super::findings::Goal::{self, All, Cheapest, Circuit, Count, First, Frequencies};
use super::methods::{
    ByFinding, ByLowerBound, ByParts, BySearch, BySweep, ImproveParts, ListByFinding, ListBySearch,
    finders,
};
use super::solver::Side::{Either, With, Without};
use super::solver::Stage::{self, Components, Main, Matching, Quick};
use super::solver::Start::{self, Finder, Method};
use super::solver::{Row, Side, Solver};
use crate::engine::Engine::{self, Auto, Bitset, Learn, Links, Sweep};
use crate::instance::Instance;

const COUNTS: &[Goal] = &[Count, Frequencies];
const FINDS: &[Goal] = &[First, Cheapest];
const SWEPT: &[Goal] = &[Count, Frequencies, Circuit, Cheapest];
const SEARCHES: &[Engine] = &[Auto, Links, Bitset];

/// A row's `Side` says whether it takes instances with side constraints, or those without. A method may
/// still decline an instance when it is started. Within a stage, the earlier row wins a tie.
const TABLE: &[Row] = &[
    row(Quick, COUNTS, &[Auto], Without, Method(BySearch::start_quickly)),
    row(Quick, FINDS, &[Auto], Without, Finder(finders::search)),
    row(Components, COUNTS, &[Auto, Sweep], Without, Method(ByParts::start)),
    row(Components, FINDS, &[Auto, Links, Bitset, Learn], Without, Method(ByParts::start)),
    row(Matching, FINDS, &[Auto], Without, Finder(finders::matching)),
    row(Main, COUNTS, SEARCHES, Without, Method(BySearch::start)),
    row(Main, COUNTS, &[Auto, Learn], With, Method(BySearch::start)),
    row(Main, SWEPT, &[Auto, Sweep], Without, Method(BySweep::start)),
    row(Main, &[First], &[Auto], Without, Method(BySweep::start)),
    row(Main, &[Count], &[Auto], Without, Method(ByFinding::start)),
    row(Main, FINDS, &[Auto, Learn], Either, Finder(finders::learner)),
    row(Main, FINDS, &[Auto], Without, Finder(finders::relaxation)),
    row(Main, &[Cheapest], SEARCHES, Without, Finder(finders::gap_search)),
    row(Main, FINDS, SEARCHES, Without, Finder(finders::search)),
    row(Main, FINDS, SEARCHES, Without, Finder(finders::restarts)),
    row(Main, &[Cheapest], &[Auto], Without, Method(ByLowerBound::start)),
    row(Main, &[Cheapest], &[Auto], Without, Method(ImproveParts::start)),
    row(Main, &[All], SEARCHES, Without, Method(ListBySearch::start)),
    row(Main, &[All], &[Auto, Learn], With, Method(ListBySearch::start)),
    row(Main, &[All], &[Auto], Without, Method(ListByFinding::start)),
];

const fn row(
    stage: Stage,
    goals: &'static [Goal],
    engines: &'static [Engine],
    side: Side,
    start: Start,
) -> Row {
    Row { stage, goals, engines, side, start }
}

/// A solver that has all these methods.
pub(crate) fn solver(goal: Goal, instance: &Instance) -> Solver {
    Solver::new(TABLE, goal, instance)
}

/// Whether some method serves a goal with this engine.
pub(crate) fn has_method(goal: Goal, engine: Engine, has_side_constraints: bool) -> bool {
    TABLE.iter().any(|row| row.takes(goal, engine, has_side_constraints))
}
