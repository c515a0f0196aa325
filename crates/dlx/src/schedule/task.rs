//! A unit of work under way.

use super::{Portion, Run};
use crate::engine::{self, End, Focus, Walk};
use crate::matrix::{Matrix, Residual, Unit};

/// Work between looks at the clock and at the other threads.
pub(crate) const POLL_WORK: u64 = 100_000;

pub(super) struct Task {
    pub unit: Unit,
    pub walk: Box<dyn Walk>,
    /// Of the job, when it was started.
    pub share: f64,
    origin: Vec<u32>,
    item_origin: Vec<u32>,
}

impl Task {
    /// `None` if the unit plainly has no solution.
    pub fn start(matrix: &Matrix, unit: Unit, run: &Run) -> Option<Self> {
        Some(Self::on(matrix.restrict(&unit).ok()?, unit, run))
    }

    /// Starts on what is left of a matrix under `unit`.
    pub fn on(residual: Residual, unit: Unit, run: &Run) -> Self {
        Self::with(residual, unit, |matrix| engine::start(matrix, None, run.engine, run.tuning))
    }

    pub fn with(
        residual: Residual,
        unit: Unit,
        start: impl FnOnce(Matrix) -> Box<dyn Walk>,
    ) -> Self {
        let Residual { matrix, origin, item_origin } = residual;
        Self { walk: start(matrix), unit, share: 0.0, origin, item_origin }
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

    /// The unit that holds nothing but the solution just found.
    pub fn solution_alone(&self, matrix: &Matrix) -> Unit {
        let mut required: Vec<u32> = self.solution().collect();
        required.sort_unstable();
        let forbidden =
            matrix.options().filter(|option| required.binary_search(option).is_err()).collect();
        Unit { required, forbidden, weight: self.unit.weight }
    }

    pub fn split(&mut self, end: End) -> Option<Unit> {
        Some(self.unit.narrowed(&self.walk.split(end)?, &self.origin))
    }

    /// Its share of the job that is still to do.
    pub fn share_left(&self) -> f64 {
        self.share * self.walk.share_left()
    }

    /// Gives away the largest part that it can.
    pub fn donate(&mut self) -> Option<Portion> {
        let before = self.share_left();
        let unit = self.split(End::Shallowest)?;
        Some(Portion { unit, share: (before - self.share_left()).max(0.0) })
    }
}
