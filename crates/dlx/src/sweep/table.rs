//! A layer being built, with an index from whole keys to its records.

use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::layer::Layer;
use crate::Term;

#[derive(Default)]
pub(super) struct Table {
    layer: Layer,
    index: HashTable<u32>,
    /// How many states the layer before had.
    expected: usize,
}

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

impl Table {
    /// Empties the table, to follow `source` with coefficients for `degrees`.
    pub fn reset(&mut self, source: &Layer, degrees: Range<usize>) {
        let mut records = std::mem::take(&mut self.layer.records);
        records.clear();
        self.layer = Layer::new(records, source.key_words, degrees, source.limbs);
        self.expected = source.len();
        self.index.clear();
        if !(self.expected..=8 * self.expected + 64).contains(&self.index.capacity()) {
            self.index = HashTable::with_capacity(self.expected);
        }
    }

    pub fn take_layer(&mut self) -> Layer {
        std::mem::take(&mut self.layer)
    }

    /// Keeps the allocation of a layer that is no longer needed.
    pub fn recycle(&mut self, layer: Layer) {
        self.layer = layer;
    }

    /// `u64::MAX` well before the records would outgrow their `u32` numbers.
    pub fn bytes(&self) -> u64 {
        if self.index.len() >= 1 << 31 {
            u64::MAX
        } else {
            self.layer.bytes() + 6 * self.index.len() as u64
        }
    }

    /// The work of one `add`, which grows as the table leaves the caches.
    pub fn insert_work(&self) -> u64 {
        let bytes = (self.expected * (8 * self.layer.stride + 8)).max(1 << 18);
        10 + self.layer.stride as u64 + 4 * u64::from(bytes.ilog2() - 18).min(9)
    }

    /// Adds `term` times `value`, which is laid out as in `source`, to the value of `key`.
    #[inline(always)]
    pub fn add(&mut self, key: &[u64], source: &Layer, value: &[u64], term: Term) {
        let lowest = source.degrees.start + term.degree as usize;
        let target = &self.layer.degrees;
        let degrees = lowest.max(target.start)..(lowest + source.degrees.len()).min(target.end);
        if degrees.is_empty() {
            return;
        }
        let is_cut = degrees.len() < source.degrees.len();
        let value =
            &value[(degrees.start - lowest) * source.limbs..(degrees.end - lowest) * source.limbs];
        if is_cut && value.iter().all(|&limb| limb == 0) {
            return;
        }
        let first = degrees.start - target.start;
        let state = self.state_of(key);
        let layer = &mut self.layer;
        for index in 0..degrees.len() {
            let at =
                |layer: &Layer| state * layer.stride + key.len() + (first + index) * layer.limbs;
            let (start, limbs) = (at(layer), layer.limbs);
            let addend = &value[index * source.limbs..][..source.limbs];
            let carry = add_product(&mut layer.records[start..start + limbs], addend, term.weight);
            if carry != 0 {
                layer.widen();
                let top = at(layer) + limbs;
                layer.records[top] = carry;
            }
        }
    }

    #[inline(always)]
    fn state_of(&mut self, key: &[u64]) -> usize {
        let Layer { records, stride, .. } = &mut self.layer;
        let stored = |&state: &u32| &records[state as usize * *stride..][..key.len()];
        let next = self.index.len();
        let is_same = |state: &u32| stored(state).iter().zip(key).all(|(a, b)| a == b);
        match self.index.entry(hash(key), is_same, |state| hash(stored(state))) {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(slot) => {
                slot.insert(next as u32);
                key.iter().for_each(|&word| records.push(word));
                (key.len()..*stride).for_each(|_| records.push(0));
                next
            }
        }
    }
}

/// `sum += addend * factor`, where `sum` has at least as many limbs. Returns the carry out.
#[inline(always)]
fn add_product(sum: &mut [u64], addend: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (index, limb) in sum.iter_mut().enumerate() {
        let addend = addend.get(index).copied().unwrap_or(0);
        let wide = u128::from(addend) * u128::from(factor) + u128::from(*limb) + u128::from(carry);
        (*limb, carry) = (wide as u64, (wide >> 64) as u64);
    }
    carry
}
