//! The search loop: propagate, then learn from a conflict, tidy up, or decide.

use super::clauses::bytes_of;
use super::propagate::Propagator;
use super::trail::{Reason, Trail};
use super::{Assignment, Learner, Literal, State, least_room};
use crate::engine::{Finder, Meter, Progress};

impl Finder for Learner {
    /// Reports each solution under the assumptions exactly once.
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        if self.state == State::Reported {
            self.block_solution();
        }
        if let Some(costs) = self.propagator.costs.as_mut().filter(|costs| cutoff < costs.cutoff) {
            costs.cutoff = cutoff;
            self.backtrack(0);
            // A cheaper solution is likeliest near the last one.
            self.decider.rephase();
        }
        while self.state == State::Searching {
            let progress = self.step(meter);
            meter.work += 100
                + std::mem::take(&mut self.propagator.work)
                + std::mem::take(&mut self.decider.activities.work);
            if let Some(progress) = progress.or(meter.is_spent().then_some(Progress::Paused)) {
                return progress;
            }
        }
        Progress::Exhausted
    }

    fn bytes(&self) -> u64 {
        self.fixed_bytes + bytes_of(self.propagator.clauses.end() - self.first_added)
    }
}

impl Learner {
    fn step(&mut self, meter: &mut Meter) -> Option<Progress> {
        if !self.propagator.propagate() {
            meter.nodes += 1;
            self.learn();
        } else if self.is_selector_stale {
            self.retire_selector();
        } else if self.is_full() || self.schedule.deletions.expires(self.schedule.conflicts) {
            return (!self.delete_clauses()).then_some(Progress::GaveUp);
        } else if self.propagator.trail.level() == 0 {
            self.place_assumptions();
        } else if let Some(literals) = self.consult_rule() {
            meter.nodes += 1;
            self.forbid(literals);
        } else if self.propagator.trail.is_complete() {
            meter.nodes += 1;
            self.state = State::Reported;
            self.propagator.work += 2 * self.propagator.trail.literals.len() as u64;
            return Some(Progress::Solution(self.assignment().taken().collect()));
        } else if self.look_ahead() {
            return None;
        } else if self.schedule.rephasings.expires(self.schedule.conflicts) {
            self.backtrack(1);
            self.decider.rephase();
        } else if self.schedule.should_restart() {
            let level = self.decider.reusable_level(&self.propagator.trail);
            self.backtrack(level);
        } else {
            let literal = self.decider.decide(&self.propagator.trail);
            self.propagator.trail.decide(literal);
        }
        None
    }

    pub(super) fn assignment(&self) -> Assignment<'_> {
        let Trail { literals, values, .. } = &self.propagator.trail;
        Assignment { literals, values, option_count: self.option_count }
    }

    pub(super) fn backtrack(&mut self, level: u32) {
        let length = self.propagator.trail.end_of(level);
        self.decider.release(&self.propagator.trail.literals[length..]);
        self.propagator.backtrack(level);
        self.accepted = self.accepted.min(length);
    }

    /// Learns a clause from the propagator's conflict, and jumps back to where it implies a
    /// literal.
    pub(super) fn learn(&mut self) {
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
                self.schedule.note_conflict(glue, level);
                let clause = std::mem::take(&mut self.analyzer.clause);
                #[cfg(test)]
                self.log.push(clause.clone());
                self.propagator.work += 1000;
                self.add_asserting(&clause, glue);
                self.analyzer.clause = clause;
            }
        }
    }

    /// Adds a false clause whose literals of the highest and the next level come first.
    pub(super) fn add_asserting(&mut self, clause: &[Literal], glue: u32) {
        let level = clause.get(1).map_or(0, |&second| self.propagator.trail.level_of(second));
        self.backtrack(level);
        let reason = if clause.len() == 1 {
            Reason::Given
        } else {
            self.propagator.clauses.add(clause, glue)
        };
        self.propagator.trail.assign(clause[0], reason);
    }

    pub(super) fn is_full(&self) -> bool {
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
        self.propagator.work += 10 * self.selector.variable() as u64;
        true
    }

    pub(super) fn compact(&mut self, from: usize) {
        let Propagator { clauses, trail, work, .. } = &mut self.propagator;
        *work += 12 * (clauses.end() - from) as u64;
        let first = clauses.compact(from, trail, !self.selector);
        self.first_selected = self.first_selected.map(|_| first.unwrap_or(clauses.end()));
    }
}
