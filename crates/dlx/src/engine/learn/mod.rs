//! Conflict-driven clause learning on the matrix itself.
//!
//! After Marques-Silva and Sakallah, "GRASP" (1999), and Eén and Sörensson, "An Extensible
//! SAT-solver" (2003), with the modes and phases of Biere and Fleury, "Chasing Target Phases" (2020).
//!
//! # Layout
//!
//! The variables are the options, then the colours that several options give an item, and last the
//! selector. An item is no set of clauses, but up to two constraints that explain themselves on
//! demand: "at most one" is a list, "at least one" a watched clause, and any other bound a counter.
//! All clauses lie in one arena, those of the matrix first, and are named by their offsets.
//!
//! # Invariants
//!
//! - Level 0 holds what is true of every solution, level 1 the selector and all the assumptions,
//!   and each higher level one decision. Each is at a fixpoint before the next is opened.
//! - The options fix all other variables, so the decisions name exactly one solution.
//! - A clause without the selector holds in every solution that the cutoff and the rule allow.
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
mod literal;
mod propagate;
mod schedule;
#[cfg(test)]
mod tests;
mod trail;

use std::cmp::Reverse;

use super::{Meter, Method, Progress, Tuning};
use crate::matrix::Matrix;
use analyze::Analyzer;
use clauses::{Clauses, PERMANENT, bytes_of};
use cost::Costs;
use decide::Decider;
use encode::Encoding;
pub(crate) use literal::Literal;
use propagate::Propagator;
use schedule::Schedule;
pub(crate) use trail::Assignment;
use trail::Reason;

/// Returns literals that hold now and cannot hold together, if there are any.
type Rule<'a> = &'a mut dyn FnMut(&Assignment<'_>) -> Option<Vec<Literal>>;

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
#[derive(Clone)]
pub(crate) struct Learner {
    propagator: Propagator,
    analyzer: Analyzer,
    decider: Decider,
    schedule: Schedule,
    state: State,
    option_count: u32,
    assumptions: Vec<Literal>,
    failed_assumptions: Vec<Literal>,
    selector: Literal,
    /// No clause before this offset has the selector; `None` if there is no such clause.
    first_selected: Option<usize>,
    /// Whether the clauses with the selector are left from earlier assumptions.
    is_selector_stale: bool,
    /// The offset after the clauses of the matrix.
    first_added: usize,
    /// The bytes that added clauses may take.
    room: u64,
    /// The rule has accepted so many literals of the trail.
    accepted: usize,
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
            320 * variables + 128 * matrix.item_count() as u64 + 48 * matrix.entry_count() as u64;
        tables + least_room(variables)
    }

    /// Takes any matrix, in normal form or not. `memory` bounds everything, learned clauses included.
    pub fn new(matrix: &Matrix, memory: u64, tuning: Tuning) -> Self {
        let mut encoding = Encoding::new(matrix);
        let selector = Literal::new(encoding.variables, true);
        encoding.variables += 1;
        let variables = encoding.variables;
        let (propagator, is_consistent) = Propagator::new(encoding);
        let spare = memory.saturating_sub(Self::bytes_for(matrix));
        Self {
            first_added: propagator.clauses.end(),
            propagator,
            analyzer: Analyzer::new(variables),
            decider: Decider::new(variables, &[]),
            schedule: Schedule::new(tuning.eager),
            state: if is_consistent { State::Searching } else { State::Refuted },
            option_count: matrix.option_count() as u32,
            assumptions: Vec::new(),
            failed_assumptions: Vec::new(),
            selector,
            first_selected: None,
            is_selector_stale: false,
            room: spare.min(Clauses::MOST_BYTES) + least_room(variables as u64),
            accepted: 0,
            #[cfg(test)]
            log: Vec::new(),
        }
    }

    /// Gives each option a cost, so that the search heeds its cutoff and prefers cheap options.
    /// What it learns from a cutoff stays, so the cutoff must not rise even after [`Self::assume`].
    pub fn with_costs(mut self, costs: &[i128]) -> Self {
        assert_eq!(costs.len(), self.option_count as usize);
        self.backtrack(0);
        self.propagator.costs = Some(Costs::new(costs));
        self.decider = Decider::new(self.selector.variable() + 1, costs);
        self
    }

    /// Replaces the assumptions. Solutions that were reported before may be reported again.
    pub fn assume(&mut self, literals: &[Literal]) {
        assert!(literals.iter().all(|literal| literal.option() < self.option_count));
        self.backtrack(0);
        literals.clone_into(&mut self.assumptions);
        self.failed_assumptions.clear();
        self.is_selector_stale = self.first_selected.is_some();
        if self.state != State::Refuted {
            self.state = State::Searching;
        }
    }

    /// After `Exhausted` with no solution since `assume`: some assumptions that have no solution.
    pub fn failed_assumptions(&self) -> Vec<Literal> {
        self.failed_assumptions.clone()
    }

    /// As [`Method::advance`], with a rule that exact cover cannot state. The rule sees each
    /// fixpoint at which more options are taken, and each solution. It returns `None`, or literals
    /// that hold now and cannot hold together, which the search then avoids for good.
    pub fn advance_with(&mut self, meter: &mut Meter, cutoff: i128, rule: Rule<'_>) -> Progress {
        self.search(meter, cutoff, Some(rule))
    }

    fn search(&mut self, meter: &mut Meter, cutoff: i128, mut rule: Option<Rule<'_>>) -> Progress {
        if self.state == State::Reported {
            self.block_solution();
        }
        if let Some(costs) = self.propagator.costs.as_mut().filter(|costs| cutoff < costs.cutoff) {
            costs.cutoff = cutoff;
            self.backtrack(0);
        }
        while self.state == State::Searching {
            let progress = self.step(meter, &mut rule);
            meter.work += 50 + std::mem::take(&mut self.propagator.work);
            meter.work += std::mem::take(&mut self.decider.activities.work);
            if let Some(progress) = progress.or(meter.is_spent().then_some(Progress::Paused)) {
                return progress;
            }
        }
        Progress::Exhausted
    }

    fn step(&mut self, meter: &mut Meter, rule: &mut Option<Rule<'_>>) -> Option<Progress> {
        if !self.propagator.propagate() {
            meter.nodes += 1;
            self.learn();
        } else if self.is_selector_stale {
            self.retire_selector();
        } else if self.is_full() || self.schedule.should_delete() {
            return (!self.delete_clauses()).then_some(Progress::GaveUp);
        } else if self.propagator.trail.level() == 0 {
            self.place_assumptions();
        } else if let Some(literals) = rule.as_mut().and_then(|rule| self.consult(rule)) {
            meter.nodes += 1;
            self.forbid(literals);
        } else if self.propagator.trail.is_complete() {
            meter.nodes += 1;
            self.state = State::Reported;
            self.propagator.work += 2 * self.propagator.trail.literals.len() as u64;
            return Some(Progress::Solution(self.assignment().taken().collect()));
        } else if self.schedule.should_rephase() {
            self.backtrack(1);
            self.decider.rephase();
        } else if self.schedule.should_restart() {
            let level = self.decider.reusable_level(&self.propagator.trail);
            self.backtrack(level);
        } else {
            let literal = self.decider.decide(&self.propagator.trail, self.schedule.mode);
            self.propagator.trail.decide(literal);
        }
        None
    }

    fn assignment(&self) -> Assignment<'_> {
        Assignment { trail: &self.propagator.trail, option_count: self.option_count }
    }

    fn backtrack(&mut self, level: u32) {
        let length = self.propagator.trail.end_of(level);
        self.decider.release(&self.propagator.trail.literals[length..]);
        self.propagator.backtrack(level);
        self.accepted = self.accepted.min(length);
    }

    /// Learns a clause from the propagator's conflict, and jumps back to where it implies a literal.
    fn learn(&mut self) {
        let Propagator { trail, conflict, .. } = &self.propagator;
        let level = conflict.iter().map(|&literal| trail.level_of(literal)).max().unwrap_or(0);
        self.backtrack(level);
        match level {
            0 => self.state = State::Refuted,
            1 => self.fail(None),
            _ => {
                let glue = self.analyzer.analyze(&mut self.propagator);
                let trail = &self.propagator.trail;
                self.decider.offer_target(&trail.literals[..trail.end_of(level - 1)]);
                self.decider.activities.bump(&self.analyzer.involved, self.schedule.decay());
                self.schedule.note_conflict(glue);
                let clause = std::mem::take(&mut self.analyzer.clause);
                #[cfg(test)]
                self.log.push(clause.clone());
                self.propagator.work += 200;
                self.add_asserting(&clause, glue);
                self.analyzer.clause = clause;
            }
        }
    }

    /// Adds a false clause whose literals of the highest and the next level come first.
    fn add_asserting(&mut self, clause: &[Literal], glue: u32) {
        let level = clause.get(1).map_or(0, |&second| self.propagator.trail.level_of(second));
        self.backtrack(level);
        let reason = if clause.len() == 1 {
            Reason::Given
        } else {
            self.propagator.clauses.add(clause, glue)
        };
        self.propagator.trail.assign(clause[0], reason);
    }

    /// Adds a permanent clause against literals that all hold.
    fn forbid(&mut self, mut clause: Vec<Literal>) {
        let trail = &self.propagator.trail;
        clause.retain(|&literal| trail.level_of(literal) > 0);
        clause.iter_mut().for_each(|literal| *literal = !*literal);
        clause.sort_unstable_by_key(|&literal| (Reverse(trail.level_of(literal)), literal));
        clause.dedup();
        self.propagator.work += 200 + 20 * clause.len() as u64;
        match clause[..] {
            [] => self.state = State::Refuted,
            [first, second, ..] if trail.level_of(first) == trail.level_of(second) => {
                self.propagator.clauses.add(&clause, PERMANENT);
                self.propagator.conflict = clause;
                self.learn();
            }
            _ => self.add_asserting(&clause, PERMANENT),
        }
    }

    /// Shows the trail to the rule, if it is complete or has options that the rule has not seen.
    fn consult(&mut self, rule: Rule<'_>) -> Option<Vec<Literal>> {
        let trail = &self.propagator.trail;
        let is_option = |literal: &Literal| literal.option() < self.option_count;
        let mut unseen = trail.literals[self.accepted..].iter();
        if trail.is_complete() || unseen.any(|literal| literal.is_taken() && is_option(literal)) {
            // The rule's own work is unknown, but it is likely to read the whole assignment.
            self.propagator.work += 4 * trail.literals.len() as u64;
            if let Some(literals) = rule(&self.assignment()) {
                let holds = |literal: &Literal| is_option(literal) && trail.is_true(*literal);
                assert!(literals.iter().all(holds), "a rule named a literal that does not hold");
                return Some(literals);
            }
        }
        self.accepted = trail.literals.len();
        None
    }

    /// Forbids the decisions that led to the solution on the trail, until the assumptions change.
    fn block_solution(&mut self) {
        let trail = &self.propagator.trail;
        let decisions = (1..=trail.level()).map(|level| trail.decision(level)).collect();
        self.first_selected.get_or_insert(self.propagator.clauses.end());
        self.state = State::Searching;
        self.forbid(decisions);
    }

    /// Opens level 1.
    fn place_assumptions(&mut self) {
        let trail = &mut self.propagator.trail;
        if trail.is_false(self.selector) {
            self.state = State::Exhausted;
            return;
        }
        trail.decide(self.selector);
        for &literal in &self.assumptions {
            if trail.is_false(literal) {
                self.propagator.conflict = vec![literal];
                return self.fail(Some(literal));
            } else if trail.is_open(literal) {
                trail.assign(literal, Reason::Given);
            }
        }
    }

    /// Ends the search at a conflict on level 1, or at an assumption that is `contradicted`.
    fn fail(&mut self, contradicted: Option<Literal>) {
        self.failed_assumptions = self.analyzer.assumptions_behind(&mut self.propagator);
        self.failed_assumptions.retain(|&literal| literal != self.selector);
        self.failed_assumptions.extend(contradicted);
        self.state = State::Exhausted;
    }

    /// At a fixpoint of level 0, satisfies and so drops the selector's clauses, and frees it again.
    fn retire_selector(&mut self) {
        if self.propagator.trail.is_open(self.selector) {
            self.propagator.trail.assign(!self.selector, Reason::Given);
        }
        let from = self.first_selected.unwrap_or(self.first_added);
        self.compact(from);
        self.propagator.retract(!self.selector);
        (self.first_selected, self.is_selector_stale, self.accepted) = (None, false, 0);
    }

    fn is_full(&self) -> bool {
        bytes_of(self.propagator.clauses.end() - self.first_added) > self.room
    }

    /// Deletes learned clauses. Returns false if the permanent ones leave too little room.
    fn delete_clauses(&mut self) -> bool {
        self.backtrack(0);
        let clauses = &mut self.propagator.clauses;
        let free = self.room.saturating_sub(clauses.permanent_bytes(self.first_added));
        if free < least_room(self.selector.variable() as u64) / 2 {
            return false;
        }
        clauses.condemn(self.first_added, free / 2);
        self.compact(self.first_added);
        self.propagator.clauses.trim();
        self.propagator.work += 5 * self.selector.variable() as u64;
        true
    }

    fn compact(&mut self, from: usize) {
        let Propagator { clauses, trail, work, .. } = &mut self.propagator;
        *work += 5 * (clauses.end() - from) as u64;
        let first = clauses.compact(from, trail, !self.selector);
        self.first_selected = self.first_selected.map(|_| first.unwrap_or(clauses.end()));
    }
}

impl Method for Learner {
    /// Reports each solution under the assumptions exactly once.
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        self.search(meter, cutoff, None)
    }
}
