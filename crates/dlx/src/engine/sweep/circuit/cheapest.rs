//! The least cost, by one pass that takes minima where a count adds, and adds where it multiplies.

use super::Circuit;
use crate::base::{Limits, StopReason};
use crate::engine::sweep::batch::Transition;
use crate::engine::sweep::plan::{Action, Step};

/// The cost of a state that cannot be reached. Two of them still add up without overflow.
const UNREACHED: i128 = i128::MAX / 4;

impl Circuit {
    /// Keeps only the solutions of least cost. The matrix must have no counter.
    pub fn keep_cheapest(&mut self, costs: &[i128], limits: &Limits) -> Result<(), StopReason> {
        let mut stack: Vec<Vec<i128>> = Vec::new();
        for (gate, stage) in self.gates.iter_mut().zip(&self.plan.stages) {
            limits.check()?;
            let of_labels = match &stage.action {
                Action::Start | Action::Read(_) => {
                    stack.push(vec![0]);
                    continue;
                }
                Action::Step(Step { options, .. }) => {
                    let parts = options.iter().map(|&option| self.plan.parts(option));
                    parts
                        .map(|parts| parts.iter().map(|&part| costs[part as usize]).sum())
                        .collect()
                }
                Action::Join(_) => stack.pop().unwrap_or_default(),
            };
            let of_sources = stack.pop().unwrap_or_default();
            let cost = |t: &Transition| of_sources[t.source as usize] + of_labels[t.label as usize];
            let mut least = vec![UNREACHED; gate.ways.len()];
            for transition in &gate.transitions {
                let least = &mut least[transition.target as usize];
                *least = cost(transition).min(*least);
            }
            gate.transitions
                .retain(|transition| cost(transition) == least[transition.target as usize]);
            stack.push(least);
        }
        self.prune(limits)?;
        self.count_again(limits)
    }
}
