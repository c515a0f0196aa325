//! Finds where each field opens and closes, and gives it a place in the keys.
//!
//! A field has one place in every table, so that a join can compare keys as they are.

use std::collections::BTreeMap;

use crate::base::Lists;
use crate::engine::sweep::fields::IndexedMatrix;
use crate::engine::sweep::outline::{Instruction, Outline};

/// Some bits of one word of a key.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
}

impl Place {
    #[inline(always)]
    pub fn get(self, key: &[u64]) -> u64 {
        (key[self.word] & self.mask) >> self.shift
    }

    #[inline(always)]
    pub fn set(self, key: &mut [u64], value: u64) {
        key[self.word] = key[self.word] & !self.mask | value << self.shift;
    }
}

/// What some options have to do with a field.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub uses: u32,
    /// Whether the owner of a rivalry is among them.
    pub has_owner: bool,
}

/// A field that an instruction brings to a table, from its choice or its side table.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub field: u32,
    pub before: Usage,
    pub added: Usage,
    /// The uses that are still elsewhere.
    pub left: u32,
}

impl Touch {
    pub fn opens(&self) -> bool {
        self.before.uses == 0
    }

    pub fn closes(&self) -> bool {
        self.left == 0
    }
}

pub(super) struct Layout {
    /// For each position of the order, the fields that its option uses.
    pub used: Lists<u32>,
    /// For each instruction, in ascending order of fields.
    pub touches: Lists<Touch>,
    pub places: Vec<Place>,
    pub key_words: usize,
}

impl Layout {
    pub fn new(indexed: &IndexedMatrix, outline: &Outline, most_words: usize) -> Option<Self> {
        let used = indexed.fields_along(&outline.order);
        let touches = touches(indexed, outline, &used)?;
        let places = vec![Place::default(); indexed.field_count()];
        let mut layout = Self { used, touches, places, key_words: 1 };
        layout.allocate(indexed, outline, most_words).map(|()| layout)
    }

    /// The bits of these fields.
    pub fn mask<'t>(&self, touches: impl Iterator<Item = &'t Touch>) -> Vec<u64> {
        let mut mask = vec![0; self.key_words];
        let places = touches.map(|touch| self.places[touch.field as usize]);
        places.for_each(|place| mask[place.word] |= place.mask);
        mask
    }

    /// Goes down from the root, as a field closes in one table but may open in many.
    fn allocate(
        &mut self,
        indexed: &IndexedMatrix,
        outline: &Outline,
        most_words: usize,
    ) -> Option<()> {
        let (mut below, mut taken) = (Vec::new(), Vec::new());
        for (number, instruction) in outline.instructions.iter().enumerate().rev() {
            if let Instruction::Read(_) = instruction {
                continue;
            }
            let touches = &self.touches[number];
            for touch in touches.iter().filter(|touch| touch.closes()) {
                let place = free_place(&mut taken, indexed.kind(touch.field).bits());
                self.places[touch.field as usize] = place;
                self.key_words = self.key_words.max(place.word + 1);
                (self.key_words <= most_words).then_some(())?;
            }
            for touch in touches.iter().filter(|touch| touch.opens()) {
                let place = self.places[touch.field as usize];
                taken[place.word] &= !place.mask;
            }
            match instruction {
                Instruction::Start => taken = below.pop().unwrap_or_default(),
                Instruction::Take(_) | Instruction::Read(_) => {}
                Instruction::Join => {
                    below.push(std::mem::replace(&mut taken, self.mask(touches.iter())))
                }
            }
        }
        Some(())
    }
}

fn free_place(taken: &mut Vec<u64>, bits: u32) -> Place {
    let gaps = |word: u64| (0..bits).fold(u64::MAX, |gaps, bit| gaps & (!word >> bit));
    let word = taken.iter().position(|&word| gaps(word) != 0).unwrap_or(taken.len());
    taken.resize(taken.len().max(word + 1), 0);
    let shift = gaps(taken[word]).trailing_zeros();
    let mask = ((1 << bits) - 1) << shift;
    taken[word] |= mask;
    Place { word, shift, mask }
}

fn touches(indexed: &IndexedMatrix, outline: &Outline, used: &Lists<u32>) -> Option<Lists<Touch>> {
    let all_uses = indexed.use_counts(used);
    let (mut touches, mut below, mut open) = (Lists::new(), Vec::new(), BTreeMap::new());
    for instruction in &outline.instructions {
        let mut added: BTreeMap<u32, Usage> = BTreeMap::new();
        match instruction {
            Instruction::Start => below.push(std::mem::take(&mut open)),
            Instruction::Join => added = std::mem::replace(&mut open, below.pop()?),
            Instruction::Read(_) => {
                // A reading sees every open field as if it closed, but changes none.
                let closed =
                    |(&field, &before)| Touch { field, before, added: Usage::default(), left: 0 };
                touches.push(open.iter().map(closed));
                continue;
            }
            Instruction::Take(choice) => {
                for position in choice.clone() {
                    for &field in &used[position] {
                        let usage = added.entry(field).or_default();
                        usage.uses += 1;
                        usage.has_owner |= field == indexed.field_owned_by(outline.order[position]);
                    }
                }
            }
        }
        touches.push(added.into_iter().map(|(field, added)| {
            let before = open.remove(&field).unwrap_or_default();
            let (uses, has_owner) = (before.uses + added.uses, before.has_owner | added.has_owner);
            let left = all_uses[field as usize] - uses;
            if left > 0 {
                open.insert(field, Usage { uses, has_owner });
            }
            Touch { field, before, added, left }
        }));
    }
    Some(touches)
}
