//! From counts of any size to levels of heat and percentages.

use dlx::Count;

use crate::colour::HOTTEST;

/// A share is taken in this many parts, which an `f64` holds exactly.
const PARTS: u64 = 1 << 52;

/// The levels of one panel, which run from 0 to its greatest count.
pub(super) struct Scale<'c> {
    pub greatest: &'c Count,
    solutions: &'c Count,
}

impl<'c> Scale<'c> {
    pub fn new(counts: impl Iterator<Item = &'c Count>, solutions: &'c Count) -> Self {
        let greatest = counts.max().filter(|count| !count.is_zero()).unwrap_or(solutions);
        Self { greatest, solutions }
    }

    /// The place of a count on the scale, from 0 to 1.
    pub fn place(&self, count: &Count) -> f64 {
        share(count, self.greatest)
    }

    /// Only a count of 0 has level 0.
    pub fn level(&self, count: &Count) -> u8 {
        ((self.place(count) * f64::from(HOTTEST)).ceil() as u8).max((!count.is_zero()).into())
    }

    /// The share of the solutions. It is 0% and 100% only where that is exact.
    pub fn percentage(&self, count: &Count) -> String {
        match 100.0 * share(count, self.solutions) {
            _ if count.is_zero() => "0%".into(),
            _ if count == self.solutions => "100%".into(),
            99.5.. => ">99%".into(),
            percent @ 9.95.. => format!("{percent:.0}%"),
            percent @ 0.995.. => format!("{percent:.1}%"),
            percent @ 0.01.. => format!("{percent:.2}%"),
            _ => "<0.01%".into(),
        }
    }
}

/// The division is in integers, as both counts may be far beyond an `f64`.
fn share(part: &Count, whole: &Count) -> f64 {
    (part * &Count::from(PARTS) / whole).to_f64() / PARTS as f64
}
