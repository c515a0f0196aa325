//! A sweep between two blocks, as plain data that a workload can store.
//!
//! Stored keys mean something only under the layout that the compiler gives their outline, so that layout
//! and the names of these fields are part of the stored format.

use std::time::Duration;

use super::Sweep;
use super::backlog::Backlog;
use super::passes::Passes;
use crate::base::{Fingerprint, Modulus, Polynomial, StopReason};
use crate::engine::Run;
use crate::engine::sweep::outline::{Instruction, Outline};
use crate::engine::sweep::plan::Plan;
use crate::instance::Instance;

/// Storing takes several copies of the tables, so they must be within this share of the memory.
const STORED_DIVISOR: u64 = 3;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PausedSweep {
    outline: Outline,
    passes: Passes,
    backlog: Backlog,
}

impl PausedSweep {
    /// A sweep that has not begun, and that counts exactly unless it has a modulus.
    pub fn new(plan: &Plan, modulus: Option<Modulus>) -> Self {
        let passes = Passes { moduli: Vec::from_iter(modulus), ..Passes::default() };
        Self { outline: plan.outline.clone(), passes, backlog: Backlog::new(1.0) }
    }

    /// The sweep under way again, with this share done. It takes the tables, so that this one is back at
    /// the start of its pass. The instance must be the one that it was planned for.
    pub fn resume(
        &mut self,
        instance: &Instance,
        done: f64,
        run: &Run,
    ) -> Result<Sweep, StopReason> {
        let plan = Plan::along(instance, usize::MAX, run, |_, _| Ok(self.outline.clone()))?;
        let backlog = std::mem::replace(&mut self.backlog, Backlog::new(1.0));
        let mut sweep =
            Sweep { passes: self.passes.clone(), backlog, ..Sweep::new(plan, false, run) };
        (sweep.progress.swept, self.passes.so_far) = (done, Polynomial::default());
        Ok(sweep)
    }

    /// Takes in all that the count depends on.
    #[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only a stored sweep is checked"))]
    pub fn digest(&self, digest: Fingerprint) -> Fingerprint {
        let numbers = |of: Fingerprint, list: &[usize]| of.with(list.iter().map(|&of| of as u64));
        let Self { outline, passes, backlog } = self;
        let mut digest = numbers(digest, &[outline.most_rivals]).with(outline.order.clone());
        for instruction in &outline.instructions {
            digest = match instruction {
                Instruction::Take(choice) => numbers(digest, &[choice.start, choice.end]),
                other => digest.with([matches!(other, Instruction::Join)]),
            };
        }
        digest = digest.with(passes.moduli.iter().map(|modulus| modulus.word()));
        for sum in passes.residues.iter().chain([&passes.so_far]) {
            let texts = sum.clone().into_coefficients().into_iter().map(|of| format!("{of} "));
            digest = digest.with(texts.flat_map(String::into_bytes));
        }
        for task in &backlog.0 {
            digest = numbers(digest, &[task.stage, task.meeting.map_or(0, |at| at + 1)]);
            for table in &task.stack {
                digest = digest.with([table.is_merged]);
                for piece in &table.pieces {
                    let (shape, words) = (&piece.values.shape, piece.key_words);
                    digest = numbers(digest, &[words, shape.degrees.start, shape.degrees.end])
                        .with([shape.limbs as u64].iter().chain(&piece.keys).copied())
                        .with(piece.values.words.iter().copied());
                }
            }
        }
        digest
    }
}

impl Sweep {
    /// Sweeps for about `interval`, or until a limit is reached. A block that is cut short loses its
    /// table, so the limits are heeded only between blocks. The sweep is lost only if its memory is too small.
    pub fn advance_for(&mut self, interval: Duration, run: &mut Run) -> Result<(), StopReason> {
        let (limits, nodes) = (run.limits.clone(), run.nodes_left());
        let (due, room) = (limits.within(interval), limits.memory_bytes() / STORED_DIVISOR);
        let pauses = |sweep: &Self, held: u64| {
            (limits.check().is_err() || sweep.gauge.nodes() >= nodes)
                || (due.check().is_err() && held <= room)
        };
        run.limits = limits.without_stops();
        let outcome = self.advance_unless(u64::MAX, &pauses, run);
        run.limits = limits;
        self.note(run);
        outcome
    }

    /// Gives back what is left to do, and returns the share that is done.
    pub fn pause_into(self, paused: &mut PausedSweep) -> f64 {
        (paused.passes, paused.backlog) = (self.passes, self.backlog);
        self.progress.swept
    }
}
