//! A unit of work under way.

use super::Run;
use crate::engine::{self, Walk};
use crate::matrix::{Matrix, Residual, Unit};

/// Work between looks at the clock and at the other threads.
pub(super) const POLL_WORK: u64 = 100_000;

pub(super) struct Task {
    pub unit: Unit,
    pub walk: Box<dyn Walk>,
    origin: Vec<u32>,
}

impl Task {
    /// `None` if the unit plainly has no solution.
    pub fn start(matrix: &Matrix, unit: Unit, run: &Run) -> Option<Self> {
        Some(Self::on(matrix.restrict(&unit).ok()?, unit, run))
    }

    /// Starts on what is left of a matrix under `unit`.
    pub fn on(Residual { matrix, origin }: Residual, unit: Unit, run: &Run) -> Self {
        Self { walk: engine::start(matrix, run.engine, run.tuning), unit, origin }
    }

    /// The solution just found, in the terms of the unit's matrix.
    pub fn solution(&self) -> impl Iterator<Item = u32> {
        let chosen = self.walk.path().iter().map(|&option| self.origin[option as usize]);
        self.unit.required.iter().copied().chain(chosen)
    }

    pub fn split(&mut self) -> Option<Unit> {
        Some(self.unit.narrowed(&self.walk.split()?, &self.origin))
    }
}
