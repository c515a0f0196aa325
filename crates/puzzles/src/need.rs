//! Whether a cell must, may or must not be covered.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Optional,
    Covered,
    /// A piece of the kind with this number covers the cell.
    CoveredBy(usize),
    Empty,
}

impl Need {
    /// The need of a cell that must be both empty and covered. No kind has this number, so nothing meets it.
    pub const IMPOSSIBLE: Self = Self::CoveredBy(usize::MAX);

    /// The need that is met exactly when both of these are.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Optional, need) | (need, Self::Optional) => need,
            (Self::Covered, need) | (need, Self::Covered) if need.is_cover() => need,
            _ if self == other => self,
            _ => Self::IMPOSSIBLE,
        }
    }

    pub fn is_cover(self) -> bool {
        matches!(self, Self::Covered | Self::CoveredBy(_))
    }
}
