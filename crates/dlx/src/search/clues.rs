//! Clues that change between questions, and rules of the user's own.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Search, stopped};
use crate::instance::{Assignment, Instance, Literal, Matrix, OptionId, Unit};
use crate::model::SearchError;
use crate::plan::Goal;
use crate::plan::clues::Incremental;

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

/// The decisions on the way to a solution, as a [rule](Search::rule) sees them.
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
        let (Clue::Require(option) | Clue::Forbid(option)) = clue;
        self.matrix.has_option(option) && self.assignment.holds(clue.literal())
    }

    /// Whether every option is decided, so that this is a solution unless the rule rejects it.
    pub fn is_complete(&self) -> bool {
        self.assignment.is_complete()
    }
}

/// What a search keeps from one set of assumptions to the next.
pub(super) struct Kept {
    /// These are the clues that were required or forbidden for good.
    pub lasting_clues: Unit,
    incremental: Option<Incremental>,
}

impl<P> Search<'_, P> {
    /// Adds clues to the next questions, in place of those that were assumed before.
    ///
    /// From now on [`first`](Self::first), [`first_few`](Self::first_few) and
    /// [`uniqueness`](Self::uniqueness) keep what they learn, which makes this the tool for a puzzle
    /// generator. Which solution they give then depends on the earlier questions.
    ///
    /// ```
    /// use dlx::{Clue, Uniqueness};
    ///
    /// let mut builder = dlx::Problem::builder();
    /// builder.primary('a')?;
    /// let [tea, _, milk] = ["tea", "coffee", "milk"].map(|name| builder.option(name, ['a']).unwrap());
    /// let problem = builder.build();
    ///
    /// let mut search = problem.search();
    /// assert_eq!(search.assume([Clue::Forbid(milk)]).uniqueness()?, Uniqueness::Multiple);
    /// assert_eq!(search.assume([Clue::Require(tea)]).uniqueness()?, Uniqueness::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn assume(&mut self, clues: impl IntoIterator<Item = Clue>) -> &mut Self {
        let kept = self.kept.take();
        let kept = kept.unwrap_or(Kept { lasting_clues: self.clues.clone(), incremental: None });
        self.clues = kept.lasting_clues.clone();
        self.add_clues(clues);
        self.kept = Some(kept);
        self
    }

    /// Adds a rule that exact cover cannot state, such as that a loop is in one piece. It holds for
    /// every question, and only conflict learning then runs. Declared symmetries must keep it.
    ///
    /// The rule sees partial solutions now and then, and each complete one. To reject one, it gives
    /// its reason: clues that hold there, and that no acceptable solution has all together. The
    /// shorter the reason, the more it rules out. The example `loops` has such a rule.
    ///
    /// # Panics
    ///
    /// A later question panics if a reason has a clue that does not [hold](PartialSolution::holds).
    pub fn rule(
        mut self,
        rule: impl FnMut(&PartialSolution<'_>) -> Option<Vec<Clue>> + Send + 'static,
    ) -> Self {
        let rule = Mutex::new(rule);
        self.rules.push(Arc::new(move |assignment, matrix| {
            let partial = PartialSolution { assignment, matrix };
            let reason = rule.lock().unwrap_or_else(PoisonError::into_inner)(&partial)?;
            assert!(
                reason.iter().all(|&clue| partial.holds(clue)),
                "a rule's reason does not hold"
            );
            Some(reason.into_iter().map(Clue::literal).collect())
        }));
        self.kept.iter_mut().for_each(|kept| kept.incremental = None);
        self
    }

    /// Adds to the search's clues, and to the lasting ones if it keeps any.
    pub(super) fn add_clues(&mut self, clues: impl IntoIterator<Item = Clue>) {
        let mut added = Unit::whole();
        for clue in clues {
            match clue {
                Clue::Require(option) => added.required.push(self.number(option)),
                Clue::Forbid(option) => added.forbidden.push(self.number(option)),
            }
        }
        let lasting = self.kept.as_mut().map(|kept| &mut kept.lasting_clues);
        for unit in lasting.into_iter().chain([&mut self.clues]) {
            for (options, more) in
                [(&mut unit.required, &added.required), (&mut unit.forbidden, &added.forbidden)]
            {
                options.extend(more);
                options.sort_unstable();
                options.dedup();
            }
        }
    }

    /// A solver of the problem as it is stated, which takes the clues with each question.
    pub(super) fn new_incremental(&self) -> Incremental {
        let mut instance = Instance::new(self.source.matrix.clone());
        instance.side = self.side_constraints();
        Incremental::new(&instance)
    }

    /// Up to `wanted` solutions, by what the search has kept from earlier questions.
    pub(super) fn find_incrementally(
        &mut self,
        wanted: usize,
    ) -> Result<Vec<Vec<u32>>, SearchError> {
        self.start_run(Goal::First)?;
        let kept = self.kept.as_mut().and_then(|kept| kept.incremental.take());
        let mut incremental = kept.unwrap_or_else(|| self.new_incremental());
        let found = incremental.find(&Vec::from_iter(self.clues.literals()), wanted, &mut self.run);
        if let Some(kept) = &mut self.kept {
            kept.incremental = Some(incremental);
        }
        found.map_err(stopped)
    }
}

impl fmt::Debug for PartialSolution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.taken()).finish()
    }
}
