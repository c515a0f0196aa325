//! Hands out solutions one at a time, from batches that the threads gather.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::Prepared;
use crate::base::{Lists, StopReason};
use crate::engine::{Engine, Run};
use crate::jobs::{Job, Sink};
use crate::matrix::{Matrix, Portion, Unit};
use crate::model::SearchError;
use crate::solve::first::ListingPortfolio;
use crate::solve::learning::Enumerator;
use crate::solve::symmetry::Group;

/// Work in one slice, and so the longest that a solution waits to be handed out.
const SLICE_WORK: u64 = 30_000_000;
/// A batch starts at one solution, so that the first comes at once, and doubles up to this many
/// options.
const LARGEST_BATCH: usize = 1 << 18;
/// Solutions between looks at the clock, in case the consumer is slow.
const POLL_SOLUTIONS: u64 = 64;
const UNPOISONED: &str = "nothing panics while it holds the portfolio";

pub(super) struct Listing {
    job: Job<'static>,
    /// If there is one, only the least solution of each class is listed.
    group: Option<Group>,
    origin: Vec<u32>,
    required: Vec<u32>,
    batches: Vec<Lists>,
    /// How many solutions of the last batch have been handed out.
    position: u32,
    batch_size: usize,
    listed: u64,
    /// Only a listing of the whole problem has one. The threads share it while they search.
    portfolio: Option<Mutex<ListingPortfolio>>,
    /// It takes the place of the job where only learning takes the problem.
    enumerator: Option<Box<Enumerator>>,
}

struct Batch<'a> {
    solutions: Lists,
    origin: &'a [u32],
    required: &'a [u32],
    size: usize,
    group: Option<&'a Group>,
    portfolio: Option<&'a Mutex<ListingPortfolio>>,
    chosen: Vec<u32>,
    image: Vec<u32>,
}

impl<'a> Batch<'a> {
    fn new(
        origin: &'a [u32],
        required: &'a [u32],
        size: usize,
        group: Option<&'a Group>,
        portfolio: Option<&'a Mutex<ListingPortfolio>>,
    ) -> Self {
        let (chosen, image) = Default::default();
        Self { solutions: Lists::new(), origin, required, size, group, portfolio, chosen, image }
    }
}

impl Sink for Batch<'_> {
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, _weight: u64) -> ControlFlow<()> {
        self.chosen.clear();
        self.chosen.extend(options);
        if self.group.is_some() || self.portfolio.is_some() {
            self.chosen.sort_unstable();
        }
        if let Some(portfolio) = self.portfolio {
            let mut portfolio = portfolio.lock().expect(UNPOISONED);
            if !portfolio.is_new(&self.chosen) {
                return ControlFlow::Continue(());
            } else if let Some(least) = portfolio.least_of_class(&self.chosen, self.group) {
                self.chosen = least;
            }
        }
        if self.group.is_some_and(|group| !group.is_least(&self.chosen, &mut self.image)) {
            return ControlFlow::Continue(());
        }
        let options = self.chosen.iter().map(|&option| self.origin[option as usize]);
        let number = self.solutions.push(options.chain(self.required.iter().copied()));
        self.solutions.get_mut(number).sort_unstable();
        let is_full = self.solutions.len() + self.solutions.values().len() >= self.size;
        if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Listing {
    /// The job's option `n` is the problem's `origin[n]`, and every solution has `required` too.
    pub fn new(
        job: Job<'static>,
        origin: Vec<u32>,
        required: Vec<u32>,
        group: Option<Group>,
    ) -> Self {
        Self {
            job,
            group,
            origin,
            required,
            batches: Vec::new(),
            position: 0,
            batch_size: 1,
            listed: 0,
            portfolio: None,
            enumerator: None,
        }
    }

    pub fn whole(Prepared { matrix, origin, required }: Prepared, group: Option<Group>) -> Self {
        let portfolio = Some(Mutex::new(ListingPortfolio::new(&matrix, group.as_ref())));
        let job = Job::new(Cow::Owned(matrix), Portion::equal(vec![Unit::whole()]));
        Self { portfolio, ..Self::new(job, origin, required, group) }
    }

    /// Hands out these solutions, and searches for no more.
    pub fn finished(solutions: Lists) -> Self {
        let job = Job::new(Cow::Owned(Matrix::new()), Vec::new());
        Self { batches: vec![solutions], ..Self::new(job, Vec::new(), Vec::new(), None) }
    }

    pub fn enumerated(enumerator: Enumerator, options: Vec<u32>, group: Option<Group>) -> Self {
        let job = Job::new(Cow::Owned(Matrix::new()), Vec::new());
        let enumerator = Some(Box::new(enumerator));
        Self { enumerator, ..Self::new(job, options, Vec::new(), group) }
    }

    pub fn visit(
        mut self,
        run: &mut Run,
        mut visitor: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        while self.next(run)?.is_some_and(|options| visitor(options).is_continue()) {}
        Ok(())
    }

    pub fn into_job(self) -> Job<'static> {
        self.job
    }

    /// Whether the search is over, though solutions may wait to be handed out.
    pub fn is_done(&self) -> bool {
        self.job.is_done()
    }

    pub fn search_slice(&mut self, run: &mut Run) {
        let is_useful = |portfolio: &mut Mutex<ListingPortfolio>| {
            portfolio.get_mut().expect(UNPOISONED).is_watching()
        };
        self.portfolio.take_if(|portfolio| run.engine != Engine::Auto || !is_useful(portfolio));
        let (origin, required, group) = (&self.origin, &self.required, self.group.as_ref());
        let new_batch =
            || Batch::new(origin, required, self.batch_size, group, self.portfolio.as_ref());
        let work = if run.tuning.eager && self.portfolio.is_some() { 20 } else { SLICE_WORK };
        let batches = self.job.run_slice(run, work, new_batch);
        self.batches.extend(batches.into_iter().map(|batch| batch.solutions));
        self.batch_size = (2 * self.batch_size).min(LARGEST_BATCH);
    }

    /// Gives the portfolio its turn, after a slice that has found nothing.
    fn run_portfolio(&mut self, run: &mut Run) -> Result<(), StopReason> {
        let Some(portfolio) = &mut self.portfolio else { return Ok(()) };
        let portfolio = portfolio.get_mut().expect(UNPOISONED);
        let progress = (self.job.work_done(), self.job.share_left());
        let found = portfolio.advance(self.job.matrix(), self.group.as_ref(), progress, run)?;
        if portfolio.is_exhausted {
            self.job = Job::new(Cow::Owned(Matrix::new()), Vec::new());
        }
        self.add_batch(found);
        Ok(())
    }

    fn add_batch(&mut self, found: impl IntoIterator<Item = Vec<u32>>) {
        let mut batch = Batch::new(&self.origin, &self.required, 0, self.group.as_ref(), None);
        found.into_iter().for_each(|options| _ = batch.solution(options.into_iter(), 1));
        self.batches.push(batch.solutions);
    }

    fn has_found(&mut self) -> bool {
        while self.batches.pop_if(|batch| batch.len() == self.position as usize).is_some() {
            self.position = 0;
        }
        !self.batches.is_empty()
    }

    /// The next solution that needs no more searching.
    pub fn next_found(&mut self) -> Option<&[u32]> {
        self.has_found().then_some(())?;
        self.listed += 1;
        self.position += 1;
        self.batches.last().map(|batch| batch.get(self.position - 1))
    }

    pub fn next(&mut self, run: &mut Run) -> Result<Option<&[u32]>, SearchError> {
        let listed = self.listed;
        let stopped = |reason| SearchError::stopped(reason, listed);
        while !self.has_found()
            && let Some(enumerator) = &mut self.enumerator
            && let Some(options) = enumerator.next(run).map_err(stopped)?
        {
            self.add_batch([options]);
        }
        while !self.has_found() && !self.is_done() {
            if self.job.work_done() > 0 {
                run.check().map_err(stopped)?;
            }
            self.search_slice(run);
            if !self.has_found() && !self.is_done() {
                self.run_portfolio(run).map_err(stopped)?;
            }
        }
        if listed % POLL_SOLUTIONS == POLL_SOLUTIONS - 1 && self.has_found() {
            run.limits.check().map_err(stopped)?;
        }
        Ok(self.next_found())
    }
}
