//! Goes through all the solutions without remembering any. The decisions that led to one solution
//! divide the others among them, as in a depth-first search: each is reversed in turn.

use super::Learner;
use crate::engine::{Finder, Meter, Progress};

pub(crate) struct Enumerator {
    /// The learner's assumptions are the instance's clues, and then the decisions.
    learner: Learner,
    /// For each of those decisions, whether it has been reversed.
    is_reversed: Vec<bool>,
    is_done: bool,
}

impl Enumerator {
    pub fn new(learner: Learner) -> Self {
        Self { learner, is_reversed: Vec::new(), is_done: false }
    }

    /// Turns to the next branch, once the present one has a solution or has none.
    fn backtrack(&mut self, has_solution: bool) {
        let mut assumptions = std::mem::take(&mut self.learner.assumptions);
        for decision in self.learner.decisions().filter(|_| has_solution) {
            assumptions.push(decision);
            self.is_reversed.push(false);
        }
        while self.is_reversed.pop_if(|is_reversed| *is_reversed).is_some() {
            assumptions.pop();
        }
        match (self.is_reversed.last_mut(), assumptions.last_mut()) {
            (Some(is_reversed), Some(decision)) => {
                (*is_reversed, *decision) = (true, !*decision);
                self.learner.assume(&assumptions);
            }
            _ => self.is_done = true,
        }
    }
}

impl Finder for Enumerator {
    /// Reports each solution within the cutoff exactly once.
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        while !self.is_done {
            match self.learner.advance(meter, cutoff) {
                Progress::Exhausted => self.backtrack(false),
                Progress::Solution(options) => {
                    self.backtrack(true);
                    return Progress::Solution(options);
                }
                paused_or_gave_up => return paused_or_gave_up,
            }
        }
        Progress::Exhausted
    }
}
