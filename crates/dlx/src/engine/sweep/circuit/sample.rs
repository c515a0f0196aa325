//! Uniform random solutions: a random rank is turned into its solution, from the last gate down.

use num_bigint::BigUint;

use super::{Circuit, Labels};
use crate::base::{Limits, Lists, Random, StopReason, Term};
use crate::engine::sweep::batch::Transition;
use crate::engine::sweep::values::Values;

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
            let indices = self.incoming[number].get(way.state).iter();
            let transitions = indices.map(|&index| gate.transitions[index as usize]);
            let before = &gates[gate.previous].ways;
            match &gate.labels {
                Labels::None => {}
                Labels::Moves { options: of_moves, terms } => {
                    let (label, earlier) = way.through_step(transitions, before, terms);
                    options.extend(of_moves[label as usize]);
                    stack.push(earlier);
                }
                Labels::SideStates => {
                    stack.extend(way.through_join(transitions, before, &gates[number - 1].ways))
                }
            }
        }
        options
    }
}

const ALL_WAYS: &str = "the ways to a state are those of its transitions";

impl Way {
    /// The way's last move, and the way before that.
    fn through_step(
        mut self,
        mut transitions: impl Iterator<Item = Transition>,
        before: &Values,
        terms: &[Term],
    ) -> (u32, Self) {
        let taken = transitions.find_map(|Transition { source, label, .. }| {
            let degree = self.degree.checked_sub(terms[label as usize].degree as usize)?;
            falls_within(&mut self.rank, &before.coefficient(source, degree))
                .then_some((label, source, degree))
        });
        let (label, state, degree) = taken.expect(ALL_WAYS);
        (label, Self { state, degree, ..self })
    }

    /// The way's parts in the spine and in the side table.
    fn through_join(
        mut self,
        transitions: impl Iterator<Item = Transition>,
        spine: &Values,
        side: &Values,
    ) -> [Self; 2] {
        for Transition { source, label, .. } in transitions {
            for degree in side.shape.degrees.clone().take_while(|&degree| degree <= self.degree) {
                let (rest, side_ways) = (self.degree - degree, side.coefficient(label, degree));
                if falls_within(&mut self.rank, &(spine.coefficient(source, rest) * &side_ways)) {
                    let in_spine =
                        Self { state: source, degree: rest, rank: &self.rank / &side_ways };
                    return [in_spine, Self { state: label, degree, rank: self.rank % side_ways }];
                }
            }
        }
        unreachable!("{ALL_WAYS}")
    }
}
