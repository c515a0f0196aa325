//! Takes each piece of a table through a run of stages, on all threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::gauge::Gauge;
use super::layer::Layer;
use super::table::{Partitioned, Table};
use super::worker::{Operator, Worker};
use crate::base::{StopReason, map_on_threads};
use crate::engine::sweep::plan::{Action, Plan};
use crate::engine::sweep::values::Shape;

pub(super) struct Block<'a> {
    pub plan: &'a Plan,
    pub stages: Range<usize>,
    /// What the first stage does. The others are steps.
    pub operator: Operator<'a>,
    /// The size of the table that goes in, and the memory of the one that comes out.
    pub states: usize,
    pub room: u64,
    pub gauge: &'a Gauge,
}

/// States that there was no room to sweep: their next stage, and their share of the table.
pub(super) type Leftover<States> = (usize, States, f64);

/// What has become of a piece.
#[derive(Default)]
struct Swept {
    layer: Option<Layer>,
    leftovers: Vec<Leftover<Layer>>,
}

impl Block<'_> {
    pub fn sweep(
        &self,
        table: Partitioned,
        threads: usize,
        worker: &mut Worker,
    ) -> Result<(Table, Vec<Leftover<Table>>), StopReason> {
        let Partitioned { pieces, partition, has_repeated_keys } = table;
        let (filled, is_whole) = (AtomicU64::new(0), pieces.len() == 1);
        let piece_room = if is_whole { self.room } else { self.room / 2 / threads as u64 };
        // When the table is next dealt out, each piece gets room for the degrees of all the pieces.
        let shapes = pieces.iter().flatten().map(|fragment| fragment.values.shape.clone());
        let state_words =
            self.plan.key_words + shapes.reduce(Shape::union).map_or(0, |of| of.stride());
        let sweep = |worker: &mut Worker, fragments| {
            let Some(layer) = Layer::concatenated(fragments) else { return Ok(Swept::default()) };
            let share = layer.len() as f64 / self.states as f64;
            if filled.load(Relaxed) > self.room {
                return Ok(Swept {
                    layer: None,
                    leftovers: vec![(self.stages.start, layer, share)],
                });
            }
            let mut swept =
                self.sweep_piece(layer, share, has_repeated_keys, piece_room, worker)?;
            if let Some(layer) = swept.layer.as_mut().filter(|_| !is_whole) {
                layer.shrink_to_fit();
                filled
                    .fetch_add(layer.bytes().max((8 * state_words * layer.len()) as u64), Relaxed);
            }
            Ok::<_, StopReason>(swept)
        };
        let outcomes = if is_whole {
            pieces.into_iter().map(|fragments| sweep(worker, fragments)).collect()
        } else {
            map_on_threads(threads, pieces, || Worker::new(self.plan.key_words), sweep)
        };
        let mut table = Table { pieces: Vec::new(), partition };
        let mut by_stage = BTreeMap::<usize, (Table, f64)>::new();
        for outcome in outcomes {
            let Swept { layer, leftovers } = outcome?;
            table.pieces.extend(layer);
            for (stage, mut layer, share) in leftovers {
                layer.shrink_to_fit();
                let (rest, all_shares) = by_stage.entry(stage).or_default();
                rest.pieces.push(layer);
                *all_shares += share;
            }
        }
        Ok((
            table,
            by_stage.into_iter().map(|(stage, (rest, share))| (stage, rest, share)).collect(),
        ))
    }

    fn sweep_piece(
        &self,
        mut layer: Layer,
        mut share: f64,
        has_repeated_keys: bool,
        room: u64,
        worker: &mut Worker,
    ) -> Result<Swept, StopReason> {
        if has_repeated_keys {
            layer = worker.merged(layer, self.gauge)?;
        }
        let mut leftovers = Vec::new();
        for (number, stage) in self.stages.clone().zip(&self.plan.stages[self.stages.clone()]) {
            let operator = if let Action::Step(step) = &stage.action {
                Operator::Step(step)
            } else {
                self.operator
            };
            let states = layer.len();
            if let Some(rest) =
                worker.advance(&mut layer, (operator, &stage.useful_degrees), room, self.gauge)?
            {
                let rest_share = share * rest.len() as f64 / states as f64;
                leftovers.push((number, rest, rest_share));
                share -= rest_share;
            }
            if layer.is_empty() {
                return Ok(Swept { layer: None, leftovers });
            }
        }
        Ok(Swept { layer: Some(layer), leftovers })
    }
}
