//! Takes one layer through one stage.

use std::ops::Range;

use super::forecast::STATE_WORK;
use super::gauge::Gauge;
use super::layer::Layer;
use crate::base::StopReason;
use crate::engine::sweep::batch::{Batch, Index, Transition};
use crate::engine::sweep::plan::{Side, Step};
use crate::engine::sweep::values::{Factors, Shape, Values, significant};

/// The work of a stage with no states, of trying a move, and of a transition apart from its value.
const STAGE_WORK: u64 = 100;
const TRY_WORK: u64 = 3;
const TRANSITION_WORK: u64 = 8;
/// The work of a stage is foreseen by this many of its states.
const SAMPLED_STATES: usize = 32;
/// A layer must stop well before its states or transitions would outgrow their `u32` numbers.
const MOST_TRANSITIONS: usize = 1 << 30;

#[derive(Clone, Copy)]
pub(super) enum Operator<'a> {
    Step(&'a Step),
    Join(&'a Side<'a>, &'a Values),
}

impl<'a> Operator<'a> {
    pub fn factors(self) -> Factors<'a> {
        match self {
            Self::Step(step) => Factors::of(&step.terms),
            Self::Join(_, values) => Factors::Values(values),
        }
    }

    fn expand(self, keys: &[u64], first: usize, batch: &mut Batch) -> (usize, usize) {
        match self {
            Self::Step(step) => step.expand(keys, first, batch),
            Self::Join(side, _) => side.expand(keys, first, batch),
        }
    }
}

/// The buffers of one thread.
#[derive(Default)]
pub(super) struct Worker {
    batch: Batch,
    index: Index,
    next: Layer,
    /// The transitions of the latest stage, if they are kept.
    pub recorded: Option<Vec<Transition>>,
}

impl Worker {
    /// Replaces `layer` by what follows from it, with the `useful` degrees. That may take `room` bytes.
    pub fn advance(
        &mut self,
        layer: &mut Layer,
        (operator, useful): (Operator, &Range<usize>),
        room: u64,
        gauge: &Gauge,
    ) -> Result<(), StopReason> {
        let factors = operator.factors();
        let (given, factor) = (layer.values.occupied_degrees(), factors.shape());
        let reached = given.start + factor.degrees.start..given.end + factor.degrees.end - 1;
        let degrees = reached.start.max(useful.start)..reached.end.min(useful.end);
        if degrees.is_empty() || layer.is_empty() {
            layer.retain(|_, _| false);
            return Ok(());
        }
        let transition_work =
            TRANSITION_WORK + (layer.values.shape.stride() * factors.products()) as u64;
        let is_cut = degrees != reached;
        self.next.key_words = layer.key_words;
        self.next.keys.clear();
        self.next.values.words.clear();
        self.next.values.shape = Shape { degrees, limbs: layer.values.shape.limbs };
        self.index.reset(layer.len().min((room / 64).try_into().unwrap_or(usize::MAX)));

        let (mut swept, mut transitions) = (0, 0);
        gauge.charge(0, STAGE_WORK);
        while swept < layer.len() {
            gauge.check()?;
            let state_bytes =
                8 * (layer.key_words + self.next.values.shape.stride() + factor.limbs);
            self.batch.clear(layer.key_words, room / 4 / state_bytes as u64);
            let (end, tried) = operator.expand(&layer.keys, swept, &mut self.batch);
            self.batch.number_targets(&mut self.index, &mut self.next.keys);
            self.next.values.resize(self.next.len());
            self.next.values.add(&layer.values, factors, &self.batch.transitions, &gauge.limits)?;
            self.recorded.iter_mut().for_each(|recorded| recorded.extend(&self.batch.transitions));
            let added = self.batch.transitions.len();
            let work =
                TRY_WORK * tried as u64 + (transition_work + self.miss_work()) * added as u64;
            gauge.charge(end - swept, work);
            (swept, transitions) = (end, transitions + added);
            if self.bytes() > room || transitions > MOST_TRANSITIONS {
                return Err(StopReason::MemoryLimit);
            }
        }
        std::mem::swap(layer, &mut self.next);
        if is_cut {
            self.drop_zeros(layer);
        }
        Ok(())
    }

    /// The mean work of taking a state of `layer` through a stage, by a few of them.
    pub fn work_per_state(&mut self, layer: &Layer, operator: Operator) -> u64 {
        let states = (0..layer.len()).step_by(layer.len() / SAMPLED_STATES + 1);
        let keys: Vec<u64> = states.clone().flat_map(|state| layer.key(state)).copied().collect();
        let (mut swept, mut work) = (0, 0);
        while swept < states.len() {
            self.batch.clear(layer.key_words, u64::MAX);
            let (end, tried) = operator.expand(&keys, swept, &mut self.batch);
            work += TRY_WORK * tried as u64 + STATE_WORK * self.batch.transitions.len() as u64;
            swept = end;
        }
        work / swept.max(1) as u64
    }

    /// Adds up the values of equal keys.
    pub fn merge(&mut self, layer: &mut Layer, gauge: &Gauge) -> Result<(), StopReason> {
        let identity = Operator::Step(&Step::identity(layer.key_words));
        self.advance(layer, (identity, &(0..usize::MAX)), u64::MAX, gauge)
    }

    /// Drops the states whose value is zero, as it has only degrees that were cut off.
    fn drop_zeros(&mut self, layer: &mut Layer) {
        let is_kept = |_, value: &[u64]| !significant(value).is_empty();
        let Some(recorded) = &mut self.recorded else { return layer.retain(is_kept) };
        let (mut numbers, mut unused) = (vec![None; layer.len()], 0..);
        layer.retain(|state, value| {
            numbers[state] = is_kept(state, value).then(|| unused.next()).flatten();
            numbers[state].is_some()
        });
        recorded.retain_mut(|transition| {
            numbers[transition.target as usize].inspect(|&new| transition.target = new).is_some()
        });
    }

    pub fn bytes(&self) -> u64 {
        let recorded = self.recorded.as_deref().map_or(0, size_of_val);
        self.next.bytes() + self.index.bytes() + recorded as u64
    }

    /// What a transition costs besides, as the layer leaves the caches.
    fn miss_work(&self) -> u64 {
        4 * u64::from((self.next.bytes() + self.index.bytes()).max(1 << 19).ilog2() - 19).min(6)
    }
}
