//! Transitions from one table to the next, a cache's worth at a time.
//!
//! A stage finds a batch's keys, then numbers them, then adds up its values. Each of those loops is
//! short and hardly branches, so the processor overlaps the work and the cache misses of many keys.

use super::plan::Masks;

/// One way from a state of one table to a state of the next.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub source: u32,
    /// The move of a step, or the side state of a join.
    pub label: u32,
    pub target: u32,
}

#[derive(Default)]
pub(super) struct Batch {
    pub transitions: Vec<Transition>,
    /// The key of each transition's target.
    pub keys: Vec<u64>,
    pub key_words: usize,
    /// The length at which the batch is full.
    pub size: usize,
}

impl Batch {
    const LARGEST_SIZE: u64 = 1024;
    /// A batch also ends after this many tries, so that the limits are checked often enough.
    const MOST_TRIES: usize = 100_000;

    /// Empties the batch, for about `size` transitions at most.
    pub fn clear(&mut self, key_words: usize, size: u64) {
        self.transitions.clear();
        self.keys.clear();
        (self.key_words, self.size) = (key_words, size.clamp(1, Self::LARGEST_SIZE) as usize);
    }

    #[inline(always)]
    pub fn is_full(&self, tried: usize) -> bool {
        self.transitions.len() >= self.size || tried >= Self::MOST_TRIES
    }

    #[inline(always)]
    pub fn push(&mut self, source: usize, label: u32, key: &[u64]) {
        self.transitions.push(Transition { source: source as u32, label, target: 0 });
        self.keys.extend_from_slice(key);
    }

    /// Fills the batch with these `states`, each with only some `bits` of its key.
    pub fn load(&mut self, keys: &[u64], states: impl Iterator<Item = u32>, bits: &[u64]) {
        let words = bits.len();
        self.clear(words, 0);
        self.transitions.extend(states.map(|source| Transition { source, label: 0, target: 0 }));
        self.keys.resize(self.transitions.len() * words, 0);
        for (word, bits) in bits.iter().enumerate() {
            for (at, state) in self.transitions.iter().enumerate() {
                self.keys[at * words + word] = keys[state.source as usize * words + word] & bits;
            }
        }
    }

    /// Pushes one move from each state that allows it. The `keys` have one word, and start at state
    /// `first`. Writing every transition and keeping only some is quicker than a branch.
    pub fn push_allowed(&mut self, first: u32, keys: &[u64], label: u32, masks: Masks) {
        let mut len = self.keys.len();
        self.transitions.resize(len + keys.len(), Transition { source: 0, label, target: 0 });
        self.keys.resize(len + keys.len(), 0);
        let (transitions, next_keys) = (&mut self.transitions[..], &mut self.keys[..]);
        for (source, &key) in (first..).zip(keys) {
            (transitions[len].source, next_keys[len]) = (source, key & masks.kept | masks.set);
            len += usize::from(masks.allow(key));
        }
        self.transitions.truncate(len);
        self.keys.truncate(len);
    }

    /// Gives each transition the number of its key among `keys`, to which new ones are added.
    pub fn number_targets(&mut self, index: &mut Index, keys: &mut Vec<u64>) {
        match self.key_words {
            1 => self.number_in(1, index, keys),
            2 => self.number_in(2, index, keys),
            3 => self.number_in(3, index, keys),
            words => self.number_in(words, index, keys),
        }
    }

    #[inline(always)]
    fn number_in(&mut self, words: usize, index: &mut Index, keys: &mut Vec<u64>) {
        let mut states = keys.len() / words;
        let most_states = states + self.transitions.len();
        if index.slots.len() < 2 * most_states {
            index.rebuild(keys, words, most_states);
        }
        keys.resize(most_states * words, 0);
        let (shift, slots) = (index.shift(), &mut index.slots[..]);
        for (transition, key) in self.transitions.iter_mut().zip(self.keys.chunks_exact(words)) {
            // With the key already in its place, an empty slot needs no branch of its own.
            keys[states * words..][..words].copy_from_slice(key);
            let mut place = (hash(key) >> shift) as usize;
            transition.target = loop {
                let state = slots[place].min(states as u32);
                if keys[state as usize * words..][..words].iter().eq(key) {
                    break state;
                }
                place = (place + 1) & (slots.len() - 1);
            };
            slots[place] = transition.target;
            states += usize::from(transition.target as usize == states);
        }
        keys.truncate(states * words);
    }
}

/// The number of each key of a table, by open addressing with linear probing.
#[derive(Default)]
pub(super) struct Index {
    slots: Vec<u32>,
}

const EMPTY: u32 = u32::MAX;

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64| (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key.iter().fold(0, |hash, &word| mix(hash ^ word))
}

impl Index {
    /// Forgets all keys, and makes room for this many new ones.
    pub fn reset(&mut self, states: usize) {
        self.slots.clear();
        self.slots.resize((3 * states).max(16).next_power_of_two(), EMPTY);
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.slots[..]) as u64
    }

    fn shift(&self) -> u32 {
        u64::BITS - self.slots.len().ilog2()
    }

    #[cold]
    fn rebuild(&mut self, keys: &[u64], words: usize, states: usize) {
        self.reset(states);
        let shift = self.shift();
        for (state, key) in (0..).zip(keys.chunks_exact(words)) {
            let mut place = (hash(key) >> shift) as usize;
            while self.slots[place] != EMPTY {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = state;
        }
    }
}
