//! Uniform random solutions: a random rank is turned into its solution, from the last gate down.

use num_bigint::BigUint;

use super::{Circuit, Labels};
use crate::base::{Limits, Lists, Random, StopReason};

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

impl Sampler {
    pub fn draw(&self, random: &mut Random) -> Vec<u32> {
        let (gates, mut options) = (&self.circuit.gates, Vec::new());
        // For each table that has been reached, a state and which of the ways to it is wanted.
        let mut stack: Vec<(u32, BigUint)> = vec![(0, random.big_below(&self.circuit.count().0))];
        for (number, gate) in gates.iter().enumerate().rev() {
            let Some((state, mut rank)) = stack.pop() else { break };
            for &index in self.incoming[number].get(state) {
                let transition = gate.transitions[index as usize];
                let side_ways = || gates[number - 1].ways.number(transition.label);
                let mut ways = gates[gate.previous].ways.number(transition.source);
                if let Labels::SideStates = gate.labels {
                    ways *= side_ways();
                }
                if rank >= ways {
                    rank -= ways;
                    continue;
                }
                if let Labels::Options(labels) = &gate.labels {
                    options.extend(labels[transition.label as usize]);
                    stack.push((transition.source, rank));
                } else {
                    let side_ways = side_ways();
                    stack.push((transition.source, &rank / &side_ways));
                    stack.push((transition.label, rank % side_ways));
                }
                break;
            }
        }
        options
    }
}
