//! The work that a method has left.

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
    /// The forecast of a method that can do nothing until another has found something.
    pub const WAITING: Self = Self::exactly(f64::MAX);

    pub const fn exactly(work: f64) -> Self {
        Self { least: work, likely: work, to_beat: work }
    }
}
