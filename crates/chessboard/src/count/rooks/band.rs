//! The polynomial of the counters, which holds only the wanted coefficients.

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::Window;

/// Consecutive coefficients of a polynomial; the others are zero or not wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Band {
    /// The degree of the first coefficient.
    low: usize,
    terms: Vec<BigUint>,
}

impl Band {
    pub fn new(low: usize, terms: Vec<BigUint>) -> Self {
        Self { low, terms }
    }

    pub fn one() -> Self {
        Self::new(0, vec![1u8.into()])
    }

    /// The wanted part of a polynomial that starts at degree 0.
    pub fn cut(terms: impl IntoIterator<Item = BigUint>, window: Window) -> Self {
        Self::new(window.low, terms.into_iter().take(window.high + 1).skip(window.low).collect())
    }

    /// Each degree with its coefficient.
    pub fn terms(&self) -> impl Iterator<Item = (usize, &BigUint)> {
        (self.low..).zip(&self.terms)
    }

    /// The part of the product with `other` that lies within `window`.
    pub fn times(&self, other: &Self, window: Window, limits: &Limits) -> Result<Self, StopReason> {
        let (short, long) =
            if self.terms.len() < other.terms.len() { (self, other) } else { (other, self) };
        let low = window.low.max(self.low + other.low);
        let mut terms = Vec::new();
        for (degree, factor) in short.terms() {
            limits.check()?;
            let wanted = long.terms().skip(low.saturating_sub(degree + long.low));
            for (own, ways) in wanted.take_while(|(own, _)| degree + own <= window.high) {
                let index = degree + own - low;
                terms.resize(terms.len().max(index + 1), BigUint::ZERO);
                terms[index] += ways * factor;
            }
        }
        Ok(Self::new(low, terms))
    }
}
