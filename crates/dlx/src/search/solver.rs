//! A solver that is kept between calls with changing clues, and may have a rule of the user's.

use std::fmt;
use std::ops::ControlFlow;

use super::{Search, Uniqueness, stopped};
use crate::base::{Stats, StopReason};
use crate::engine::learn::{Assignment, Literal};
use crate::engine::{Engine, Run};
use crate::matrix::{Matrix, OptionId};
use crate::model::{SearchError, Solution};
use crate::solve::clues::{Incremental, Rule, conflicting_clues};

/// That a solution has an option, or lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clue {
    /// The solution has the option.
    Require(OptionId),
    /// The solution lacks the option.
    Forbid(OptionId),
}

impl Clue {
    pub(super) fn literal(self) -> Literal {
        match self {
            Self::Require(option) => Literal::taken(option.0),
            Self::Forbid(option) => !Literal::taken(option.0),
        }
    }

    pub(super) fn of(literal: Literal, matrix: &Matrix) -> Self {
        let clue = if literal.is_taken() { Self::Require } else { Self::Forbid };
        clue(matrix.option_id(literal.option()))
    }
}

/// The decisions on the way to a solution, as a [rule](Solver::rule) sees them.
pub struct PartialSolution<'a> {
    assignment: &'a Assignment<'a>,
    matrix: &'a Matrix,
}

impl PartialSolution<'_> {
    /// The options that have been taken.
    pub fn taken(&self) -> impl Iterator<Item = OptionId> {
        self.assignment.taken().map(|option| self.matrix.option_id(option))
    }

    /// Whether every solution from here on agrees with the clue.
    pub fn holds(&self, clue: Clue) -> bool {
        let (Clue::Require(option) | Clue::Forbid(option), literal) = (clue, clue.literal());
        self.matrix.has_option(option)
            && self.assignment.value(literal.option()) == Some(literal.is_taken())
    }

    /// Whether every option is decided, so that this is a solution unless the rule rejects it.
    pub fn is_complete(&self) -> bool {
        self.assignment.is_complete()
    }
}

/// Answers one set of clues after another, and keeps what it learns from each. That makes it the
/// tool for a puzzle generator. Which solution it gives depends on the earlier calls.
///
/// ```
/// use dlx::{Clue, Uniqueness};
///
/// let mut builder = dlx::Problem::builder();
/// builder.primary('a')?;
/// let [tea, coffee, milk] = ["tea", "coffee", "milk"].map(|name| builder.option(name, ['a']).unwrap());
/// let problem = builder.build();
///
/// let mut solver = problem.search().into_solver();
/// assert_eq!(solver.uniqueness(&[Clue::Forbid(milk)])?, Uniqueness::Multiple);
/// assert_eq!(solver.uniqueness(&[Clue::Require(tea)])?, Uniqueness::Unique);
/// let clues = [Clue::Require(tea), Clue::Forbid(milk), Clue::Require(coffee)];
/// assert_eq!(solver.why(&clues)?, Some(vec![clues[0], clues[2]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Solver<'p, P> {
    search: Search<'p, P>,
    incremental: Incremental<'p>,
    rules: Vec<Box<Rule<'p>>>,
}

impl<'p, P> Search<'p, P> {
    /// A solver with this search's clues, engine and limits.
    pub fn into_solver(self) -> Solver<'p, P> {
        Solver {
            incremental: Incremental::new(&self.source.matrix, &self.source.graphs),
            search: self,
            rules: Vec::new(),
        }
    }

    /// The search's own clues.
    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        let required = self.clues.required.iter().map(|&option| Literal::taken(option));
        required.chain(self.clues.forbidden.iter().map(|&option| !Literal::taken(option)))
    }
}

impl<'p, P> Solver<'p, P> {
    /// Adds a rule that exact cover cannot state, such as that a loop is in one piece.
    ///
    /// The rule sees partial solutions now and then, and each complete one. To reject one, it gives
    /// its reason: clues that hold there, and that no acceptable solution has all together. The
    /// shorter the reason, the more it rules out. With a rule, only conflict learning runs.
    ///
    /// # Panics
    ///
    /// A later question panics if a reason has a clue that does not [hold](PartialSolution::holds).
    pub fn rule(
        mut self,
        mut rule: impl FnMut(&PartialSolution<'_>) -> Option<Vec<Clue>> + 'p,
    ) -> Self {
        let matrix = &self.search.source.matrix;
        self.rules.push(Box::new(move |assignment| {
            let partial = PartialSolution { assignment, matrix };
            let reason = rule(&partial)?;
            assert!(
                reason.iter().all(|&clue| partial.holds(clue)),
                "a rule's reason does not hold"
            );
            Some(reason.into_iter().map(Clue::literal).collect())
        }));
        self
    }

    /// A solution that agrees with the clues, if there is any.
    pub fn first(&mut self, clues: &[Clue]) -> Result<Option<Solution<'p, P>>, SearchError> {
        Ok(self.find(clues, 1)?.pop().map(|options| Solution::new(self.search.source, options)))
    }

    /// Whether no solution agrees with the clues, one, or more.
    pub fn uniqueness(&mut self, clues: &[Clue]) -> Result<Uniqueness, SearchError> {
        Ok(Uniqueness::of(self.find(clues, 2)?.len()))
    }

    /// Shows `visitor` the options of each solution that agrees with the clues, ascending, until it
    /// breaks. It is by conflict learning, which stores a clause for each.
    pub fn visit(
        &mut self,
        clues: &[Clue],
        visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let (clues, mut seen) = (self.start(clues)?, 0u64);
        let mut visitor = self.search.source.with_ids(visitor);
        let mut show = |options: Vec<u32>| {
            seen += 1;
            visitor(&options)
        };
        let mut rule = |of: &Assignment<'_>| self.rules.iter_mut().find_map(|rule| rule(of));
        let outcome = self.incremental.visit(&clues, &mut rule, &mut self.search.run, &mut show);
        outcome.map_err(|reason| SearchError::stopped(reason, seen))
    }

    /// Some of the clues that have no solution together, in their order, none of which can be left
    /// out. The result is `None` if all of them have a solution.
    pub fn why(&mut self, clues: &[Clue]) -> Result<Option<Vec<Clue>>, SearchError> {
        let all = self.start(clues)?;
        let (own, given) = all.split_at(all.len() - clues.len());
        let conflict = conflicting_clues(&mut self.incremental, given, |solver, some| {
            let found =
                find(solver, &mut self.rules, &[own, some].concat(), 1, &mut self.search.run)?;
            Ok(!found.is_empty())
        });
        let conflict = conflict.map_err(stopped)?;
        Ok(conflict.map(|literals| {
            literals.into_iter().map(|clue| Clue::of(clue, &self.search.source.matrix)).collect()
        }))
    }

    /// What the last question did, also if it was stopped.
    pub fn stats(&self) -> &Stats {
        self.search.stats()
    }

    /// Starts a run, and gives the search's clues followed by these.
    fn start(&mut self, clues: &[Clue]) -> Result<Vec<Literal>, SearchError> {
        let search = &mut self.search;
        search.run.start(&search.limits, &search.source.matrix).map_err(stopped)?;
        let option = |&(Clue::Require(option) | Clue::Forbid(option)): &Clue| option;
        search.check_ids(clues.iter().map(option))?;
        if search.up_to_symmetry || !matches!(search.run.engine, Engine::Auto | Engine::Learn) {
            return Err(SearchError::Unsupported(
                "a solver runs on the auto or the learn engine, and not up to symmetry",
            ));
        }
        Ok(search.literals().chain(clues.iter().map(|clue| clue.literal())).collect())
    }

    fn find(&mut self, clues: &[Clue], wanted: usize) -> Result<Vec<Vec<u32>>, SearchError> {
        let clues = self.start(clues)?;
        find(&mut self.incremental, &mut self.rules, &clues, wanted, &mut self.search.run)
            .map_err(stopped)
    }
}

fn find(
    solver: &mut Incremental<'_>,
    rules: &mut [Box<Rule<'_>>],
    clues: &[Literal],
    wanted: usize,
    run: &mut Run,
) -> Result<Vec<Vec<u32>>, StopReason> {
    if rules.is_empty() {
        return solver.find(clues, wanted, run);
    }
    let mut found = Vec::new();
    solver.visit(
        clues,
        &mut |of| rules.iter_mut().find_map(|rule| rule(of)),
        run,
        &mut |options| {
            found.push(options);
            if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    )?;
    Ok(found)
}

impl<P> fmt::Debug for Solver<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("search", &self.search).finish_non_exhaustive()
    }
}

impl fmt::Debug for PartialSolution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.taken()).finish()
    }
}
