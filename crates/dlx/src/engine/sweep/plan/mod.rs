//! Compiles an outline into stages that work on packed keys.

mod join;
mod layout;
mod moves;
mod relabel;
mod step;

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;

use super::fields::IndexedMatrix;
use super::outline::{Instruction, Outline, likely_states};
use crate::base::Lists;
use crate::instance::Instance;
pub(super) use join::{Join, Side};
use layout::{Layout, Touch};
use relabel::LAST_NAME;
pub(super) use step::{Masks, Step};

/// A stage takes about as long as this many moves, however small its table.
const STAGE_OVERHEAD: f64 = 30.0;
/// A table with more bits than this is sparse, so that they say nothing of its size.
const MOST_TELLING_BITS: u32 = 32;

#[derive(Default)]
pub(crate) struct Plan {
    pub(super) key_words: usize,
    pub(super) stages: Vec<Stage>,
    /// For each option of the steps, those of the instance that it takes.
    parts: Lists,
    pub outline: Outline,
    pub(super) bytes: u64,
}

#[derive(Default)]
pub(super) struct Stage {
    pub action: Action,
    /// The stage that made the table which this one changes, and the one that changes it next.
    pub previous: usize,
    pub next: Option<usize>,
    /// The bits of the key that the stage reads or writes.
    pub touched: Vec<u64>,
    /// The bits that the keys of the stage's table use.
    pub bits: u32,
    /// The highest degree that the stage's table can have.
    degree: usize,
    /// The degrees that can still end up wanted.
    pub useful_degrees: Range<usize>,
    /// How many keys there could be after this and the later stages, all added up.
    pub states_ahead: f64,
    /// A guess at the stage's work, and at the share of the sweep's work that comes before it.
    work: f64,
    pub share_before: f64,
}

#[derive(Default)]
pub(super) enum Action {
    #[default]
    Start,
    Step(Step),
    /// A join's side table is the one that the stage just before has made.
    Join(Join),
    /// The states that this step allows are the solutions of a shorter strip. The table stays as it is.
    Read(Step),
}

struct Compiler<'a> {
    instance: &'a Instance,
    indexed: &'a IndexedMatrix<'a>,
    parts: &'a Lists,
    layout: &'a Layout,
    stages: Vec<Stage>,
    /// The name of each junction that is open.
    junction_names: BTreeMap<u32, u8>,
}

impl Plan {
    /// `None` if the keys would pass `most_words`, or the plan itself `most_bytes`. A join relaxes
    /// `most_relaxed` bits at most.
    pub(super) fn new(
        (instance, parts): (&Instance, &Lists),
        indexed: &mut IndexedMatrix,
        outline: Outline,
        (most_words, most_bytes): (usize, u64),
        most_relaxed: usize,
    ) -> Option<Self> {
        indexed.set_most_rivals(outline.most_rivals);
        indexed.add_hubs();
        let layout = &Layout::new(indexed, &outline, most_words)?;
        // The masks of a key's first word are as small as a copy of the problem, so only the others count.
        let moves = (outline.order.len() + outline.instructions.len()) as u64;
        let bytes = ((layout.key_words - 1) * size_of::<Masks>()) as u64 * moves;
        (bytes <= most_bytes).then_some(())?;
        let (stages, junction_names) = Default::default();
        let mut compiler = Compiler { instance, indexed, parts, layout, stages, junction_names };
        // The latest stage has made the top table, and these have made the tables below it.
        let mut below = Vec::new();
        for (instruction, touches) in outline.instructions.iter().zip(layout.touches.iter()) {
            match instruction {
                Instruction::Start => {
                    below.extend(compiler.stages.len().checked_sub(1));
                    compiler.stages.push(Stage::default());
                }
                Instruction::Take(choice) => {
                    let mut step = compiler.step(&outline, choice.clone(), touches);
                    step.relabellings = compiler.relabellings(&step.options, touches)?;
                    compiler.push_step(step, touches);
                }
                Instruction::Read(slice) => {
                    let reading = Action::Read(compiler.reading(&outline, *slice, touches));
                    compiler.push(reading, compiler.stages.len() - 1, &[], 0, 0.0);
                }
                Instruction::Join => compiler.push_join(below.pop()?, touches, most_relaxed),
            }
        }
        let (mut stages, wanted) = (compiler.stages, instance.wanted_degrees());
        let all_work: f64 = stages.iter().map(|stage| STAGE_OVERHEAD + stage.work).sum();
        let (highest_degree, mut states_ahead, mut work_ahead) = (stages.last()?.degree, 0.0, 0.0);
        for stage in stages.iter_mut().rev() {
            let elsewhere = highest_degree - stage.degree;
            stage.useful_degrees = wanted.start.saturating_sub(elsewhere)..wanted.end;
            states_ahead += f64::from(stage.bits).exp2();
            work_ahead += STAGE_OVERHEAD + stage.work;
            (stage.states_ahead, stage.share_before) = (states_ahead, 1.0 - work_ahead / all_work);
        }
        Some(Self { key_words: layout.key_words, stages, parts: parts.clone(), outline, bytes })
    }

    /// No coefficient of the count has more bits than this, as a solution takes one move of each step.
    pub fn most_bits(&self) -> u64 {
        let steps = self.stages.iter().filter_map(|stage| match &stage.action {
            Action::Step(step) => Some(step.most_ways()),
            _ => None,
        });
        steps.fold(BigUint::from(1u8), |product, ways| product * ways).bits()
    }

    /// The options of the instance that a move with this option takes.
    pub(super) fn parts(&self, option: Option<u32>) -> &[u32] {
        option.map_or(&[], |option| self.parts.get(option))
    }
}

impl Compiler<'_> {
    fn bits<'t>(&self, touches: impl Iterator<Item = &'t Touch>) -> u32 {
        touches.map(|touch| self.indexed.kind(touch.field).bits()).sum()
    }

    /// Adds a stage that gives the table of `previous` the fields of `touches`, and up to `degree` more.
    fn push(
        &mut self,
        action: Action,
        previous: usize,
        touches: &[Touch],
        degree: usize,
        work: f64,
    ) {
        self.stages[previous].next = Some(self.stages.len());
        let (before, mut touched) = (&self.stages[previous], self.layout.mask(touches.iter()));
        if let Action::Step(step) = &action {
            for graph in &step.relabellings {
                touched.iter_mut().zip(graph.open).for_each(|(bits, set)| *bits |= set * LAST_NAME);
            }
        }
        let bits = before.bits + self.bits(touches.iter().filter(|touch| touch.opens()))
            - self.bits(touches.iter().filter(|touch| touch.closes()));
        let degree = before.degree + degree;
        self.stages.push(Stage {
            action,
            previous,
            touched,
            bits,
            degree,
            work,
            ..Stage::default()
        });
    }

    fn push_step(&mut self, step: Step, touches: &[Touch]) {
        let previous = self.stages.len() - 1;
        let degree = step.terms.iter().map(|term| term.degree as usize).max().unwrap_or(0);
        let work = likely_states(self.stages[previous].bits.min(MOST_TELLING_BITS));
        self.push(Action::Step(step), previous, touches, degree, work);
    }

    fn push_join(&mut self, spine: usize, touches: &[Touch], most_relaxed: usize) {
        let mut relaxed = Vec::new();
        for touch in touches {
            if let Some(step) = self.relaxation(touch).filter(|_| relaxed.len() < most_relaxed) {
                // The field neither opens nor closes in this step.
                self.push_step(step, &[Touch { before: touch.added, left: 1, ..*touch }]);
                relaxed.push(touch.field);
            }
        }
        let bits =
            self.stages[spine].bits + self.bits(touches.iter().filter(|touch| !touch.closes()));
        let work = 2.0 * likely_states(bits.min(MOST_TELLING_BITS));
        let side_degree = self.stages[self.stages.len() - 1].degree;
        self.push(Action::Join(self.join(touches, &relaxed)), spine, touches, side_degree, work);
    }
}
