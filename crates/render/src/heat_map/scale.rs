//! From counts of any size to colours and percentages.

use dlx::Count;

/// A count above 0 has one of the levels from 1 to this.
pub(super) const TOP_LEVEL: usize = 40;
/// The colours run from pale yellow to dark red, so they keep their order in grey too.
const STOPS: [[f64; 3]; 4] =
    [[255.0, 243.0, 176.0], [253.0, 174.0, 74.0], [222.0, 66.0, 37.0], [110.0, 8.0, 40.0]];
/// A share is taken in this many parts, which an `f64` holds exactly.
const PARTS: u64 = 1 << 52;

/// The colours of one panel, which run from 0 to its greatest count.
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

    pub fn level(&self, count: &Count) -> usize {
        ((self.place(count) * TOP_LEVEL as f64).ceil() as usize).max((!count.is_zero()).into())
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

/// White is kept for what never happens.
pub(super) fn colour(level: usize) -> String {
    let Some(step) = level.checked_sub(1) else { return "#fff".into() };
    let place = (step * (STOPS.len() - 1)) as f64 / (TOP_LEVEL - 1) as f64;
    let stop = (place as usize).min(STOPS.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (STOPS[stop][channel], STOPS[stop + 1][channel]);
        (from + (to - from) * (place - stop as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A colour for text on that of a level.
pub(super) fn ink(level: usize) -> &'static str {
    if 5 * level > 3 * TOP_LEVEL { "#fff" } else { "#000" }
}
