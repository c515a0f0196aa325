//! Takes each piece of a table through a run of stages, on all threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::gauge::Gauge;
use super::layer::Layer;
use super::replay::Replayer;
use super::table::Table;
use super::worker::{Operator, Worker};
use crate::base::{Modulus, StopReason, map_on_threads};
use crate::engine::sweep::plan::{Action, Plan};
use crate::engine::sweep::values::{Factors, Shape};

/// In fewer stages, a replay saves less than it takes to group the states.
const SHORTEST_REPLAY: usize = 3;

pub(super) struct Block<'a> {
    pub plan: &'a Plan,
    pub stages: Range<usize>,
    /// What the first stage does. The others are steps.
    pub operator: Operator<'a>,
    /// The bits that no stage touches, if the pieces are told apart by those.
    pub quiet: Option<Vec<u64>>,
    pub least_group: usize,
    /// The size of the table that goes in, and the memory of the one that comes out.
    pub states: usize,
    pub room: u64,
    pub has_repeated_keys: bool,
    pub modulus: Option<Modulus>,
    pub gauge: &'a Gauge,
}

/// For each stage, the states that have come to it, and their share of the table. They have stopped
/// before the end of the block if there was no room to sweep them.
pub(super) type Parts = BTreeMap<usize, (Table, f64)>;

impl Block<'_> {
    pub fn operator_of(&self, stage: usize) -> Operator<'_> {
        match &self.plan.stages[stage].action {
            Action::Step(step) => Operator::Step(step),
            _ => self.operator,
        }
    }

    /// Whether the block is long enough for a replay, and only adds values.
    fn can_replay(&self) -> bool {
        let only_adds = |stage| matches!(self.operator_of(stage).factors(), Factors::One);
        self.stages.len() >= SHORTEST_REPLAY && self.stages.clone().all(only_adds)
    }

    /// Each of the `pieces` is in fragments.
    pub fn sweep(
        &self,
        pieces: Vec<Vec<Layer>>,
        threads: usize,
        worker: &mut Worker,
    ) -> Result<Parts, StopReason> {
        let (filled, is_whole) = (AtomicU64::new(0), pieces.len() == 1);
        let room = if is_whole { self.room } else { self.room / 2 / threads as u64 };
        // When the table is next dealt out, each piece gets room for the degrees of all the pieces.
        let shapes = pieces.iter().flatten().map(|fragment| fragment.values.shape.clone());
        let state_words =
            self.plan.key_words + shapes.reduce(Shape::union).map_or(0, |of| of.stride());
        let quiet = self.quiet.as_deref().filter(|_| self.can_replay());
        let finished = |mut layer: Layer, share| {
            self.modulus.inspect(|&modulus| layer.values.reduce(modulus));
            if !is_whole {
                layer.shrink_to_fit();
                filled
                    .fetch_add(layer.bytes().max((8 * state_words * layer.len()) as u64), Relaxed);
            }
            (self.stages.end, layer, share)
        };
        let sweep = |worker: &mut Worker, replayer: &mut Replayer, fragments| {
            let Some(mut layer) = Layer::concatenated(fragments) else { return Ok(Vec::new()) };
            let (mut parts, mut share) = (Vec::new(), layer.len() as f64 / self.states as f64);
            if filled.load(Relaxed) > self.room {
                return Ok(vec![(self.stages.start, layer, share)]);
            } else if self.has_repeated_keys {
                layer = worker.merged(layer, self.gauge)?;
            }
            if let Some(quiet) = quiet.filter(|_| layer.values.shape.degrees.len() == 1) {
                let (states, swept) =
                    (layer.len(), replayer.replay(&mut layer, (self, quiet), room)?);
                let swept_share = share * (states - layer.len()) as f64 / states as f64;
                parts.push(finished(swept, swept_share));
                share -= swept_share;
            }
            for number in self.stages.clone() {
                let (stage, states) = (&self.plan.stages[number], layer.len());
                let step = (self.operator_of(number), &stage.useful_degrees);
                if states == 0 {
                    break;
                } else if let Some(rest) = worker.advance(&mut layer, step, room, self.gauge)? {
                    let rest_share = share * rest.len() as f64 / states as f64;
                    parts.push((number, rest, rest_share));
                    share -= rest_share;
                }
            }
            parts.push(finished(layer, share));
            Ok::<_, StopReason>(parts)
        };
        let outcomes = if is_whole {
            pieces.into_iter().map(|of| sweep(worker, &mut Replayer::default(), of)).collect()
        } else {
            let scratch = || (Worker::new(self.plan.key_words), Replayer::default());
            map_on_threads(threads, pieces, scratch, |(worker, of), piece| sweep(worker, of, piece))
        };
        let mut parts = Parts::new();
        for outcome in outcomes {
            for (stage, mut layer, share) in outcome?.into_iter().filter(|part| !part.1.is_empty())
            {
                if stage < self.stages.end {
                    layer.shrink_to_fit();
                }
                let (table, all_shares) = parts.entry(stage).or_default();
                table.pieces.push(layer);
                *all_shares += share;
            }
        }
        Ok(parts)
    }
}
