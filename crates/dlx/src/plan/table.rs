//! Every method, and the questions that it takes.

use super::findings::Goal::{self, All, Cheapest, Circuit, Count, First, Frequencies};
use super::methods::{
    ByFinding, ByLowerBound, ByParts, BySearch, BySweep, ListByFinding, ListBySearch, finders,
};
use super::solver::Stage::{Components, Main, Matching, Quick};
use super::solver::Start::{Finder, Method};
use super::solver::Takes::{Graphs, Items, Rules};
use super::solver::{Row, Solver};
use crate::engine::Engine::{self, Auto, Bitset, Learn, Links, Sweep};
use crate::instance::{Instance, SideConstraints};

const COUNTS: &[Goal] = &[Count, Frequencies];
const FINDS: &[Goal] = &[First, Cheapest];
const SWEPT: &[Goal] = &[Count, Frequencies, Circuit, Cheapest];
const SEARCHES: &[Engine] = &[Auto, Links, Bitset];

/// A row has a stage, goals, engines, the constraints that it takes, and how the method starts.
/// A method may still decline an instance when it is started. Within a stage, the earlier row wins a tie.
const TABLE: &[Row] = &[
    Row(Quick, COUNTS, &[Auto], Items, Method(BySearch::start_quickly)),
    Row(Quick, FINDS, &[Auto], Items, Finder(finders::search)),
    Row(Components, COUNTS, &[Auto, Sweep], Items, Method(ByParts::start)),
    Row(Components, &[First], &[Auto, Links, Bitset, Learn], Items, Method(ByParts::start)),
    Row(Matching, FINDS, &[Auto], Items, Finder(finders::matching)),
    Row(Main, COUNTS, SEARCHES, Rules, Method(BySearch::start)),
    Row(Main, SWEPT, &[Auto, Sweep], Graphs, Method(BySweep::start)),
    Row(Main, &[First], &[Auto], Items, Method(BySweep::start)),
    Row(Main, &[Count], &[Auto], Items, Method(ByFinding::start)),
    Row(Main, FINDS, &[Auto, Learn], Rules, Finder(finders::learner)),
    Row(Main, FINDS, &[Auto], Items, Finder(finders::relaxation)),
    Row(Main, &[Cheapest], SEARCHES, Items, Finder(finders::gap_search)),
    Row(Main, FINDS, SEARCHES, Items, Finder(finders::search)),
    Row(Main, FINDS, SEARCHES, Items, Finder(finders::restarts)),
    Row(Main, &[Cheapest], &[Auto], Items, Method(ByLowerBound::start)),
    Row(Main, &[Cheapest], &[Auto, Links, Bitset, Learn], Items, Method(ByParts::start)),
    Row(Main, &[All], SEARCHES, Rules, Method(ListBySearch::start)),
    Row(Main, &[All], &[Auto], Items, Method(ListByFinding::start)),
];

/// A solver that has all these methods.
pub(crate) fn solver(goal: Goal, instance: Instance) -> Solver {
    Solver::new(TABLE, goal, instance)
}

/// Whether some method serves a goal with this engine.
pub(crate) fn has_method(goal: Goal, engine: Engine, side: &SideConstraints) -> bool {
    TABLE.iter().any(|row| row.takes(goal, engine, side))
}
