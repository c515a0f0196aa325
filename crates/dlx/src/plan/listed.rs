//! The solutions of a listing that wait to be handed out, each of which must come only once.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};

use foldhash::HashSet;

use crate::base::{Lists, StopReason};
use crate::engine::Run;
use crate::instance::{Instance, Verifier};
use crate::jobs::{Job, Sink};
use crate::symmetry::Group;

/// A slice of a listing has this much work, which is the longest that a solution waits.
const SLICE_WORK: u64 = 30_000_000;
/// A batch starts at one solution, so that the first comes at once, and doubles up to this many options.
const LARGEST_BATCH: usize = 1 << 18;
/// Only the search may list more solutions once those that are remembered have this many options.
pub(super) const MOST_REMEMBERED: usize = 1 << 18;
/// A search may take very long to reach the least solution of any class, so this many solutions are
/// mapped to the least of their class at once.
const MOST_MAPPED: usize = 1024;

#[derive(Default)]
pub(crate) struct Listed {
    /// The options of each solution ascend.
    pub batches: Vec<Lists>,
    /// If there is a group, only the least solution of each class is listed.
    pub group: Option<Group>,
    /// While solutions may come from elsewhere than the search, the threads share a history.
    history: Option<Mutex<History>>,
    batch_size: usize,
}

#[derive(Default)]
struct History {
    /// Every solution so far, until they are too many.
    all: HashSet<Vec<u32>>,
    /// The solutions that were listed before the search has reached them.
    ahead: HashSet<Vec<u32>>,
    remembered: usize,
}

impl History {
    fn is_full(&self) -> bool {
        self.remembered > MOST_REMEMBERED
    }

    /// Records a solution, and says whether it is sure to be new.
    fn admits(&mut self, options: &[u32], is_ahead: bool) -> bool {
        if !is_ahead && self.ahead.remove(options) {
            return false;
        } else if self.is_full() {
            return !is_ahead;
        } else if !self.all.insert(options.to_vec()) {
            return false;
        }
        self.ahead.extend(is_ahead.then(|| options.to_vec()));
        self.remembered += options.len() + 1;
        true
    }
}

impl Listed {
    /// Lets solutions come from elsewhere than the search. No solution may have been listed yet.
    pub fn keep_history(&mut self) {
        self.history = Some(Mutex::default());
    }

    fn history(&self) -> Option<MutexGuard<'_, History>> {
        Some(self.history.as_ref()?.lock().expect("nothing panics while it holds the history"))
    }

    /// Whether [`add_ahead`](Self::add_ahead) can still tell a new solution from an old one.
    pub fn takes_any_solution(&self) -> bool {
        self.history().is_some_and(|history| !history.is_full())
    }

    /// Whether the listing keeps a history, and has met no solution.
    pub fn has_met_none(&self) -> bool {
        self.history().is_some_and(|history| history.remembered == 0)
    }

    /// Runs a slice of a search of `instance`, which may have gap options besides.
    pub fn search(
        &mut self,
        instance: &Instance,
        job: &mut Job,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        if self.history().is_some_and(|history| history.is_full() && history.ahead.is_empty()) {
            self.history = None;
        }
        let work = if self.history.is_some() { run.budget(SLICE_WORK, 20) } else { SLICE_WORK };
        let batches = job.run_slice(run, work, || self.batch(instance, false))?;
        let batches = Vec::from_iter(batches.into_iter().map(|batch| batch.solutions));
        self.batches.extend(batches.into_iter().filter(|batch| batch.len() > 0));
        self.batch_size = (2 * self.batch_size).clamp(2, LARGEST_BATCH);
        Ok(())
    }

    /// Adds those of the solutions that have not been listed.
    pub fn add_ahead<'a>(&mut self, instance: &Instance, found: impl Iterator<Item = &'a [u32]>) {
        let mut batch = self.batch(instance, true);
        found.for_each(|options| _ = batch.solution(options.iter().copied(), 1));
        let solutions = batch.solutions;
        self.batches.extend((solutions.len() > 0).then_some(solutions));
    }

    fn batch<'a>(&'a self, instance: &'a Instance, is_ahead: bool) -> Batch<'a> {
        Batch {
            listed: self,
            is_ahead,
            option_count: instance.matrix.option_count() as u32,
            verifier: Verifier::new(&instance.matrix),
            solutions: Lists::new(),
            chosen: Vec::new(),
            image: Vec::new(),
        }
    }
}

/// The solutions that one thread gathers in one slice.
struct Batch<'a> {
    listed: &'a Listed,
    is_ahead: bool,
    option_count: u32,
    verifier: Verifier<'a>,
    solutions: Lists,
    chosen: Vec<u32>,
    image: Vec<u32>,
}

impl Sink for Batch<'_> {
    const SEES_SOLUTIONS: bool = true;

    fn solution(&mut self, options: impl Iterator<Item = u32>, _weight: u64) -> ControlFlow<()> {
        let Self { listed, verifier, solutions, chosen, .. } = self;
        chosen.clear();
        chosen.extend(options.filter(|&option| option < self.option_count));
        chosen.sort_unstable();
        assert!(verifier.accepts(chosen), "a search gave a wrong solution");
        if let Some(mut history) = listed.history() {
            if !history.admits(chosen, self.is_ahead) {
                return ControlFlow::Continue(());
            }
            // A symmetry may leave auxiliary options in place, and the image is then no solution.
            let group = listed.group.as_ref().filter(|_| history.all.len() < MOST_MAPPED);
            let least = group.map(|group| group.least_image(chosen));
            if let Some(least) = least.filter(|of| verifier.accepts(of) && history.admits(of, true))
            {
                *chosen = least;
            }
        }
        if listed.group.as_ref().is_none_or(|group| group.is_least(chosen, &mut self.image)) {
            solutions.push(chosen.iter().copied());
        }
        let is_full = solutions.len() + solutions.values().len() > listed.batch_size;
        if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
