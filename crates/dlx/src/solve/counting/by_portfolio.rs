//! Counts a few solutions by finding them all, which conflict learning can do where no search ends.

use std::cell::Cell;

use super::by_search::quick_work;
use crate::base::{Polynomial, StopReason, monomial};
use crate::engine::{Forecast, Run};
use crate::matrix::{Unit, WeightedMatrix};
use crate::solve::first::Portfolio;
use crate::solve::scheduler::{Contender, Turn};

/// The portfolio stores each solution and finds them slowly, so it counts only fewer than this.
pub(super) const FEW_SOLUTIONS: usize = 64;
/// The portfolio cannot foresee its end, and takes it to be this many times its work so far away.
const UNKNOWN_FACTOR: u64 = 32;
/// With less than this many quick searches, the portfolio would only repeat the one that has failed.
const LEAST_QUICK_SEARCHES: u64 = 8;

pub(super) struct ByPortfolio<'a> {
    weighted: &'a WeightedMatrix,
    portfolio: Option<Portfolio>,
    few: usize,
    least_work: u64,
    has_many: &'a Cell<bool>,
}

impl<'a> ByPortfolio<'a> {
    pub fn new(weighted: &'a WeightedMatrix, has_many: &'a Cell<bool>, run: &Run) -> Self {
        let (few, least_work) = match run.tuning.eager {
            true => (3, 1),
            false => (FEW_SOLUTIONS, LEAST_QUICK_SEARCHES * quick_work(weighted)),
        };
        Self { weighted, portfolio: None, few, least_work, has_many }
    }

    /// All the solutions, if it has found them.
    pub fn solutions(&self) -> Option<impl Iterator<Item = &[u32]>> {
        self.portfolio
            .as_ref()
            .filter(|portfolio| portfolio.is_finished())
            .map(Portfolio::solutions)
    }

    pub fn polynomial(&self) -> Option<Polynomial> {
        let mut polynomial = Polynomial::default();
        for solution in self.solutions()? {
            let (weight, degree) = monomial(solution.iter().map(|&of| self.weighted.term(of)));
            polynomial.add_at(degree, &weight);
        }
        Some(polynomial)
    }
}

impl Contender for ByPortfolio<'_> {
    fn forecast(&self) -> Forecast {
        let (work, found) =
            self.portfolio.as_ref().map_or((0, 0), |of| (of.work_done(), of.solutions().len()));
        if self.has_many.get() {
            // One more turn lets it give back its memory.
            return Forecast {
                least: self.portfolio.as_ref().map_or(f64::INFINITY, |_| 0.0),
                ..Forecast::NEVER
            };
        }
        // Each solution makes it less likely that there are few.
        let likely =
            work.max(self.least_work) as f64 * (UNKNOWN_FACTOR * (1 + found as u64 / 2)) as f64;
        let likely =
            likely.min(self.portfolio.as_ref().map_or(f64::INFINITY, Portfolio::work_left));
        Forecast { to_beat: f64::INFINITY, ..Forecast::exactly(likely) }
    }

    fn advance(&mut self, turn: Turn, run: &mut Run) -> Result<bool, StopReason> {
        if !self.has_many.get() {
            let (matrix, few) = (&self.weighted.matrix, self.few);
            let portfolio = self
                .portfolio
                .get_or_insert_with(|| Portfolio::new(matrix, &Unit::whole(), few).without_sweep());
            portfolio.run_until(turn.until, run)?;
            self.has_many.set(portfolio.solutions().len() == few);
        }
        self.portfolio.take_if(|_| self.has_many.get());
        Ok(self.solutions().is_some())
    }
}
