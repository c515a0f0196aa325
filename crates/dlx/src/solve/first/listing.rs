//! Runs the portfolio beside a listing whose search has stalled. It may find solutions that the
//! search does not reach, or prove that there are no more.

use foldhash::HashSet;

use super::{Portfolio, find_first};
use crate::base::{Pace, StopReason};
use crate::engine::Run;
use crate::matrix::{Matrix, Unit};
use crate::solve::symmetry::Group;

/// Solutions are stored to keep them from being listed twice, so the portfolio retires once it has
/// about this many options in them.
const MOST_STORED: usize = 1 << 18;
/// A search may take very long to reach the least solution of any class, so this many solutions are
/// mapped to the least of their class at once.
const MOST_MAPPED: usize = 1024;
/// The portfolio's work stays within this many times the search's, and within this share of what the
/// search is heading for, so that a search that will finish loses little.
const WORK_FACTOR: u64 = 8;
const FORECAST_DIVISOR: f64 = 30.0;

#[derive(Default)]
pub(crate) struct ListingPortfolio {
    portfolio: Option<Portfolio>,
    pace: Pace,
    /// A listing of classes keeps a copy of its matrix here, to check the images of solutions.
    matrix: Option<Matrix>,
    /// The solutions that have been listed. Once it has retired, only its own are left.
    listed: HashSet<Vec<u32>>,
    own: Vec<Vec<u32>>,
    stored: usize,
    is_retired: bool,
    /// Whether every solution has been listed.
    pub is_exhausted: bool,
}

impl ListingPortfolio {
    pub fn new(matrix: &Matrix, group: Option<&Group>) -> Self {
        Self { matrix: group.map(|_| matrix.clone()), ..Self::default() }
    }

    /// Whether [`is_new`](Self::is_new) still needs to see the search's solutions.
    pub fn is_watching(&self) -> bool {
        !self.is_retired || !self.listed.is_empty()
    }

    /// Whether a solution of the search, with its options in ascending order, has not been listed.
    pub fn is_new(&mut self, options: &[u32]) -> bool {
        if self.is_retired {
            return !self.listed.remove(options);
        }
        let is_new = self.listed.insert(options.to_vec());
        self.stored += options.len() + 1;
        if self.stored > MOST_STORED {
            self.retire();
        }
        is_new
    }

    /// The least solution in the class of a new one, unless it has been listed. It then counts as listed.
    pub fn least_of_class(&mut self, options: &[u32], group: Option<&Group>) -> Option<Vec<u32>> {
        let is_early = !self.is_retired && self.listed.len() < MOST_MAPPED;
        let least = group.filter(|_| is_early)?.least_image(options);
        // A symmetry may leave auxiliary options in place, and the image is then no solution.
        self.matrix.as_ref().filter(|matrix| matrix.is_solved_by(&least))?;
        self.listed.insert(least.clone()).then(|| self.own.push(least.clone()))?;
        Some(least)
    }

    fn retire(&mut self) {
        (self.portfolio, self.is_retired) = (None, true);
        self.listed = std::mem::take(&mut self.own).into_iter().collect();
    }

    /// Takes its turn after the search has done `work`, with `share_left` to go. Returns new solutions.
    pub fn advance(
        &mut self,
        matrix: &Matrix,
        group: Option<&Group>,
        (work, share_left): (u64, f64),
        run: &mut Run,
    ) -> Result<Vec<Vec<u32>>, StopReason> {
        self.pace.observe(work as f64, 1.0 - share_left);
        if self.is_retired {
            return Ok(Vec::new());
        }
        let mut found = Vec::new();
        if self.listed.is_empty() && matrix.components(None).is_some() {
            // The portfolio itself does not take a problem apart.
            find_first(matrix, 1, run, &mut found)?;
            found.iter_mut().for_each(|solution| solution.sort_unstable());
            self.is_exhausted = found.is_empty();
        } else {
            let wanted =
                if run.tuning.eager { 3 } else { MOST_STORED / matrix.item_count().max(1) + 2 };
            let portfolio = self
                .portfolio
                .get_or_insert_with(|| Portfolio::new(matrix, &Unit::whole(), wanted));
            let forecast = self.pace.end().map_or(f64::INFINITY, |end| end / FORECAST_DIVISOR);
            let allowance = work.saturating_mul(WORK_FACTOR).min(forecast as u64);
            let known = portfolio.solutions().len();
            // Until there is a solution it works alone, so that the first is no later than it need be.
            while !portfolio.is_finished()
                && portfolio.solutions().len() == known
                && (self.listed.is_empty() || portfolio.work_done() < allowance)
            {
                portfolio.run_round(run)?;
            }
            self.is_exhausted = portfolio.is_finished() && portfolio.solutions().len() < wanted;
            self.is_retired = portfolio.is_finished();
            found.extend(
                portfolio.solutions().filter(|&of| !self.listed.contains(of)).map(<[_]>::to_vec),
            );
        }
        self.listed.extend(found.iter().cloned());
        self.own.extend(found.iter().cloned());
        for index in 0..found.len() {
            found.extend(self.least_of_class(&found[index], group));
        }
        if self.is_retired {
            self.retire();
        }
        Ok(found)
    }
}
