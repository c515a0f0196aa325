use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::Window;

/// A run of this many products takes long enough to repay a check of the limits.
const POLLED_RUN: usize = 64;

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

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// Each degree with its coefficient.
    pub fn terms(&self) -> impl Iterator<Item = (usize, &BigUint)> {
        (self.low..).zip(&self.terms)
    }

    /// The degrees within `window` that the product with `other` has, if any.
    pub fn product_window(&self, other: &Self, window: Window) -> Option<Window> {
        let high = (self.low + self.terms.len().checked_sub(1)?)
            + (other.low + other.terms.len().checked_sub(1)?);
        let (low, high) = (window.low.max(self.low + other.low), window.high.min(high));
        (low <= high).then_some(Window { low, high })
    }

    /// Adds the part of `left` × `right` that lies within `window`.
    pub fn add_product(
        &mut self,
        left: &Self,
        right: &Self,
        window: Window,
        limits: &Limits,
    ) -> Result<(), StopReason> {
        let Some(window) = left.product_window(right, window) else { return Ok(()) };
        self.widen(window);
        let (short, long) =
            if left.terms.len() < right.terms.len() { (left, right) } else { (right, left) };
        for (degree, factor) in short.terms() {
            let first = window.low.saturating_sub(degree + long.low);
            let end = (window.high + 1).saturating_sub(degree + long.low).min(long.terms.len());
            if end >= first + POLLED_RUN {
                limits.check()?;
            }
            let is_one = factor.bits() == 1;
            for index in first..end {
                let sum = &mut self.terms[degree + long.low + index - self.low];
                if is_one {
                    *sum += &long.terms[index];
                } else {
                    *sum += &long.terms[index] * factor;
                }
            }
        }
        Ok(())
    }

    fn widen(&mut self, window: Window) {
        if self.terms.is_empty() {
            self.low = window.low;
        } else if window.low < self.low {
            self.terms.splice(..0, vec![BigUint::ZERO; self.low - window.low]);
            self.low = window.low;
        }
        self.terms.resize(self.terms.len().max(window.high + 1 - self.low), BigUint::ZERO);
    }
}
