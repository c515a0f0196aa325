//! Compiles an outline into stages that work on packed keys.

mod join;
mod layout;
mod moves;
mod step;

use std::ops::Range;

use super::fields::IndexedMatrix;
use super::outline::{Instruction, Outline, likely_states};
use crate::instance::Instance;
pub(super) use join::{Join, Side};
use layout::{Layout, Touch};
pub(super) use step::Step;

/// A stage takes about as long as this many moves, however small its table.
const STAGE_OVERHEAD: f64 = 30.0;
/// A table with more bits than this is sparse, so that they say nothing of its size.
const MOST_TELLING_BITS: u32 = 32;

pub(crate) struct Plan {
    pub(super) key_words: usize,
    pub(super) stages: Vec<Stage>,
    /// A guess at the work, if it follows a tree.
    pub tree_work: Option<u64>,
    /// Plans compare by the difficulty of their outlines.
    pub difficulty: f64,
}

pub(super) struct Stage {
    pub action: Action,
    /// The stage that made the table which this one changes, and the one that changes it next.
    pub previous: usize,
    pub next: Option<usize>,
    /// The bits of the key that the stage reads or writes.
    pub touched: Vec<u64>,
    /// The bits that the keys of the stage's table use.
    pub bits: u32,
    /// The degrees that can still end up wanted.
    pub useful_degrees: Range<usize>,
    /// How many keys there could be after this and the later stages, all added up.
    pub states_ahead: f64,
    /// A guess at the share of the sweep's work that comes before this stage.
    pub share_before: f64,
}

pub(super) enum Action {
    Start,
    Step(Step),
    /// A join's side table is the one that the stage just before has made.
    Join(Join),
}

/// What is known of a table on the stack.
#[derive(Clone, Copy, Default)]
struct Table {
    stage: usize,
    bits: u32,
    highest_degree: usize,
}

struct Compiler<'a> {
    instance: &'a Instance,
    indexed: &'a IndexedMatrix<'a>,
    layout: &'a Layout,
    stages: Vec<Stage>,
    /// For each stage, its table, and a guess at its work.
    made: Vec<(Table, f64)>,
}

impl Plan {
    /// `None` if the keys would pass `most_words`, or the plan itself `most_bytes`. A join relaxes
    /// `most_relaxed` bits at most.
    pub(super) fn new(
        instance: &Instance,
        indexed: &mut IndexedMatrix,
        outline: &Outline,
        (most_words, most_bytes): (usize, u64),
        most_relaxed: usize,
    ) -> Option<Self> {
        indexed.set_most_rivals(outline.most_rivals);
        let layout = &Layout::new(indexed, outline, most_words)?;
        (mask_bytes(layout.key_words, 2 * outline.order.len()) <= most_bytes).then_some(())?;
        let mut compiler =
            Compiler { instance, indexed, layout, stages: Vec::new(), made: Vec::new() };
        let (mut below, mut top) = (Vec::new(), Table::default());
        for (instruction, touches) in outline.instructions.iter().zip(layout.touches.iter()) {
            top = match instruction {
                Instruction::Start => {
                    below.push(top);
                    compiler.push(Action::Start, Table::default(), &[], 0, 0.0)
                }
                Instruction::Take(choice) => {
                    let step = compiler.step(outline, choice, touches);
                    compiler.push_step(step, top, touches)
                }
                Instruction::Join => compiler.push_join(below.pop()?, top, touches, most_relaxed),
            };
        }
        Some(compiler.finish(top, outline))
    }

    pub(super) fn bytes(&self) -> u64 {
        let bytes = |stage: &Stage| match &stage.action {
            Action::Step(step) => mask_bytes(self.key_words, step.terms.len()),
            _ => 0,
        };
        self.stages.iter().map(bytes).sum()
    }

    pub(super) fn share_before(&self, stage: usize) -> f64 {
        self.stages.get(stage).map_or(1.0, |stage| stage.share_before)
    }
}

/// The masks of a key's first word are as small as a copy of the problem, so only the others count.
fn mask_bytes(key_words: usize, moves: usize) -> u64 {
    ((key_words - 1) * size_of::<step::Masks>()) as u64 * moves as u64
}

impl Compiler<'_> {
    fn bits<'t>(&self, touches: impl Iterator<Item = &'t Touch>) -> u32 {
        touches.map(|touch| self.indexed.kind(touch.field).bits()).sum()
    }

    /// Adds a stage that gives `table` the fields of `touches`, and up to `degree` more.
    fn push(
        &mut self,
        action: Action,
        table: Table,
        touches: &[Touch],
        degree: usize,
        work: f64,
    ) -> Table {
        let stage = self.stages.len();
        if !matches!(action, Action::Start) {
            self.stages[table.stage].next = Some(stage);
        }
        self.stages.push(Stage {
            action,
            previous: table.stage,
            next: None,
            touched: self.layout.mask(touches.iter()),
            bits: 0,
            useful_degrees: 0..0,
            states_ahead: 0.0,
            share_before: 0.0,
        });
        let bits = table.bits + self.bits(touches.iter().filter(|touch| touch.opens()))
            - self.bits(touches.iter().filter(|touch| touch.closes()));
        let made = Table { stage, bits, highest_degree: table.highest_degree + degree };
        self.made.push((made, STAGE_OVERHEAD + work));
        made
    }

    fn push_step(&mut self, step: Step, table: Table, touches: &[Touch]) -> Table {
        let degree = step.terms.iter().map(|term| term.degree as usize).max().unwrap_or(0);
        let work = likely_states(table.bits.min(MOST_TELLING_BITS));
        self.push(Action::Step(step), table, touches, degree, work)
    }

    fn push_join(
        &mut self,
        spine: Table,
        mut side: Table,
        touches: &[Touch],
        most: usize,
    ) -> Table {
        let mut relaxed = Vec::new();
        for touch in touches {
            if let Some(step) = self.relaxation(touch).filter(|_| relaxed.len() < most) {
                side = self.push_step(step, side, &[touch.without_effect()]);
                relaxed.push(touch.field);
            }
        }
        let join = self.join(touches, &relaxed);
        let bits = spine.bits + self.bits(touches.iter().filter(|touch| !touch.closes()));
        let work = 2.0 * likely_states(bits.min(MOST_TELLING_BITS));
        self.push(Action::Join(join), spine, touches, side.highest_degree, work)
    }

    fn finish(mut self, root: Table, outline: &Outline) -> Plan {
        let wanted = self.instance.wanted_degrees();
        let all_work: f64 = self.made.iter().map(|(_, work)| work).sum();
        let (mut states_ahead, mut work_ahead) = (0.0, 0.0);
        for (stage, (table, work)) in self.stages.iter_mut().zip(self.made).rev() {
            stage.bits = table.bits;
            let elsewhere = root.highest_degree - table.highest_degree;
            stage.useful_degrees = wanted.start.saturating_sub(elsewhere)..wanted.end;
            states_ahead += f64::from(table.bits).exp2();
            work_ahead += work;
            (stage.states_ahead, stage.share_before) = (states_ahead, 1.0 - work_ahead / all_work);
        }
        let Outline { tree_work, difficulty, .. } = *outline;
        Plan { key_words: self.layout.key_words, stages: self.stages, tree_work, difficulty }
    }
}
