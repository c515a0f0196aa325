//! What a block of steps does to one set of keys, as a list of additions that needs no key.
//!
//! A value lies in a *slot*. Most states have only one source, and then share its slot, so that only the
//! states which merge cost anything.

use std::cell::Cell;

use super::block::Block;
use super::layer::Layer;
use super::worker::Worker;
use crate::base::StopReason;
use crate::engine::sweep::batch::{Batch, Index, Transition};
use crate::engine::sweep::values::{Values, unrolled};

#[derive(Default)]
pub(super) struct Recording {
    /// The keys before the block, whose values take the first slots.
    keys: Vec<u64>,
    index: Index,
    /// The slot of each sum, and those of its two terms.
    additions: Vec<[u32; 3]>,
    slot_count: usize,
    /// The keys after the block, and the slot of each.
    final_keys: Vec<u64>,
    final_slots: Vec<u32>,
    states_swept: usize,
}

impl Recording {
    /// Sweeps the keys through the block; `None` if that takes more than `room` bytes.
    pub fn new(keys: &[u64], block: &Block, room: u64) -> Result<Option<Self>, StopReason> {
        let key_words = block.plan.key_words;
        let states = keys.len() / key_words;
        let mut layer = Layer { key_words, keys: keys.into(), values: Values::zeros(states, 0..1) };
        let mut recording = Self { keys: keys.into(), slot_count: states, ..Self::default() };
        recording.final_slots.extend(0..states as u32);
        let mut worker = Worker::new(key_words);
        for stage in block.stages.clone() {
            recording.states_swept += layer.len();
            worker.recorded = Some(Vec::new());
            let step = (block.operator_of(stage), &(0..1));
            if worker.advance(&mut layer, step, room, block.gauge)?.is_some()
                || recording.bytes() > room
            {
                return Ok(None);
            }
            recording.push_stage(&worker.recorded.take().unwrap_or_default());
        }
        Ok(Some(Self { final_keys: layer.keys, ..recording }))
    }

    /// The targets of the transitions are numbered in the order in which they first come.
    fn push_stage(&mut self, transitions: &[Transition]) {
        let (sources, mut is_held) =
            (std::mem::take(&mut self.final_slots), vec![false; self.slot_count]);
        sources.iter().for_each(|&slot| is_held[slot as usize] = true);
        let mut free_slots = (0..).filter(|&slot| is_held.get(slot) != Some(&true));
        for &Transition { source, target, .. } in transitions {
            let Some(so_far) = self.final_slots.get_mut(target as usize) else {
                self.final_slots.push(sources[source as usize]);
                continue;
            };
            let sum = free_slots.next().expect("the slots do not end");
            self.additions.push([sum as u32, *so_far, sources[source as usize]]);
            (*so_far, self.slot_count) = (sum as u32, self.slot_count.max(sum + 1));
        }
    }

    pub fn bytes(&self) -> u64 {
        let keys = 3 * size_of_val(&self.keys[..]) + 2 * size_of_val(&self.final_keys[..]);
        (keys + size_of_val(&self.additions[..])) as u64
    }

    /// Whether the distinct keys of `group` are just the recorded ones. If so, each gets its slot as its target.
    pub fn matches(&mut self, group: &mut Batch) -> bool {
        let length = self.keys.len();
        group.number_targets(&mut self.index, &mut self.keys);
        if self.keys.len() > length {
            self.keys.truncate(length);
            self.index = Index::default();
            return false;
        }
        group.keys.len() == length
    }

    /// Adds to `swept` what the block makes of a `group` of `layer` that [matches](Self::matches), and
    /// whose keys have `quiet_bits` besides.
    pub fn replay(
        &self,
        (layer, group, quiet_bits): (&mut Layer, &[Transition], &[u64]),
        (slots, swept): (&mut Vec<u64>, &mut Layer),
        block: &Block,
    ) {
        loop {
            let (values, sums) = ((&layer.values.words[..], group), &mut swept.values.words);
            let limbs = layer.values.shape.limbs;
            if unrolled!(limbs => self.add_in(limbs, values, slots, sums)) {
                break;
            }
            layer.values.widen_limbs(limbs + 1);
            swept.values.widen(&layer.values.shape);
        }
        let quiet_bits = quiet_bits.iter().cycle();
        swept.keys.extend(self.final_keys.iter().zip(quiet_bits).map(|(key, bits)| key | bits));
        let work = self.additions.len() + group.len() + self.final_slots.len();
        block.gauge.charge(self.states_swept, (work * (3 + layer.values.shape.limbs)) as u64);
    }

    /// Appends the final values to `sums`, unless one needs more limbs.
    #[inline(always)]
    fn add_in(
        &self,
        limbs: usize,
        (values, group): (&[u64], &[Transition]),
        slots: &mut Vec<u64>,
        sums: &mut Vec<u64>,
    ) -> bool {
        let at = |number: u32| number as usize * limbs..number as usize * limbs + limbs;
        slots.resize(slots.len().max(self.slot_count * limbs), 0);
        let (slots, mut fits) = (&mut slots[..], true);
        group.iter().for_each(|of| slots[at(of.target)].copy_from_slice(&values[at(of.source)]));
        let cells = Cell::from_mut(slots).as_slice_of_cells();
        for addition in &self.additions {
            let ([sum, first, second], mut carry) = (addition.map(|slot| &cells[at(slot)]), 0);
            for limb in 0..limbs {
                let wide = u128::from(first[limb].get()) + u128::from(second[limb].get()) + carry;
                sum[limb].set(wide as u64);
                carry = wide >> 64;
            }
            fits &= carry == 0;
        }
        if fits {
            self.final_slots.iter().for_each(|&slot| sums.extend_from_slice(&slots[at(slot)]));
        }
        fits
    }
}
