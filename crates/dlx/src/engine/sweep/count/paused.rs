//! A sweep between two blocks, as plain data that a workload can store.
//!
//! Stored keys mean something only under the layout that the compiler gives their outline, so that layout
//! and the names of these fields are part of the stored format.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use super::Sweep;
use super::layer::Layer;
use super::passes::Passes;
use crate::base::{Fingerprint, Modulus, Polynomial, StopReason};
use crate::engine::Run;
use crate::engine::sweep::outline::{Instruction, Outline};
use crate::engine::sweep::plan::Plan;
use crate::engine::sweep::values::Values;
use crate::instance::Instance;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PausedSweep {
    outline: Outline,
    /// A record is copied on its way to a file, and those copies share the tables.
    passes: Arc<Passes>,
}

impl PausedSweep {
    /// A sweep that has not begun, and that counts exactly unless it has a modulus.
    pub fn new(plan: &Plan, modulus: Option<Modulus>) -> Self {
        let passes = Passes { moduli: Vec::from_iter(modulus), ..Passes::default() };
        Self { outline: plan.outline.clone(), passes: passes.into() }
    }

    /// Sweeps the instance that it was planned for, for about `interval` or until a limit is reached. A block
    /// that is cut short would lose its table, so the limits are heeded only between blocks. If the memory
    /// is too small, the sweep is back at the start of its pass. It returns the share that is done, and any total.
    pub fn advance(
        &mut self,
        instance: &Instance,
        interval: Duration,
        run: &mut Run,
    ) -> Result<(f64, Option<Polynomial>), StopReason> {
        let plan = Plan::along(instance, usize::MAX, run, |_, _| Ok(self.outline.clone()))?;
        let kept = Arc::make_mut(&mut self.passes);
        let (stage, stack) = (take(&mut kept.stage), take(&mut kept.stack));
        let mut sweep =
            Sweep { passes: Passes { stage, stack, ..kept.clone() }, ..Sweep::new(plan, false) };
        let (limits, due) = (run.limits.clone(), run.limits.within(interval));
        // Storing a table takes several times its memory, so a sweep that is to pause leaves room for that.
        let memory = limits.memory_bytes() / if interval < Duration::MAX { 2 } else { 1 };
        loop {
            run.limits = limits.without_stops().memory_limit(memory);
            let outcome = sweep.advance_block(u64::MAX, run);
            run.limits = limits.clone();
            outcome?;
            if sweep.is_finished() || run.check().and(due.check()).is_err() {
                break;
            }
        }
        sweep.note(run);
        let swept =
            (sweep.passes.share_done(&sweep.plan), sweep.is_finished().then(|| sweep.total()));
        *kept = sweep.passes;
        Ok(swept)
    }

    /// Takes in all that the count depends on.
    #[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only serde stores a sweep"))]
    pub fn digest(&self, digest: Fingerprint) -> Fingerprint {
        let (outline, Passes { moduli, results, stage, stack }) = (&self.outline, &*self.passes);
        let ends = outline.instructions.iter().flat_map(|instruction| match instruction {
            Instruction::Take(choice) => [choice.start, choice.end],
            other => [0, usize::from(matches!(other, Instruction::Join))],
        });
        let numbers = [outline.most_rivals, *stage].into_iter().chain(ends);
        let mut digest = digest.with(numbers.map(|of| of as u64)).with(outline.order.clone());
        digest = digest.with(moduli.iter().map(|modulus| modulus.word()));
        for result in results {
            let texts = result.clone().into_coefficients().into_iter().map(|of| format!("{of} "));
            digest = digest.with(texts.flat_map(String::into_bytes));
        }
        for table in stack {
            digest = digest.with([table.is_merged]);
            for Layer { key_words, keys, values: Values { words, shape } } in &table.pieces {
                let sizes = [*key_words, shape.degrees.start, shape.degrees.end, shape.limbs];
                digest =
                    digest.with(sizes.map(|of| of as u64)).with(keys.iter().chain(words).copied());
            }
        }
        digest
    }
}
