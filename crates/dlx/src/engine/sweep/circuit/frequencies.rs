//! How many solutions have each option, by one pass backwards.
//!
//! A transition is in as many solutions as there are ways to its source, times ways from its target.
//! Those ways onwards are kept at the degree that completes theirs to the last gate's highest, so
//! that one coefficient of the product is the answer.

use super::Circuit;
use crate::base::{Count, Limits, StopReason};
use crate::engine::sweep::batch::Transition;
use crate::engine::sweep::plan::{Action, Step};
use crate::engine::sweep::values::{Factors, Values, significant};

/// This many transitions are turned round at a time, which fit in the cache.
const CHUNK: usize = 1024;

fn to_source(transition: Transition) -> Transition {
    Transition { source: transition.target, target: transition.source, ..transition }
}

fn to_label(Transition { source, label, target }: Transition) -> Transition {
    Transition { source: target, label: source, target: label }
}

impl Circuit {
    /// The frequency of each of the matrix's `option_count` options.
    pub fn frequencies(
        &self,
        option_count: usize,
        limits: &Limits,
    ) -> Result<Vec<Count>, StopReason> {
        let mut frequencies = vec![Count::default(); option_count];
        let Some(last) = self.gates.last() else { return Ok(frequencies) };
        let end = last.ways.shape.degrees.end;
        let mut finish = Values::zeros(1, 0..last.ways.shape.degrees.len());
        finish.words.fill(1);
        // For each table that has been reached, the ways from each of its states to the end.
        let mut stack = vec![finish];
        for (number, gate) in self.gates.iter().enumerate().rev() {
            let Some(onwards) = stack.pop() else { break };
            let stage = &self.plan.stages[number];
            let before = &self.gates[stage.previous].ways;
            let sums_of =
                |mut sums: Values, factors, turned: &dyn Fn(&Transition) -> Option<Transition>| {
                    for chunk in gate.transitions.chunks(CHUNK) {
                        limits.check()?;
                        sums.add(
                            &onwards,
                            factors,
                            &Vec::from_iter(chunk.iter().filter_map(turned)),
                            limits,
                        )?;
                    }
                    Ok::<_, StopReason>(sums)
                };
            let onwards_from = |table: &Values, factors, turned: fn(Transition) -> Transition| {
                let degrees = &table.shape.degrees;
                let mirrored =
                    end.saturating_sub(degrees.end)..end.saturating_sub(degrees.start).max(1);
                sums_of(Values::zeros(table.len(), mirrored), factors, &|&of| Some(turned(of)))
            };
            match &stage.action {
                Action::Start | Action::Read(_) => {}
                Action::Step(Step { options, terms, .. }) => {
                    let factors = Factors::of(terms);
                    let degrees = end.saturating_sub(factors.shape().degrees.end)..end;
                    let of_option = |&transition: &Transition| {
                        let is_alive =
                            !significant(onwards.get(transition.target as usize)).is_empty();
                        (options[transition.label as usize].is_some() && is_alive)
                            .then(|| to_label(transition))
                    };
                    let zeros = Values::zeros(options.len(), degrees);
                    let sums = sums_of(zeros, Factors::Values(before), &of_option)?;
                    for (label, (option, term)) in (0..).zip(options.iter().zip(terms)) {
                        let Some(degree) = (end - 1).checked_sub(term.degree as usize) else {
                            continue;
                        };
                        for &part in self.plan.parts(*option) {
                            frequencies[part as usize].0 += sums.coefficient(label, degree);
                        }
                    }
                    stack.push(onwards_from(before, factors, to_source)?);
                }
                Action::Join(_) => {
                    let side = &self.gates[number - 1].ways;
                    stack.push(onwards_from(before, Factors::Values(side), to_source)?);
                    stack.push(onwards_from(side, Factors::Values(before), to_label)?);
                }
            }
        }
        Ok(frequencies)
    }
}
