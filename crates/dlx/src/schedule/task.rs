//! A unit of work under way.

use super::Run;
use crate::engine::{self, Focus, Walk};
use crate::matrix::{Matrix, Residual, Unit};

/// Work between looks at the clock and at the other threads.
pub(crate) const POLL_WORK: u64 = 100_000;

pub(super) struct Task {
    pub unit: Unit,
    pub walk: Box<dyn Walk>,
    origin: Vec<u32>,
    item_origin: Vec<u32>,
}

impl Task {
    /// `None` if the unit plainly has no solution.
    pub fn start(matrix: &Matrix, unit: Unit, run: &Run) -> Option<Self> {
        Some(Self::on(matrix.restrict(&unit).ok()?, unit, run))
    }

    /// Starts on what is left of a matrix under `unit`.
    pub fn on(Residual { matrix, origin, item_origin }: Residual, unit: Unit, run: &Run) -> Self {
        Self {
            walk: engine::start(matrix, None, run.engine, run.tuning),
            unit,
            origin,
            item_origin,
        }
    }

    /// The solution just found, in the terms of the unit's matrix.
    pub fn solution(&self) -> impl Iterator<Item = u32> {
        let chosen = self.walk.path().iter().map(|&option| self.origin[option as usize]);
        self.unit.required.iter().copied().chain(chosen)
    }

    /// Takes over what other tasks have learned of the items of the unit's matrix.
    pub fn study(&mut self, lessons: &[Focus]) {
        self.walk.teach(&mut self.item_origin.iter().map(|&item| lessons[item as usize]));
    }

    /// The reverse of `study`.
    pub fn report(&self, lessons: &mut [Focus]) {
        for (&item, &focus) in self.item_origin.iter().zip(self.walk.focus()) {
            lessons[item as usize] = focus;
        }
    }

    pub fn split(&mut self) -> Option<Unit> {
        Some(self.unit.narrowed(&self.walk.split()?, &self.origin))
    }
}
