//! The coefficients that are wanted of a counter.

use std::ops::RangeInclusive;

use crate::model::residual::Residual;

/// The wanted numbers of pieces, both ends included. A counter returns a list of coefficients that
/// starts at `low`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub low: usize,
    pub high: usize,
}

impl Window {
    /// The numbers of pieces that a resolved placement without an obstacle adds to the required ones.
    pub fn of(residual: &Residual<'_>) -> Self {
        let size = residual.attacks.placement.pieces_to_add();
        Self { low: size.unwrap_or(0), high: size.unwrap_or(residual.open.len()) }
    }

    pub fn sizes(self) -> RangeInclusive<usize> {
        self.low..=self.high
    }

    /// The numbers still wanted once `placed` more pieces stand, unless those are too many already.
    pub fn after(self, placed: usize) -> Option<Self> {
        Some(Self { low: self.low.saturating_sub(placed), high: self.high.checked_sub(placed)? })
    }

    /// The wanted part of a list of coefficients that starts at 0 pieces.
    pub fn cut<T>(self, coefficients: impl IntoIterator<Item = T>) -> Vec<T> {
        coefficients.into_iter().take(self.high + 1).skip(self.low).collect()
    }
}
