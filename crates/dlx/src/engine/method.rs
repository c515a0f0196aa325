//! The interface through which the portfolio runs any way of finding solutions.

use super::Meter;

/// The cutoff of a run that takes a solution of any cost.
pub(crate) const NO_CUTOFF: i128 = i128::MAX;

/// Why [`Method::advance`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The options of a solution, in any order. It may be dearer than the cutoff, or a repeat.
    Solution(Vec<u32>),
    /// The meter is spent.
    Paused,
    /// Every solution that costs no more than the latest cutoff has been reported.
    Exhausted,
    /// The method can do no more, as when it has run out of memory. This proves nothing.
    GaveUp,
}

/// The work that a method has left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// The method is hardly faster than this, so it cannot beat a rival that is.
    pub least: f64,
    pub likely: f64,
    /// A rival is set up with an effort that suits this much work.
    pub to_beat: f64,
}

impl Forecast {
    /// The forecast of a method that has given up.
    pub const NEVER: Self = Self::exactly(f64::INFINITY);

    pub const fn exactly(work: f64) -> Self {
        Self { least: work, likely: work, to_beat: work }
    }
}

/// A deterministic way to look for the solutions of one matrix, in slices of work.
///
/// A method that is given costs has one for each option, from `-2^64` to `2^64`.
pub(crate) trait Method: Send + Sync {
    /// Looks for solutions that cost `cutoff` at most, which never rises between calls. It pauses
    /// soon after the meter is spent, and makes some progress even if that is so at once.
    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress;

    /// A solution that has not been reported costs at least this, or more than the latest cutoff.
    fn lower_bound(&self) -> i128 {
        i128::MIN
    }

    /// Roughly what share of its tree it has still to search, if it can tell.
    fn share_left(&self) -> f64 {
        1.0
    }

    /// The memory that it holds, if that is more than a copy of the matrix.
    fn bytes(&self) -> u64 {
        0
    }

    /// A second method of its kind, to run on another thread.
    fn split(&mut self) -> Option<Box<dyn Method>> {
        None
    }

    /// This is false if [`split`](Self::split) gives solutions away. It is then exhausted only
    /// together with all its parts.
    fn covers_everything(&self) -> bool {
        true
    }
}
