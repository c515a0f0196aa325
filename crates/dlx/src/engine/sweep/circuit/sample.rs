//! Uniform random solutions: a random rank is turned into its solution, from the last gate down.

use num_bigint::BigUint;

use super::Circuit;
use crate::base::{Limits, Lists, Random, StopReason};
use crate::engine::sweep::batch::Transition;
use crate::engine::sweep::plan::Action;
use crate::engine::sweep::values::{Factors, Values, from_limbs};

pub(crate) struct Sampler {
    circuit: Circuit,
    /// For each gate and each of its states, the transitions that lead there.
    incoming: Vec<Lists>,
}

impl Circuit {
    /// `None` if there is no solution.
    pub fn into_sampler(self, limits: &Limits) -> Result<Option<Sampler>, StopReason> {
        let mut incoming = Vec::new();
        for gate in &self.gates {
            limits.check()?;
            let targets = gate.transitions.iter().map(|transition| transition.target);
            incoming.push(Lists::grouped(gate.ways.len(), targets.zip(0..)));
        }
        Ok((!incoming.is_empty()).then_some(Sampler { circuit: self, incoming }))
    }
}

/// The `rank`th way to reach a state with this many counted options.
struct Way {
    state: u32,
    degree: usize,
    rank: BigUint,
}

/// Whether `rank` is among this many `ways`. If not, it becomes a rank among those that follow.
fn falls_within(rank: &mut BigUint, ways: &BigUint) -> bool {
    let is_within = &*rank < ways;
    if !is_within {
        *rank -= ways;
    }
    is_within
}

impl Sampler {
    pub fn draw(&self, random: &mut Random) -> Vec<u32> {
        let (gates, mut options) = (&self.circuit.gates, Vec::new());
        let (last, mut rank) =
            (&gates[gates.len() - 1].ways, random.big_below(&self.circuit.count().0));
        let degree =
            last.shape.degrees.clone().find(|&d| falls_within(&mut rank, &last.coefficient(0, d)));
        // The wanted way through each table that has been reached.
        let mut stack = Vec::from_iter(degree.map(|degree| Way { state: 0, degree, rank }));
        for (number, gate) in gates.iter().enumerate().rev() {
            let Some(way) = stack.pop() else { break };
            let stage = &self.circuit.plan.stages[number];
            let factors = match &stage.action {
                Action::Start | Action::Read(_) => continue,
                Action::Step(step) => Factors::Terms(&step.terms),
                Action::Join(_) => Factors::Values(&gates[number - 1].ways),
            };
            let indices = self.incoming[number].get(way.state).iter();
            let transitions = indices.map(|&index| gate.transitions[index as usize]);
            let [to_source, to_label] =
                way.split(transitions, &gates[stage.previous].ways, factors);
            stack.push(to_source);
            match &stage.action {
                Action::Step(step) => {
                    options.extend(self.circuit.plan.parts(step.options[to_label.state as usize]))
                }
                _ => stack.push(to_label),
            }
        }
        options
    }
}

impl Way {
    /// The ways to the source and to the label of the way's last transition.
    fn split(
        mut self,
        transitions: impl Iterator<Item = Transition>,
        sources: &Values,
        factors: Factors,
    ) -> [Self; 2] {
        for Transition { source, label, .. } in transitions {
            let (lowest, coefficients, limbs) = factors.get(label);
            for (degree, factor) in (lowest..=self.degree).zip(coefficients.chunks_exact(limbs)) {
                let (rest, factor) = (self.degree - degree, from_limbs(factor));
                if falls_within(&mut self.rank, &(sources.coefficient(source, rest) * &factor)) {
                    let to_source =
                        Self { state: source, degree: rest, rank: &self.rank / &factor };
                    return [to_source, Self { state: label, degree, rank: self.rank % factor }];
                }
            }
        }
        unreachable!("the ways to a state are those of its transitions")
    }
}
