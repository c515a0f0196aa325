//! A sweep with its transitions kept: an arithmetic circuit that has every solution once.
//!
//! Each state is a sum of its transitions, and each transition a product of its source and its
//! label. No key is needed any more, so a question is one pass over the lists.

mod cheapest;
mod frequencies;
mod sample;

use foldhash::HashSet;

use super::batch::Transition;
use super::plan::{Action, Stage};
use super::values::{Factors, Values};
use crate::base::{Count, Limits, StopReason, Term};
use crate::instance::Unit;

/// The limits are checked after about this many products of two limbs.
const POLL_WORK: usize = 500_000;
/// A question takes this much memory for each state and each transition, besides the circuit.
const SCRATCH_PER_STATE: u64 = 16;
const SCRATCH_PER_TRANSITION: u64 = 4;

/// The circuit of a matrix without weights, whose degree may stand for a counter. It has no gates if
/// there is no solution.
#[derive(Clone, Default)]
pub(crate) struct Circuit {
    /// The last gate has one state.
    gates: Vec<Gate>,
    bytes: u64,
}

/// One stage of the sweep.
#[derive(Clone)]
pub(super) struct Gate {
    labels: Labels,
    /// The gate that has the sources.
    previous: usize,
    transitions: Vec<Transition>,
    /// For each state, the number of ways to reach it.
    ways: Values,
}

#[derive(Clone)]
enum Labels {
    /// The gate has one state, which is reached by taking nothing.
    None,
    Moves {
        options: Vec<Option<u32>>,
        terms: Vec<Term>,
    },
    /// The states of the gate just before.
    SideStates,
}

impl Gate {
    pub fn new(stage: &Stage, transitions: Vec<Transition>, ways: Values) -> Self {
        let labels = match &stage.action {
            Action::Start => Labels::None,
            Action::Step(step) => {
                Labels::Moves { options: step.options.clone(), terms: step.terms.clone() }
            }
            Action::Join(_) => Labels::SideStates,
        };
        Self { labels, previous: stage.previous, transitions, ways }
    }
}

/// [`Values::add`], for the transitions as `turned` gives them, within the limits.
fn add_within(
    sums: &mut Values,
    (sources, factors): (&Values, Factors),
    transitions: &[Transition],
    turned: impl Fn(Transition) -> Option<Transition>,
    limits: &Limits,
) -> Result<(), StopReason> {
    let between_polls = POLL_WORK / sources.shape.stride() / factors.shape().stride();
    let mut batch = Vec::new();
    for chunk in transitions.chunks(between_polls.clamp(1, 1024)) {
        limits.check()?;
        batch.clear();
        batch.extend(chunk.iter().copied().filter_map(&turned));
        sums.add(sources, factors, &batch);
    }
    Ok(())
}

impl Circuit {
    pub(super) fn push(&mut self, gate: Gate) {
        let transition_bytes = size_of::<Transition>() as u64 + SCRATCH_PER_TRANSITION;
        self.bytes += gate.transitions.len() as u64 * transition_bytes
            + gate.ways.len() as u64 * SCRATCH_PER_STATE
            + gate.ways.bytes();
        self.gates.push(gate);
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn count(&self) -> Count {
        self.gates.last().map_or_else(Count::default, |last| last.ways.polynomial(0).total())
    }

    /// Keeps the solutions of a unit.
    pub fn restrict(&mut self, unit: &Unit, limits: &Limits) -> Result<(), StopReason> {
        let [required, forbidden] = [&unit.required, &unit.forbidden]
            .map(|options| HashSet::from_iter(options.iter().copied()));
        let is_in =
            |set: &HashSet<u32>, option: &Option<u32>| option.is_some_and(|o| set.contains(&o));
        for gate in &mut self.gates {
            let Labels::Moves { options, .. } = &gate.labels else { continue };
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
            let targets = std::mem::take(&mut is_useful[number]);
            gate.transitions.retain(|transition| targets[transition.target as usize]);
            gate.transitions.shrink_to_fit();
            for transition in &gate.transitions {
                is_useful[gate.previous][transition.source as usize] = true;
                if let Labels::SideStates = gate.labels {
                    is_useful[number - 1][transition.label as usize] = true;
                }
            }
        }
        Ok(())
    }

    /// Counts the ways to each state, once transitions have been dropped.
    fn count_again(&mut self, limits: &Limits) -> Result<(), StopReason> {
        for number in 0..self.gates.len() {
            let (earlier, [gate, ..]) = self.gates.split_at_mut(number) else { break };
            let factors = match &gate.labels {
                Labels::None => continue,
                Labels::Moves { terms, .. } => Factors::of(terms),
                Labels::SideStates => Factors::Values(&earlier[number - 1].ways),
            };
            gate.ways = Values::zeros(gate.ways.len(), gate.ways.shape.degrees.clone());
            let inputs = (&earlier[gate.previous].ways, factors);
            add_within(&mut gate.ways, inputs, &gate.transitions, Some, limits)?;
        }
        if self.count().is_zero() {
            self.gates.clear();
        }
        Ok(())
    }
}
