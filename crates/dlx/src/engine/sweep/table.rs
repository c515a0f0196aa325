//! A layer being built, with an index from whole keys to its records.
//!
//! The index is open addressing with linear probing. A slot holds the high half of a key's hash,
//! which gives its place, and its record's number plus one. Large tables are bound by cache misses:
//! this takes one for a new key, and none to grow.

use std::ops::Range;

use super::layer::Layer;
use crate::base::{Term, scramble};

#[derive(Default)]
pub(super) struct Table {
    layer: Layer,
    index: Vec<u64>,
    states: usize,
}

const TAG: u64 = u64::MAX << 32;

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, &word| scramble(hash ^ word))
}

impl Table {
    /// Empties the table, to follow `source` with coefficients for `degrees`.
    pub fn reset(&mut self, source: &Layer, degrees: Range<usize>) {
        let mut records = std::mem::take(&mut self.layer.records);
        records.clear();
        self.layer = Layer::new(records, source.key_words, degrees, source.limbs);
        self.states = 0;
        self.index.clear();
        self.index.resize(3 * source.len() + 8, 0);
    }

    pub fn len(&self) -> usize {
        self.states
    }

    /// Hands out the finished layer, and keeps the allocation of the one that it replaces.
    pub fn exchange(&mut self, layer: &mut Layer) {
        std::mem::swap(&mut self.layer, layer);
    }

    /// `u64::MAX` well before the records would outgrow their `u32` numbers.
    pub fn bytes(&self) -> u64 {
        if self.states >= 1 << 30 { u64::MAX } else { self.layer.bytes() + 24 * self.states as u64 }
    }

    /// The work of one `add`, which grows as the table leaves the caches.
    pub fn insert_work(&self) -> u64 {
        let bytes = (self.index.len() as u64 * (8 + 3 * self.layer.stride as u64)).max(1 << 18);
        15 + self.layer.stride as u64 + 10 * u64::from(bytes.ilog2() - 18).min(9)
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
        if 3 * self.states > 2 * self.index.len() {
            self.grow();
        }
        let Layer { records, stride, .. } = &mut self.layer;
        let tag = hash(key) & TAG;
        let mut place = home(tag, self.index.len());
        while self.index[place] != 0 {
            let slot = self.index[place];
            let state = (slot & !TAG) as usize - 1;
            if slot & TAG == tag && records[state * *stride..].iter().zip(key).all(|(a, b)| a == b)
            {
                return state;
            }
            place = after(place, self.index.len());
        }
        self.states += 1;
        self.index[place] = tag | self.states as u64;
        key.iter().for_each(|&word| records.push(word));
        (key.len()..*stride).for_each(|_| records.push(0));
        self.states - 1
    }

    #[cold]
    fn grow(&mut self) {
        let slots = 2 * self.index.len();
        for slot in
            std::mem::replace(&mut self.index, vec![0; slots]).into_iter().filter(|&s| s != 0)
        {
            let mut place = home(slot, slots);
            while self.index[place] != 0 {
                place = after(place, slots);
            }
            self.index[place] = slot;
        }
    }
}

#[inline(always)]
fn home(slot: u64, slots: usize) -> usize {
    (((slot >> 32) * slots as u64) >> 32) as usize
}

#[inline(always)]
fn after(place: usize, slots: usize) -> usize {
    if place + 1 == slots { 0 } else { place + 1 }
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
