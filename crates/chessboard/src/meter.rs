//! Lets long loops heed the time limit and the cancel token, without reading the clock at every step.

use dlx::{Limits, StopReason};

/// A site can attack thousands of others, so checks must be only a few sites apart.
const SITES_BETWEEN_CHECKS: usize = 256;

/// This much work hides the cost of reading the clock, and still lets a stop be prompt.
const WORK_BETWEEN_CHECKS: u64 = 1 << 16;

/// Checks the limits now and then, in a loop over sites, cells, lines or cliques.
pub(crate) fn poll(step: usize, limits: &Limits) -> Result<(), StopReason> {
    if step.is_multiple_of(SITES_BETWEEN_CHECKS) { limits.check() } else { Ok(()) }
}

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
