//! What a run tells its observer.

/// What a run tells the observer of [`Limits::on_progress`](crate::Limits::on_progress).
///
/// Shares go from 0 to 1, and never fall between one `Start` and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    /// Another method or part has begun, and nothing is known of it yet.
    Start,
    /// About this share of the run's work is done.
    Done(f64),
    /// This share of some steps is done, which says nothing of the work that is left.
    Steps(f64),
}

impl Report {
    /// The share of `Done` or `Steps`, or 0 at a `Start`.
    pub fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Done(share) | Self::Steps(share) => share,
        }
    }
}
