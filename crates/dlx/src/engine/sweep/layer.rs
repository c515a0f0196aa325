//! The states after one step, with their values.
//!
//! A record is a key, then one coefficient for each degree in `degrees`, each `limbs` words long
//! with the least significant first. No record's value is zero.

use std::ops::Range;

use num_bigint::BigUint;

use crate::base::{Count, Polynomial};

#[derive(Default)]
pub(super) struct Layer {
    pub records: Vec<u64>,
    pub key_words: usize,
    pub degrees: Range<usize>,
    pub limbs: usize,
    /// Words in a record.
    pub stride: usize,
}

impl Layer {
    pub fn new(records: Vec<u64>, key_words: usize, degrees: Range<usize>, limbs: usize) -> Self {
        Self { records, key_words, stride: key_words + degrees.len() * limbs, degrees, limbs }
    }

    /// One way to reach the empty frontier.
    pub fn start(key_words: usize) -> Self {
        Self::new([vec![0; key_words], vec![1]].concat(), key_words, 0..1, 1)
    }

    pub fn len(&self) -> usize {
        self.records.len() / self.stride
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        8 * self.records.len() as u64
    }

    #[inline(always)]
    pub fn record(&self, state: usize) -> &[u64] {
        &self.records[state * self.stride..][..self.stride]
    }

    /// Estimates the mean value from a few states.
    pub fn mean_value(&self) -> f64 {
        let states = (0..self.len()).step_by(self.len() / 32 + 1);
        let value = |state| {
            self.record(state)[self.key_words..].iter().map(|&limb| limb as f64).sum::<f64>()
        };
        states.clone().map(value).sum::<f64>() / states.len() as f64
    }

    /// From the lowest degree that any state has, to just past the highest.
    pub fn occupied_degrees(&self) -> Range<usize> {
        let is_occupied = |&degree: &usize| {
            let at = self.key_words + (degree - self.degrees.start) * self.limbs;
            let mut records = self.records.chunks_exact(self.stride);
            records.any(|record| record[at..at + self.limbs].iter().any(|&limb| limb != 0))
        };
        let mut degrees = self.degrees.clone();
        let lowest = degrees.find(is_occupied).unwrap_or(0);
        lowest..degrees.rfind(is_occupied).unwrap_or(lowest) + 1
    }

    /// Gives every coefficient one more limb, in place.
    #[cold]
    pub fn widen(&mut self) {
        let (states, old_stride, old_limbs) = (self.len(), self.stride, self.limbs);
        self.limbs += 1;
        self.stride += self.degrees.len();
        self.records.resize(states * self.stride, 0);
        for state in (0..states).rev() {
            let (from, to) = (state * old_stride, state * self.stride);
            for degree in (0..self.degrees.len()).rev() {
                let old = from + self.key_words + degree * old_limbs;
                let new = to + self.key_words + degree * self.limbs;
                self.records.copy_within(old..old + old_limbs, new);
                self.records[new + old_limbs] = 0;
            }
            self.records.copy_within(from..from + self.key_words, to);
        }
    }

    pub fn polynomial(&self, state: usize) -> Polynomial {
        let coefficients = self.record(state)[self.key_words..].chunks_exact(self.limbs);
        let zeros = std::iter::repeat_n(Count::default(), self.degrees.start);
        zeros.chain(coefficients.map(|limbs| Count(from_limbs(limbs)))).collect()
    }
}

/// Parts of layers that wait their turn, in one allocation so as not to fragment the heap.
#[derive(Default)]
pub(super) struct DeferredLayers {
    records: Vec<u64>,
    /// For each part: its next step, where its records start, and its layout.
    parts: Vec<(usize, usize, Layer)>,
}

impl DeferredLayers {
    pub fn bytes(&self) -> u64 {
        8 * self.records.len() as u64
    }

    /// Keeps the states from `first_state` on.
    pub fn push(&mut self, step: usize, layer: &Layer, first_state: usize) {
        let layout = Layer { records: Vec::new(), degrees: layer.degrees.clone(), ..*layer };
        self.parts.push((step, self.records.len(), layout));
        self.records.extend(&layer.records[first_state * layer.stride..]);
    }

    /// The last part and its step, in the allocation of `spent`.
    pub fn pop(&mut self, spent: Layer) -> Option<(usize, Layer)> {
        let (step, start, layout) = self.parts.pop()?;
        let mut records = spent.records;
        records.clear();
        records.extend(self.records.drain(start..));
        Some((step, Layer { records, ..layout }))
    }
}

pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
