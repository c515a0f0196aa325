//! Guesses at what a sweep costs, in moves.

/// Counts gain about one word for this many options, and polynomials one coefficient for this many.
const OPTIONS_PER_WORD: f64 = 128.0;
const OPTIONS_PER_DEGREE: f64 = 4.0;
/// One move takes as long as this many additions of words, or this many products.
const ADDITIONS_PER_MOVE: f64 = 16.0;
const PRODUCTS_PER_MOVE: f64 = 8.0;

/// A guess at the size of a table with this many bits. Tables that are worth joining are dense.
pub(in crate::engine::sweep) fn likely_states(bits: u32) -> f64 {
    const STATES: [f64; 256] = {
        let (mut states, mut bits) = ([1.0; 256], 1);
        while bits < states.len() {
            states[bits] = 1.75 * states[bits - 1];
            bits += 1;
        }
        states
    };
    STATES[(bits as usize).min(STATES.len() - 1)]
}

/// What a transition costs, as values grow with the number of options in their table.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic {
    pub most_coefficients: usize,
    /// The number of all options, if a pass backwards follows the sweep. That pass multiplies each
    /// value by one over all the other options, which often costs far more than the sweep itself.
    pub options_backwards: Option<u32>,
}

impl Arithmetic {
    fn words(self, options: u32) -> f64 {
        let options = f64::from(options);
        let coefficients = (1.0 + options / OPTIONS_PER_DEGREE).min(self.most_coefficients as f64);
        (1.0 + options / OPTIONS_PER_WORD) * coefficients
    }

    /// The cost of multiplying `words` by the value of everything outside a table of `options`.
    fn backwards(self, words: f64, options: u32) -> f64 {
        let product = |all| 1.0 + words * self.words(all - options) / PRODUCTS_PER_MOVE;
        self.options_backwards.map_or(0.0, product)
    }

    pub fn addition(self, options: u32) -> f64 {
        let words = self.words(options);
        1.0 + words / ADDITIONS_PER_MOVE + self.backwards(words / 2.0, options)
    }

    pub fn product(self, options: u32, other_options: u32) -> f64 {
        let (words, other_words) = (self.words(options), self.words(other_options));
        let backwards = self.backwards(words + other_words, options + other_options);
        2.0 + words * other_words / PRODUCTS_PER_MOVE + backwards
    }
}
