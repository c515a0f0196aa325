//! The best solutions so far.

use std::collections::BTreeSet;

use crate::base::StopReason;
use crate::engine::{NO_CUTOFF, Run};

/// A solution is held about three times on its way to the caller, each time as a list of numbers.
const BYTES_PER_SOLUTION: usize = 120;
const BYTES_PER_OPTION: usize = 12;

/// Fails unless the memory holds this many `solutions`, each with this many `options`. Two always fit.
pub(super) fn check_room(solutions: usize, options: usize, run: &Run) -> Result<(), StopReason> {
    let bytes = solutions.saturating_mul(BYTES_PER_SOLUTION + BYTES_PER_OPTION * options);
    let fits = solutions <= 2 || bytes as u64 <= run.limits.memory_bytes();
    if fits { Ok(()) } else { Err(StopReason::MemoryLimit) }
}

/// Keeps up to `wanted` different solutions, the cheapest that it has been offered.
pub(crate) struct Incumbents {
    pub wanted: usize,
    /// Each solution's cost, and its options in ascending order.
    pub solutions: BTreeSet<(i128, Vec<u32>)>,
    /// The most that a solution may cost to be kept.
    pub cutoff: i128,
}

impl Incumbents {
    pub fn new(wanted: usize) -> Self {
        Self { wanted, solutions: BTreeSet::new(), cutoff: NO_CUTOFF }
    }

    pub fn offer(&mut self, cost: i128, mut options: Vec<u32>) {
        options.sort_unstable();
        if cost > self.cutoff || !self.solutions.insert((cost, options)) {
            return;
        }
        if self.solutions.len() > self.wanted {
            self.solutions.pop_last();
        }
        if let Some((dearest, _)) = self.solutions.last().filter(|_| self.is_full()) {
            self.cutoff = dearest - 1;
        }
    }

    pub fn is_full(&self) -> bool {
        self.solutions.len() == self.wanted
    }
}
