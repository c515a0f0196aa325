//! The cutoff as a linear constraint. To leave an option of negative cost is charged like taking
//! one of positive cost, so that all charges are positive.

use std::cmp::Reverse;

use super::Literal;
use super::trail::{Reason, Trail};
use crate::engine::NO_CUTOFF;

#[derive(Clone, Copy)]
struct Subtotal {
    /// The least cost of a solution with the charges so far.
    cost: i128,
    /// How many of the dearest literals have a value, because they do not fit on top of that cost.
    settled: usize,
}

pub(super) struct Costs {
    costs: Vec<i128>,
    /// The literals that have a charge, dearest first.
    dearest: Vec<Literal>,
    /// The opposites of those that hold, in the order of the trail, so that a reason is a prefix.
    charged: Vec<Literal>,
    /// One for each prefix of `charged`.
    subtotals: Vec<Subtotal>,
    /// How many literals of the trail have been charged.
    head: usize,
    pub cutoff: i128,
}

impl Costs {
    pub fn new(costs: &[i128]) -> Self {
        let priced = costs.iter().enumerate().filter(|(_, cost)| **cost != 0);
        let mut dearest: Vec<_> =
            priced.map(|(option, &cost)| Literal::new(option, cost > 0)).collect();
        dearest.sort_by_key(|literal| Reverse(costs[literal.variable()].abs()));
        let cost = costs.iter().map(|&cost| cost.min(0)).sum();
        let subtotals = vec![Subtotal { cost, settled: 0 }];
        Self {
            costs: costs.to_vec(),
            dearest,
            charged: Vec::new(),
            subtotals,
            head: 0,
            cutoff: NO_CUTOFF,
        }
    }

    fn charge(&self, literal: Literal) -> i128 {
        let cost = self.costs.get(literal.variable()).copied().unwrap_or(0);
        if literal.is_taken() { cost.max(0) } else { (-cost).max(0) }
    }

    /// Charges the new literals, and rules out those that are now too dear. On a conflict, returns
    /// the opposites of literals that are too dear together.
    pub fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Option<&[Literal]> {
        let mut last = self.subtotals[self.charged.len()];
        while last.cost <= self.cutoff && self.head < trail.literals.len() {
            let literal = trail.literals[self.head];
            self.head += 1;
            *work += 8;
            if let charge @ 1.. = self.charge(literal) {
                last = Subtotal { cost: last.cost + charge, ..last };
                self.charged.push(!literal);
                self.subtotals.push(last);
            }
        }
        if last.cost > self.cutoff {
            return Some(&self.charged);
        }
        while let Some(&literal) = self.dearest.get(last.settled)
            && last.cost + self.charge(literal) > self.cutoff
        {
            last.settled += 1;
            *work += 10;
            if trail.is_open(literal) {
                trail.assign(!literal, Reason::Cost(self.charged.len() as u32));
            }
        }
        self.subtotals[self.charged.len()] = last;
        None
    }

    /// Forgets the literals that have left the trail.
    pub fn rewind(&mut self, trail: &Trail) {
        self.head = self.head.min(trail.literals.len());
        while self.charged.last().is_some_and(|&literal| trail.is_open(literal)) {
            self.subtotals.pop();
            self.charged.pop();
        }
    }

    pub fn reason(&self, charges: u32) -> &[Literal] {
        &self.charged[..charges as usize]
    }
}
