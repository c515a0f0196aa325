//! Picks the next variable, and the value to try for it.

use std::cmp::Reverse;

use super::Literal;
use super::activity::Activities;
use super::trail::Trail;
use crate::instance::Matrix;

pub(super) struct Decider {
    pub activities: Activities,
    /// For each variable, the value that it had last.
    saved: Vec<bool>,
    /// For each variable, the value to try: its value in the longest trail without a conflict since the last rephasing.
    target: Vec<bool>,
    target_length: usize,
    /// Options to take before any other decision.
    suggested: Vec<u32>,
}

impl Decider {
    /// Until there are conflicts, the decisions take options item by item. Items mostly come in the order of
    /// a board, and a sweep over that leaves fewer holes than scattered choices do.
    pub fn new(matrix: &Matrix, variables: usize) -> Self {
        let mut order: Vec<u32> = matrix.options().collect();
        order.sort_by_cached_key(|&option| {
            matrix.entries(option).iter().map(|entry| entry.item).min()
        });
        order.extend(matrix.option_count() as u32..variables as u32);
        Self {
            activities: Activities::new(&order),
            saved: vec![true; variables],
            target: vec![true; variables],
            target_length: 0,
            suggested: Vec::new(),
        }
    }

    /// Starts again by leaving the dearest options, so that propagation takes the cheap ones. To
    /// take the cheapest first would end with dear ones, or with many more than are needed.
    pub fn prefer_cheap(&mut self, costs: &[i128]) {
        let mut order: Vec<u32> = (0..self.saved.len() as u32).collect();
        order.sort_by_key(|&variable| Reverse(costs.get(variable as usize)));
        costs.iter().zip(&mut self.saved).for_each(|(&cost, value)| *value = cost <= 0);
        self.rephase();
        self.activities = Activities::new(&order);
    }

    /// Makes `options` the next decisions, and has all others left.
    pub fn follow(&mut self, options: impl Iterator<Item = u32>) {
        self.suggested = options.collect();
        self.saved.fill(false);
        self.target.fill(false);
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

    pub fn decide(&mut self, trail: &Trail) -> Literal {
        while let Some(literal) = self.suggested.pop().map(Literal::taken) {
            if trail.is_open(literal) {
                return literal;
            }
        }
        let variable = self.next_variable(trail);
        Literal::new(variable, self.target[variable])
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
            self.activities.work += 2 * literals.len() as u64;
            literals
                .iter()
                .for_each(|literal| self.target[literal.variable()] = literal.is_taken());
        }
    }

    /// Lets the search leave a target that leads nowhere.
    pub fn rephase(&mut self) {
        self.target.clone_from(&self.saved);
        self.target_length = 0;
    }
}
