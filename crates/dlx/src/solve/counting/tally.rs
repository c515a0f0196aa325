//! Counts by search.

use std::ops::ControlFlow;

use crate::base::{Count, Polynomial, StopReason, monomial};
use crate::engine::Run;
use crate::jobs::{Job, Sink};
use crate::matrix::{Portion, Unit, WeightedMatrix};

/// A slice is long enough to repay starting its threads, and short enough for smooth progress.
const SLICE_WORK: u64 = 50_000_000;

/// A count under way, which can be left and taken up again.
pub(crate) struct Tally<'q> {
    pub weighted: &'q WeightedMatrix,
    job: Job<'q>,
    pub so_far: Polynomial,
    /// How many of those solutions have each option, if that is wanted. No search visits 2^64.
    pub uses: Option<Vec<u64>>,
}

/// Counts solutions that all count the same. A slice is far too short to fill a `u128`.
struct Plain(u128);

impl Sink for Plain {
    const SEES_SOLUTIONS: bool = false;

    fn counted(&mut self, solutions: u64, weight: u64) {
        self.0 += u128::from(solutions) * u128::from(weight);
    }
}

/// Counts solutions that differ only in their degree.
struct Graded<'q>(&'q WeightedMatrix, Vec<u128>);

impl Sink for Graded<'_> {
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, weight: u64) -> ControlFlow<()> {
        let degree: usize = options.map(|option| self.0.term(option).degree as usize).sum();
        self.1.resize(self.1.len().max(degree + 1), 0);
        self.1[degree] += u128::from(weight);
        ControlFlow::Continue(())
    }
}

struct Weighted<'q>(&'q WeightedMatrix, Polynomial);

impl Sink for Weighted<'_> {
    const WORK_PER_OPTION: u64 = 20;
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, weight: u64) -> ControlFlow<()> {
        let (product, degree) = monomial(options.map(|option| self.0.term(option)));
        self.1.add_at(degree, &Count(product.0 * weight));
        ControlFlow::Continue(())
    }
}

/// Counts the solutions, and those that have each option.
struct Uses(u64, Vec<u64>);

impl Sink for Uses {
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, _weight: u64) -> ControlFlow<()> {
        self.0 += 1;
        options.for_each(|option| self.1[option as usize] += 1);
        ControlFlow::Continue(())
    }
}

impl<'q> Tally<'q> {
    pub fn new(weighted: &'q WeightedMatrix, units: Vec<Unit>) -> Self {
        Self::resume(weighted, Portion::equal(units))
    }

    pub fn resume(weighted: &'q WeightedMatrix, pending: Vec<Portion>) -> Self {
        let job = Job::new(std::borrow::Cow::Borrowed(&weighted.matrix), pending);
        Self { weighted, job, so_far: Polynomial::default(), uses: None }
    }

    /// A tally of the whole matrix that counts the uses of each option too.
    pub fn with_uses(weighted: &'q WeightedMatrix) -> Self {
        let uses = Some(vec![0; weighted.matrix.option_count()]);
        Self { uses, ..Self::new(weighted, vec![Unit::whole()]) }
    }

    pub fn restart(&mut self, units: Vec<Unit>) {
        let uses = self.uses.as_ref().map(|uses| vec![0; uses.len()]);
        *self = Self { uses, ..Self::new(self.weighted, units) };
    }

    pub fn work_done(&self) -> u64 {
        self.job.work_done()
    }

    pub fn share_left(&self) -> f64 {
        self.job.share_left()
    }

    pub fn into_job(self) -> Job<'q> {
        self.job
    }

    /// Searches for about `work` more, and says whether the count is complete.
    pub fn advance(&mut self, work: u64, run: &mut Run) -> Result<bool, StopReason> {
        let weighted = self.weighted;
        let is_weighted = weighted.has_weights();
        let sole_degree = weighted.sole_degree().filter(|_| !is_weighted);
        let end = self.job.work_done().saturating_add(work);
        while self.job.work_done() < end {
            let slice = SLICE_WORK.min(end - self.job.work_done());
            if let Some(all) = &mut self.uses {
                let options = all.len();
                for Uses(count, uses) in
                    self.job.run_slice(run, slice, || Uses(0, vec![0; options]))
                {
                    self.so_far.add_at(0, &count.into());
                    all.iter_mut().zip(uses).for_each(|(all, more)| *all += more);
                }
            } else if let Some(degree) = sole_degree {
                for Plain(count) in self.job.run_slice(run, slice, || Plain(0)) {
                    self.so_far.add_at(degree, &count.into());
                }
            } else if !is_weighted {
                for Graded(_, counts) in
                    self.job.run_slice(run, slice, || Graded(weighted, Vec::new()))
                {
                    self.so_far.add(&counts.into_iter().map(Count::from).collect());
                }
            } else {
                for sink in
                    self.job.run_slice(run, slice, || Weighted(weighted, Polynomial::default()))
                {
                    self.so_far.add(&sink.1);
                }
            }
            if self.job.is_done() {
                return Ok(true);
            }
            run.check()?;
        }
        Ok(self.job.is_done())
    }
}
