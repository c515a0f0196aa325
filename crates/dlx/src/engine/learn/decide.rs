//! Picks the next variable, and the value to try for it.

use super::Literal;
use super::activity::Activities;
use super::schedule::Mode;
use super::trail::Trail;
use crate::base::Random;

#[derive(Clone)]
pub(super) struct Decider {
    pub activities: Activities,
    /// For each variable, the value to try when nothing is known.
    initial: Vec<bool>,
    /// The value that it had last.
    saved: Vec<bool>,
    /// Its value in the longest trail without a conflict since the last rephasing.
    target: Vec<bool>,
    target_length: usize,
    rephasings: u64,
    random: Random,
}

impl Decider {
    /// Options with a cost are tried cheapest first.
    pub fn new(variables: usize, costs: &[i128]) -> Self {
        let mut order: Vec<u32> = (0..variables as u32).collect();
        order.sort_by_key(|&variable| costs.get(variable as usize).copied().unwrap_or(i128::MAX));
        let initial = vec![true; variables];
        Self {
            activities: Activities::new(&order),
            saved: initial.clone(),
            target: initial.clone(),
            initial,
            target_length: 0,
            rephasings: 0,
            random: Random::new(0),
        }
    }

    /// The most active variable without a value. There must be one.
    fn next_variable(&mut self, trail: &Trail) -> usize {
        loop {
            let variable = self.activities.top().expect("every open variable is in the heap");
            if trail.is_open(Literal::new(variable, true)) {
                return variable;
            }
            self.activities.pop();
        }
    }

    pub fn decide(&mut self, trail: &Trail, mode: Mode) -> Literal {
        let variable = self.next_variable(trail);
        let value = if mode == Mode::Stable { self.target[variable] } else { self.saved[variable] };
        Literal::new(variable, value)
    }

    /// The highest level whose decisions a restart would only make again.
    pub fn reusable_level(&mut self, trail: &Trail) -> u32 {
        let next = self.next_variable(trail);
        let key = |variable| self.activities.key(variable);
        let is_kept = |&level: &u32| key(trail.decision(level).variable()) > key(next);
        (2..=trail.level()).take_while(is_kept).last().unwrap_or(1)
    }

    /// Remembers the values of literals that are about to be undone.
    pub fn release(&mut self, literals: &[Literal]) {
        for &literal in literals {
            self.saved[literal.variable()] = literal.is_taken();
            self.activities.insert(literal.variable());
        }
    }

    /// Makes literals that have no conflict the target, if they are the most so far.
    pub fn offer_target(&mut self, literals: &[Literal]) {
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            self.activities.work += 1 * literals.len() as u64;
            literals
                .iter()
                .for_each(|literal| self.target[literal.variable()] = literal.is_taken());
        }
    }

    /// Lets the search leave a target that leads nowhere.
    pub fn rephase(&mut self) {
        self.rephasings += 1;
        match self.rephasings % 2 {
            0 => self.saved.clone_from(&self.initial),
            _ => self.saved.clone_from(&self.target),
        }
        self.target.clone_from(&self.saved);
        self.target_length = 0;
    }
}
