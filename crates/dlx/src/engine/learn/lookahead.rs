//! Tries each value of the graphs' vertices as the only decision, to find those that fail.
//!
//! Most of a large pencil puzzle follows from such local arguments. The search finds them too, but
//! after each it makes its decisions all over the board again.

use super::{Learner, Literal};

/// The conflicts before the first round, which spares easy problems, and the least between two.
const PAUSE: u64 = 50;
/// Another round follows at once if one trial in this many has failed.
const TRIALS_PER_CONFLICT: u64 = 100;

#[derive(Default)]
pub(super) struct Lookahead {
    trials: Vec<Literal>,
    /// The number of conflicts at which the round begins, and at which it earns another.
    start: u64,
    goal: u64,
}

impl Learner {
    /// Takes a step of a round, unless none is due.
    pub(super) fn look_ahead(&mut self) -> bool {
        let (round, conflicts) = (&mut self.lookahead, self.schedule.conflicts);
        let Some(graphs) = &self.propagator.graphs else { return false };
        let trail = &mut self.propagator.trail;
        if conflicts < round.start + PAUSE {
            return false;
        } else if trail.level() > 1 {
            self.backtrack(1);
        } else if let Some(literal) = round.trials.pop() {
            trail.is_open(literal).then(|| trail.decide(literal));
        } else if conflicts >= round.goal {
            round.trials = graphs.views.iter().flat_map(|view| view.trials()).collect();
            round.goal = conflicts + 1 + round.trials.len() as u64 / TRIALS_PER_CONFLICT;
        } else {
            (round.start, round.goal) = (conflicts + conflicts / 4, 0);
        }
        true
    }
}
