//! The facade over the engines: one configured run.

mod clues;
mod compiled;
mod counts;
mod estimate;
mod explain;
mod frequencies;
mod listing;
mod optimum;
mod prepare;
mod problem;
mod runs;
mod samples;
mod slices;
mod solutions;
mod swept_workloads;
mod uniqueness;
mod workloads;

use std::fmt;
use std::time::Duration;

use crate::base::{Limits, Stats};
use crate::engine::{Engine, Run};
use crate::instance::{Obstacle, OptionId, Rule, Unit};
use crate::model::Options;
use crate::plan::clues::Incremental;
use crate::symmetry::Symmetry;
pub use clues::{Clue, PartialSolution};
pub use compiled::Compiled;
pub use explain::{Conflict, Forced};
pub use frequencies::Frequencies;
pub use optimum::Objective;
pub use solutions::Solutions;
pub use uniqueness::Uniqueness;

/// A configured run on a [`Problem`](crate::Problem): chain settings, then ask a question.
///
/// ```
/// # let mut builder = dlx::Problem::builder();
/// # builder.primary('a')?;
/// # let clue = builder.option((), ['a'])?;
/// # builder.option((), ['a'])?;
/// # let problem = builder.build();
/// let minute = std::time::Duration::from_secs(60);
/// let mut search = problem.search().require([clue]).threads(4).time_limit(minute);
/// assert_eq!(search.count()?, 1);
/// println!("{} nodes", search.stats().nodes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Search<'p, P> {
    source: &'p Options<P>,
    clues: Unit,
    /// Once clues have been assumed, these are the ones that were required or forbidden for good, and
    /// the search keeps what it learns.
    lasting_clues: Option<Unit>,
    incremental: Option<Incremental>,
    rules: Vec<Rule>,
    /// The first id in the settings that is not one of the problem's. Every question then fails.
    unknown_option: Option<OptionId>,
    objective: Objective,
    /// The options that this requires are a solution for an optimisation to beat.
    start: Option<Unit>,
    symmetries: Vec<Symmetry>,
    up_to_symmetry: bool,
    /// The limits as they were set. Each run starts its own copy of them.
    limits: Limits,
    pub(crate) run: Run,
}

impl<'p, P> Search<'p, P> {
    pub(crate) fn new(source: &'p Options<P>) -> Self {
        Self {
            source,
            clues: Unit::whole(),
            lasting_clues: None,
            incremental: None,
            rules: Vec::new(),
            unknown_option: None,
            objective: Objective::Cost,
            start: None,
            symmetries: Vec::new(),
            up_to_symmetry: false,
            limits: Limits::default(),
            run: Run::default(),
        }
    }

    /// Considers only solutions that have all these options.
    pub fn require(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.add_clues(options.into_iter().map(Clue::Require));
        self
    }

    /// Considers only solutions that have none of these options.
    pub fn forbid(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.add_clues(options.into_iter().map(Clue::Forbid));
        self
    }

    /// Gives an optimisation a solution to beat. Options that are no solution under the clues are ignored.
    pub fn start_from(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        Self { start: Some(self.unit_of(options.into_iter().map(Clue::Require))), ..self }
    }

    /// Runs one engine alone, in place of [`Engine::Auto`].
    pub fn engine(mut self, engine: Engine) -> Self {
        self.run.engine = engine;
        self
    }

    /// Counts by visiting every solution: no sweep, components or symmetry. A second opinion.
    pub fn enumerate(mut self) -> Self {
        self.run.enumerates = true;
        self
    }

    /// Declares generators of a group of symmetries. Counts use them to search less, besides those
    /// that they find themselves; one that the clues break is then left out.
    pub fn symmetries(mut self, generators: impl IntoIterator<Item = Symmetry>) -> Self {
        self.symmetries.extend(generators);
        self
    }

    /// Counts and lists one solution of each class under the declared symmetries.
    ///
    /// The clues must be symmetric too, and the group may have 100,000 elements at most.
    ///
    /// Only the [`symmetries`](Self::symmetries) that were declared apply. Without any, each solution
    /// is a class of its own, and [`Stats::group_order`] is 1.
    pub fn up_to_symmetry(self) -> Self {
        Self { up_to_symmetry: true, ..self }
    }

    /// Applies each setting that `limits` has made, such as a memory limit or a cancel token. Those
    /// that it leaves at their defaults stay as they were.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: self.limits.overridden_by(limits), ..self }
    }

    /// Gives each question this much time, as [`Limits::time_limit`] does.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { limits: self.limits.time_limit(time), ..self }
    }

    /// Gives each question this many nodes, as [`Limits::node_limit`] does.
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { limits: self.limits.node_limit(nodes), ..self }
    }

    /// Uses up to this many threads, as [`Limits::threads`] does.
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: self.limits.threads(threads), ..self }
    }

    /// What the last run did, also if it was stopped.
    pub fn stats(&self) -> &Stats {
        &self.run.stats
    }

    /// Why there is no solution, where that is plain without searching.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.source.matrix.restrict(&self.clues).err().filter(|_| self.unknown_option.is_none())
    }
}

impl<P> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("engine", &self.run.engine)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
