//! A sweep with its transitions kept: an arithmetic circuit that has every solution once.
//!
//! Each state is a sum of its transitions, and each transition a product of its source and its
//! label. No key is needed any more, so a question is one pass over the lists.

mod cheapest;
mod frequencies;
mod sample;

use std::sync::Arc;

use foldhash::HashSet;

use super::batch::Transition;
use super::plan::{Action, Plan, Step};
use super::values::{Factors, Values};
use crate::base::{Count, Limits, StopReason};
use crate::instance::Unit;

/// A question takes this much memory for each state and each transition, besides the circuit.
const SCRATCH_PER_STATE: u64 = 16;
const SCRATCH_PER_TRANSITION: u64 = 4;

/// The circuit of a matrix without weights, whose degree may stand for a counter. It has no gates if
/// there is no solution.
#[derive(Clone, Default)]
pub(crate) struct Circuit {
    plan: Arc<Plan>,
    /// One for each stage of the plan. The last has one state.
    gates: Vec<Gate>,
    bytes: u64,
}

#[derive(Clone)]
struct Gate {
    transitions: Vec<Transition>,
    /// For each state, the number of ways to reach it.
    ways: Values,
}

impl Circuit {
    pub(super) fn new(plan: &Arc<Plan>) -> Self {
        Self { plan: Arc::clone(plan), ..Self::default() }
    }

    pub(super) fn push(&mut self, transitions: Vec<Transition>, ways: Values) {
        let transition_bytes = size_of::<Transition>() as u64 + SCRATCH_PER_TRANSITION;
        self.bytes += transitions.len() as u64 * transition_bytes;
        self.bytes += ways.len() as u64 * SCRATCH_PER_STATE + ways.bytes();
        self.gates.push(Gate { transitions, ways });
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn count(&self) -> Count {
        self.gates.last().map_or_else(Count::default, |last| last.ways.polynomial(0).total())
    }

    /// Keeps the solutions of a unit. The instance must have no side constraints, so that no option has parts.
    pub fn restrict(&mut self, unit: &Unit, limits: &Limits) -> Result<(), StopReason> {
        let [required, forbidden] = [&unit.required, &unit.forbidden]
            .map(|options| HashSet::from_iter(options.iter().copied()));
        let is_in =
            |set: &HashSet<u32>, option: &Option<u32>| option.is_some_and(|o| set.contains(&o));
        for (gate, stage) in self.gates.iter_mut().zip(&self.plan.stages) {
            let Action::Step(Step { options, .. }) = &stage.action else { continue };
            let demands = options.iter().filter(|option| is_in(&required, option)).count();
            let is_allowed = |option| {
                !is_in(&forbidden, option) && demands == usize::from(is_in(&required, option))
            };
            let allowed: Vec<bool> = options.iter().map(is_allowed).collect();
            if allowed.contains(&false) {
                gate.transitions.retain(|transition| allowed[transition.label as usize]);
            }
        }
        self.count_again(limits)
    }

    /// Drops the transitions that lead to no solution, which in a tiling are most of them.
    pub fn prune(&mut self, limits: &Limits) -> Result<(), StopReason> {
        let mut is_useful: Vec<_> =
            self.gates.iter().map(|gate| vec![false; gate.ways.len()]).collect();
        is_useful.last_mut().into_iter().for_each(|last| last.fill(true));
        for (number, gate) in self.gates.iter_mut().enumerate().rev() {
            limits.check()?;
            let (stage, targets) =
                (&self.plan.stages[number], std::mem::take(&mut is_useful[number]));
            gate.transitions.retain(|transition| targets[transition.target as usize]);
            gate.transitions.shrink_to_fit();
            for transition in &gate.transitions {
                is_useful[stage.previous][transition.source as usize] = true;
                if let Action::Join(_) = stage.action {
                    is_useful[number - 1][transition.label as usize] = true;
                }
            }
        }
        Ok(())
    }

    /// Counts the ways to each state, once transitions have been dropped.
    fn count_again(&mut self, limits: &Limits) -> Result<(), StopReason> {
        for (number, stage) in self.plan.stages.iter().enumerate() {
            limits.check()?;
            let (earlier, [gate, ..]) = self.gates.split_at_mut(number) else { break };
            let factors = match &stage.action {
                Action::Start | Action::Read(_) => continue,
                Action::Step(step) => Factors::of(&step.terms),
                Action::Join(_) => Factors::Values(&earlier[number - 1].ways),
            };
            gate.ways = Values::zeros(gate.ways.len(), gate.ways.shape.degrees.clone());
            gate.ways.add(&earlier[stage.previous].ways, factors, &gate.transitions, limits)?;
        }
        if self.count().is_zero() {
            self.gates.clear();
        }
        Ok(())
    }
}
