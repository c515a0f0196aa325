//! Some states of a table, with their values.

use crate::engine::sweep::values::{Shape, Values};

/// No state's value is zero.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Layer {
    pub key_words: usize,
    pub keys: Vec<u64>,
    pub values: Values,
}

impl Default for Layer {
    fn default() -> Self {
        Self::start(1)
    }
}

impl Layer {
    /// An empty layer with room for this many states.
    pub fn with_capacity(key_words: usize, shape: Shape, states: usize) -> Self {
        let values = Values { words: Vec::with_capacity(states * shape.stride()), shape };
        Self { key_words, keys: Vec::with_capacity(states * key_words), values }
    }

    /// One way to take no options.
    pub fn start(key_words: usize) -> Self {
        Self { key_words, keys: vec![0; key_words], values: Values::one() }
    }

    /// The least shape that holds the values of all `layers`.
    pub fn common_shape(layers: &[Self]) -> Option<Shape> {
        layers.iter().map(|layer| layer.values.shape.clone()).reduce(Shape::union)
    }

    /// The states of all `layers` in one; `None` if there are no layers.
    pub fn concatenated(layers: Vec<Self>) -> Option<Self> {
        let shape = Self::common_shape(&layers)?;
        let words = layers.iter().map(Self::len).sum::<usize>() * shape.stride();
        let widened = layers.into_iter().map(|mut layer| {
            layer.values.widen(&shape);
            layer
        });
        widened.reduce(|mut all, layer| {
            all.values.words.reserve_exact(words - all.values.words.len());
            all.keys.extend(layer.keys);
            all.values.words.extend(layer.values.words);
            all
        })
    }

    pub fn len(&self) -> usize {
        self.keys.len() / self.key_words
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.keys[..]) as u64 + self.values.bytes()
    }

    pub fn key(&self, state: usize) -> &[u64] {
        &self.keys[state * self.key_words..][..self.key_words]
    }

    pub fn shrink_to_fit(&mut self) {
        self.keys.shrink_to_fit();
        self.values.words.shrink_to_fit();
    }

    /// Keeps the states that `is_kept` accepts, by their number and their value.
    pub fn retain(&mut self, mut is_kept: impl FnMut(usize, &[u64]) -> bool) {
        let (words, stride, mut kept) = (self.key_words, self.values.shape.stride(), 0);
        for state in 0..self.len() {
            if !is_kept(state, self.values.get(state)) {
                continue;
            }
            if kept < state {
                self.keys.copy_within(state * words..(state + 1) * words, kept * words);
                self.values.words.copy_within(state * stride..(state + 1) * stride, kept * stride);
            }
            kept += 1;
        }
        self.keys.truncate(kept * words);
        self.values.resize(kept);
    }
}
