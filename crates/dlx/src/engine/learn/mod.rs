//! Conflict-driven clause learning on the matrix itself.
//!
//! After Marques-Silva and Sakallah, "GRASP" (1999), and Eén and Sörensson, "An Extensible
//! SAT-solver" (2003), with the modes and phases of Biere and Fleury, "Chasing Target Phases"
//! (2020).
//!
//! # Layout
//!
//! The variables are the options, then the colours that several options give an item, and last the
//! selector. An item is no set of clauses, but up to two constraints that explain themselves on
//! demand: "at most one" is a list, "at least one" a watched clause, and any other bound a counter.
//! All clauses lie in one arena, those of the matrix first, and are named by their offsets.
//!
//! # Work
//!
//! Each step adds about as many units of work as it was measured to take nanoseconds.
//!
//! # Invariants
//!
//! - Level 0 holds what is true of every solution, level 1 the selector and all the assumptions,
//!   and each higher level one decision. Each is at a fixpoint before the next is opened.
//! - The options fix all other variables, so the decisions name exactly one solution.
//! - A clause without the selector holds in every solution that the cutoff, the graphs and the rule
//!   allow.
//! - A clause with the selector holds in every such solution that meets the assumptions and has not
//!   been reported. It has the selector negated, so a false selector satisfies them all.
//! - Clauses move only at level 0, whose reasons are never read.

mod activity;
mod analyze;
mod clauses;
mod cost;
mod counters;
mod decide;
mod encode;
mod enumerator;
mod forbid;
mod graphs;
mod lookahead;
mod propagate;
mod schedule;
mod search;
mod support;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::Arc;

use super::Tuning;
use crate::instance::{Assignment, Instance, Literal, Matrix};
use analyze::Analyzer;
use clauses::{Clauses, bytes_of};
use cost::Costs;
use decide::Decider;
use encode::Encoding;
pub(crate) use enumerator::Enumerator;
use graphs::Graphs;
use lookahead::Lookahead;
use propagate::Propagator;
use schedule::Schedule;

/// Returns literals that hold now and cannot hold together, if there are any.
type Rule = Arc<dyn Fn(&Assignment<'_>) -> Option<Vec<Literal>> + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Searching,
    /// The trail is a solution that has been reported, and not yet blocked.
    Reported,
    /// No solution is left under the assumptions.
    Exhausted,
    /// No solution is left under any assumptions.
    Refuted,
}

/// A search that learns from its conflicts, and keeps what it learned when the assumptions change.
pub(crate) struct Learner {
    propagator: Propagator,
    analyzer: Analyzer,
    decider: Decider,
    /// The rule sees each fixpoint at which more options are taken, and each solution. The search
    /// avoids the literals that it returns for good.
    rule: Option<Rule>,
    schedule: Schedule,
    state: State,
    option_count: u32,
    assumptions: Vec<Literal>,
    /// After `Exhausted` with no solution since `assume`: some assumptions that have no solution.
    pub failed_assumptions: Vec<Literal>,
    selector: Literal,
    /// No clause before this offset has the selector; `None` if there is no such clause.
    first_selected: Option<usize>,
    /// Whether the clauses with the selector are left from earlier assumptions.
    is_selector_stale: bool,
    /// The offset after the clauses of the matrix.
    first_added: usize,
    /// The bytes that added clauses may take.
    room: u64,
    /// The memory that the learner takes before it has learned anything.
    fixed_bytes: u64,
    /// The length of the part of the trail that the rule has accepted.
    accepted: usize,
    lookahead: Lookahead,
    /// Every clause that was learned.
    #[cfg(test)]
    log: Vec<Vec<Literal>>,
}

/// The room for learned clauses below which the search would forget too much to end.
fn least_room(variables: u64) -> u64 {
    (64 << 10) + 4 * bytes_of(variables as usize)
}

impl Learner {
    /// The most that `new` allocates, and the least memory in which the search can run.
    pub fn bytes_for(matrix: &Matrix) -> u64 {
        let variables = encode::most_variables(matrix) + 1;
        let tables =
            360 * variables + 200 * matrix.item_count() as u64 + 84 * matrix.entry_count() as u64;
        tables + least_room(variables)
    }

    /// Takes any matrix, in normal form or not. `memory` bounds everything, learned clauses
    /// included.
    fn new(matrix: &Matrix, memory: u64, tuning: Tuning) -> Self {
        let mut columns = matrix.columns();
        let mut encoding = Encoding::new(matrix, &mut columns);
        let colours = std::mem::take(&mut encoding.colours);
        let selector = Literal::new(encoding.variables, true);
        encoding.variables += 1;
        let variables = encoding.variables;
        let mut propagator = Propagator::new(encoding);
        support::add_supports(matrix, &columns, &colours, &mut propagator);
        propagator.work = 0;
        let spare = memory.saturating_sub(Self::bytes_for(matrix));
        Self {
            first_added: propagator.clauses.end(),
            state: if propagator.is_refuted { State::Refuted } else { State::Searching },
            propagator,
            analyzer: Analyzer::new(variables),
            decider: Decider::new(matrix, variables),
            rule: None,
            schedule: Schedule::new(tuning.eager),
            option_count: matrix.option_count() as u32,
            assumptions: Vec::new(),
            failed_assumptions: Vec::new(),
            selector,
            first_selected: None,
            is_selector_stale: false,
            room: spare.min(Clauses::MOST_BYTES) + least_room(variables as u64),
            fixed_bytes: Self::bytes_for(matrix),
            accepted: 0,
            lookahead: Lookahead::default(),
            #[cfg(test)]
            log: Vec::new(),
        }
    }

    /// Gives each option of a new learner a cost, so that it heeds its cutoff and prefers cheap options.
    /// What it learns from a cutoff stays, so the cutoff must not rise even after [`Self::assume`].
    fn with_costs(mut self, costs: &[i128]) -> Self {
        self.propagator.costs = Some(Costs::new(costs));
        self.decider.prefer_cheap(costs);
        self
    }

    /// A learner for all that an instance holds, if that fits in `memory`. It takes what it needs, and
    /// one part in `sharers` of the rest for its clauses.
    pub fn of(instance: &Instance, memory: u64, sharers: u64, tuning: Tuning) -> Option<Self> {
        let Instance { matrix, side, costs, .. } = instance;
        let needed = Self::bytes_for(matrix);
        let mut learner = Self::new(matrix, needed + memory.checked_sub(needed)? / sharers, tuning);
        if !side.is_empty() {
            let (matrix, rules) = (Arc::clone(matrix), side.rules.clone());
            let rule = move |of: &Assignment<'_>| rules.iter().find_map(|rule| rule(of, &matrix));
            learner.rule = (!side.rules.is_empty()).then(|| Arc::new(rule) as Rule);
            let graphs = || Graphs::new(&side.graphs, learner.selector.variable() + 1).into();
            learner.propagator.graphs = (!side.graphs.is_empty()).then(graphs);
            learner.assume(&side.clues);
        }
        if !side.first_choices.is_empty() {
            learner.decider.follow(side.first_choices.iter().copied());
        }
        Some(if costs.is_empty() { learner } else { learner.with_costs(costs) })
    }

    /// After a solution: literals that tell it from all others under the same assumptions. They may
    /// be about any variable, and can be assumed in turn.
    pub fn decisions(&self) -> impl Iterator<Item = Literal> {
        let trail = &self.propagator.trail;
        (2..=trail.level()).map(|level| trail.decision(level))
    }

    /// Replaces the assumptions. Solutions that were reported before may be reported again.
    pub fn assume(&mut self, literals: &[Literal]) {
        assert!(literals.iter().all(|literal| literal.variable() < self.selector.variable()));
        self.backtrack(0);
        self.decider.rephase();
        literals.clone_into(&mut self.assumptions);
        self.failed_assumptions.clear();
        self.is_selector_stale = self.first_selected.is_some();
        if self.state != State::Refuted {
            self.state = State::Searching;
        }
    }
}
