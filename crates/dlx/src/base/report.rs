//! What a run tells its observer.

/// A report of progress. Shares go from 0 to 1, and never fall between one `Start` and the next.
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
    /// The share, whatever it is worth.
    pub fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Done(share) | Self::Steps(share) => share,
        }
    }
}
