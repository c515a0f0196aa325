//! Lets long loops heed the time limit and the cancel token, without reading the clock at every step.

use dlx::{Limits, StopReason};

/// This much work hides the cost of reading the clock, and still lets a stop be prompt.
const WORK_BETWEEN_CHECKS: u64 = 1 << 16;

/// Counts the work of a search, in steps of a few nanoseconds. A budget of work, unlike one of time,
/// ends a seeded search at the same place on every run.
pub(crate) struct Meter<'l> {
    limits: &'l Limits,
    pub work: u64,
    next_check: u64,
}

impl<'l> Meter<'l> {
    pub fn new(limits: &'l Limits) -> Self {
        Self { limits, work: 0, next_check: 0 }
    }

    /// Adds to the work, and checks the limits if a check is due.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), StopReason> {
        self.work += work as u64;
        if self.work < self.next_check {
            return Ok(());
        }
        self.next_check = self.work + WORK_BETWEEN_CHECKS;
        self.limits.check()
    }
}
