//! How many solutions have each option, by one pass backwards.
//!
//! A transition is in as many solutions as there are ways to its source, times ways from its target.

use super::{Circuit, Labels, add_within};
use crate::base::{Count, Limits, StopReason};
use crate::engine::sweep::batch::Transition;
use crate::engine::sweep::values::{Factors, Values, significant};

impl Circuit {
    /// The frequency of each of the matrix's `option_count` options.
    pub fn frequencies(
        &self,
        option_count: usize,
        limits: &Limits,
    ) -> Result<Vec<Count>, StopReason> {
        let mut frequencies = vec![Count::default(); option_count];
        // For each table that has been reached, the ways from each of its states to the end.
        let mut stack = vec![Values::one()];
        for (number, gate) in self.gates.iter().enumerate().rev() {
            let Some(onwards) = stack.pop() else { break };
            let before = &self.gates[gate.previous].ways;
            let pass = |states: usize, factors, turned: &dyn Fn(Transition) -> Transition| {
                let mut sums = Values::zeros(states);
                let turned = |transition| Some(turned(transition));
                add_within(&mut sums, (&onwards, factors), &gate.transitions, turned, limits)?;
                Ok::<_, StopReason>(sums)
            };
            let to_source = |t: Transition| Transition { source: t.target, target: t.source, ..t };
            let to_label =
                |t: Transition| Transition { source: t.target, label: t.source, target: t.label };
            match &gate.labels {
                Labels::None => {}
                Labels::Options(options) => {
                    let mut sums = Values::zeros(options.len());
                    let of_option = |t: Transition| {
                        let is_alive = !significant(onwards.get(t.target as usize)).is_empty();
                        (options[t.label as usize].is_some() && is_alive).then(|| to_label(t))
                    };
                    let inputs = (&onwards, Factors::Values(before));
                    add_within(&mut sums, inputs, &gate.transitions, of_option, limits)?;
                    for (label, option) in (0..).zip(options) {
                        option.inspect(|&option| {
                            frequencies[option as usize] = Count(sums.number(label))
                        });
                    }
                    stack.push(pass(before.len(), Factors::One, &to_source)?);
                }
                Labels::SideStates => {
                    let side = &self.gates[number - 1].ways;
                    stack.push(pass(before.len(), Factors::Values(side), &to_source)?);
                    stack.push(pass(side.len(), Factors::Values(before), &to_label)?);
                }
            }
        }
        Ok(frequencies)
    }
}
