//! Takes each piece of a table through a run of stages, on all threads.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::gauge::Gauge;
use super::layer::Layer;
use super::replay::Replayer;
use super::table::Table;
use super::worker::{Operator, Worker};
use crate::base::{Modulus, StopReason, map_on_threads};
use crate::engine::Run;
use crate::engine::sweep::plan::{Action, Plan, Stage};
use crate::engine::sweep::values::Factors;

/// A piece, the one that follows it and their index fit in a core's own cache.
const PIECE_BYTES: u64 = 80 << 10;
/// Dealing states out to more pieces than this would miss the caches.
const MOST_PIECES: u64 = 1024;
/// In fewer stages, a replay saves less than it takes to group the states.
const SHORTEST_REPLAY: usize = 3;

pub(super) struct Block<'a> {
    pub plan: &'a Plan,
    /// The block ends before these do if its pieces would not stay apart.
    pub stages: Range<usize>,
    /// What the first stage does. The others are steps.
    pub operator: Operator<'a>,
    /// The memory that the table may take after the block.
    pub room: u64,
    pub modulus: Option<Modulus>,
    pub gauge: &'a Gauge,
    pub run: &'a Run,
}

impl Block<'_> {
    pub fn operator_of(&self, stage: usize) -> Operator<'_> {
        match &self.plan.stages[stage].action {
            Action::Step(step) => Operator::Step(step),
            _ => self.operator,
        }
    }

    /// The table after the block. It stays in one piece if it is small, or if `worker` records its transitions.
    pub fn sweep(&mut self, table: Table, worker: &mut Worker) -> Result<Table, StopReason> {
        let (first, has_repeated_keys) = (self.stages.start, !table.is_merged);
        let fan_out = if let Operator::Join(side, _) = self.operator { side.fan_out } else { 1 };
        let usual = self.run.budget(PIECE_BYTES, 40);
        let count = table.bytes() * fan_out as u64 / (self.room / 32).clamp(usual / 16, usual);
        let count = (count.min(MOST_PIECES) as usize).min(table.len());
        if count < 3 || worker.recorded.is_some() {
            self.stages.end = first + 1;
            let whole = self.sweep_piece((table.pieces, has_repeated_keys), None, worker)?;
            return Ok(Table { pieces: whole, is_merged: true });
        }
        let (quiet, whole_keys) =
            (table.quiet_bits(count, self.plan, first), vec![!0; self.plan.key_words]);
        let stays_apart = |stage: &&Stage| {
            quiet
                .as_ref()
                .is_some_and(|bits| bits.iter().zip(&stage.touched).all(|(a, b)| a & b == 0))
        };
        let later = &self.plan.stages[first + 1..self.stages.end];
        self.stages.end = first + 1 + later.iter().take_while(stays_apart).count();
        let only_adds = |stage| matches!(self.operator_of(stage).factors(), Factors::One);
        let can_replay = table.is_of_numbers() && self.stages.len() >= SHORTEST_REPLAY;
        let replayed =
            quiet.as_deref().filter(|_| can_replay && self.stages.clone().all(only_adds));

        // When the table is next dealt out, each piece gets room for the degrees of all the pieces.
        let shape = Layer::common_shape(&table.pieces);
        let state_words = self.plan.key_words + shape.map_or(0, |of| of.stride());
        let (threads, filled) =
            (self.run.limits.thread_count().min(count.div_ceil(2)), AtomicU64::new(0));
        let bits = quiet.as_ref().unwrap_or(&whole_keys);
        let pieces = table.scattered(bits, count, threads, &self.gauge.limits)?;
        let sweep = |(worker, replayer): &mut _, fragments| {
            (filled.load(Relaxed) <= self.room).then_some(()).ok_or(StopReason::MemoryLimit)?;
            let replay = replayed.map(|quiet| (quiet, replayer));
            let mut swept = self.sweep_piece((fragments, has_repeated_keys), replay, worker)?;
            for layer in &mut swept {
                layer.shrink_to_fit();
                filled
                    .fetch_add(layer.bytes().max((8 * state_words * layer.len()) as u64), Relaxed);
            }
            Ok(swept)
        };
        let swept =
            map_on_threads(threads, pieces, <(Worker, Replayer)>::default, sweep).into_iter();
        let pieces = swept.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        Ok(Table { pieces, is_merged: quiet.is_some() })
    }

    /// What a piece in fragments becomes: the states that were replayed, if any, and the others.
    fn sweep_piece(
        &self,
        (fragments, has_repeated_keys): (Vec<Layer>, bool),
        replay: Option<(&[u64], &mut Replayer)>,
        worker: &mut Worker,
    ) -> Result<Vec<Layer>, StopReason> {
        let Some(mut layer) = Layer::concatenated(fragments) else { return Ok(Vec::new()) };
        if has_repeated_keys {
            worker.merge(&mut layer, self.gauge)?;
        }
        let replayed = replay.map(|(quiet, by)| by.replay(&mut layer, quiet, self)).transpose()?;
        for number in self.stages.clone() {
            let step = (self.operator_of(number), &self.plan.stages[number].useful_degrees);
            worker.advance(&mut layer, step, self.room, self.gauge)?;
        }
        let mut swept =
            Vec::from_iter(replayed.into_iter().chain([layer]).filter(|of| !of.is_empty()));
        for layer in &mut swept {
            self.modulus.inspect(|&modulus| layer.values.reduce(modulus));
        }
        Ok(swept)
    }
}
