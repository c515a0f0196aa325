//! The start of every run: checks the settings, and applies the clues.

use std::cell::LazyCell;

use super::Search;
use crate::engine::{Engine, fits_bitset};
use crate::instance::{Instance, Matrix, Permutation, SideConstraints, Unit};
use crate::model::SearchError;
use crate::plan::{Goal, has_method};
use crate::reduce::{with_implied_items, with_propagation};
use crate::symmetry::{Checker, Group, Symmetry};

const BEYOND_ITEMS: SearchError = SearchError::Unsupported(
    "no item states that a solution is connected or keeps a rule, so this cannot run on the links or \
     bitset engines, or be traced, estimated or compiled; only the sweep engine can be sharded or \
     resumed, and it only counts, samples and optimises connected sets and forests",
);

impl<P> Search<'_, P> {
    /// Fails if an option in the settings is not the problem's.
    pub(super) fn check_options(&self) -> Result<(), SearchError> {
        self.unknown_option.map_or(Ok(()), |option| Err(SearchError::UnknownOption(option)))
    }

    /// Refuses a question, for this `reason`, if the search is up to symmetry.
    pub(super) fn refuse_classes(&self, reason: &'static str) -> Result<(), SearchError> {
        if self.up_to_symmetry { Err(SearchError::Unsupported(reason)) } else { Ok(()) }
    }

    pub(super) fn has_side_constraints(&self) -> bool {
        !self.source.graphs.is_empty() || !self.rules.is_empty()
    }

    pub(super) fn side_constraints(&self) -> SideConstraints {
        let (graphs, rules) = (self.source.graphs.clone(), self.rules.clone());
        SideConstraints { graphs, rules, ..SideConstraints::default() }
    }

    /// Refuses a question that needs a search engine, if the problem has side constraints.
    pub(super) fn refuse_side_constraints(&self) -> Result<(), SearchError> {
        if self.has_side_constraints() { Err(BEYOND_ITEMS) } else { Ok(()) }
    }

    /// Starts the clock, and checks the settings.
    pub(super) fn start_run(&mut self, goal: Goal) -> Result<(), SearchError> {
        let must_visit = self.run.enumerates && self.run.engine == Engine::Sweep;
        let goal = if must_visit { Goal::All } else { goal };
        if !has_method(goal, self.run.engine, &self.side_constraints()) {
            self.refuse_side_constraints()?;
            return Err(SearchError::Unsupported(match self.run.engine {
                Engine::Learn => {
                    "the learn engine finds solutions, but does not count, list or sample them"
                }
                _ => {
                    "the sweep engine counts, samples and finds one optimum, but does not visit solutions"
                }
            }));
        }
        self.run.start(&self.limits, &self.source.matrix)?;
        self.check_options()
    }

    /// Starts a run, and returns what the clues leave of the problem; `None` if that plainly has no solution.
    pub(super) fn prepare(&mut self, goal: Goal) -> Result<Option<Instance>, SearchError> {
        self.start_run(goal)?;
        self.run.limits.check()?;
        let instance =
            Instance::under_clues(&self.source.matrix, self.side_constraints(), &self.clues);
        let mut instance = instance.and_then(|of| with_implied_items(of, &mut self.run));
        // Declared symmetries are checked against the options that the clues leave.
        if self.symmetries.is_empty() {
            instance = instance.and_then(|of| with_propagation(of, &mut self.run));
        }
        instance.iter().try_for_each(|instance| self.check_engine(&instance.matrix))?;
        Ok(instance)
    }

    /// The same, with the declared symmetries that can shorten its search.
    pub(super) fn prepare_symmetric(
        &mut self,
        goal: Goal,
    ) -> Result<Option<Instance>, SearchError> {
        let Some(mut instance) = self.prepare(goal)? else { return Ok(None) };
        instance.symmetries = self.verified(&self.symmetries, &instance, false)?;
        Ok(Some(instance))
    }

    pub(super) fn check_engine(&self, matrix: &Matrix) -> Result<(), SearchError> {
        if self.run.engine == Engine::Bitset && !fits_bitset(matrix, self.run.limits.memory_bytes())
        {
            return Err(SearchError::Unsupported(
                "the problem is too large for the bitset engine, which takes 65,535 options or \
                 items at most, and a few bits of memory for each pair of them; use links or auto",
            ));
        }
        Ok(())
    }

    /// How `symmetries` act on what is left to search. Unless `need_all`, skips any that clues break,
    /// and those that a search cannot use.
    pub(super) fn verified(
        &self,
        symmetries: &[Symmetry],
        instance: &Instance,
        need_all: bool,
    ) -> Result<Vec<Permutation>, SearchError> {
        let (has_clues, side) = (self.clues != Unit::whole(), &instance.side);
        // Implied items keep the solutions, but need not be symmetric themselves.
        let stated = LazyCell::new(|| {
            side.is_empty().then(|| self.source.matrix.restrict(&self.clues).ok())?
        });
        let checker = LazyCell::new(|| {
            Checker::new(stated.as_ref().map_or(&*instance.matrix, |stated| &stated.matrix))
        });
        let mut verified = Vec::new();
        for symmetry in symmetries {
            if !symmetry.permutes(self.source.payloads.len()) {
                return Err(SearchError::NotASymmetry);
            }
            let images = symmetry.within(&instance.required).and(symmetry.within(&instance.origin));
            let is_vouched_for = !symmetry.is_of_items();
            let keeps_items = |of: &[u32]| checker.accepts(of) && side.graphs_are_kept_by(of);
            let is_trusted = need_all && is_vouched_for;
            let is_valid =
                |of: &Permutation| side.clues_are_kept_by(of) && (is_trusted || keeps_items(of));
            match images.filter(is_valid) {
                Some(images) => verified.push(images),
                None if !need_all && (has_clues || is_vouched_for) => {}
                None => return Err(SearchError::NotASymmetry),
            }
        }
        Ok(verified)
    }

    /// The group whose classes the run counts or lists, if it is up to symmetry.
    pub(super) fn group(&mut self, instance: &Instance) -> Result<Option<Group>, SearchError> {
        if !self.up_to_symmetry {
            return Ok(None);
        }
        let generators = self.verified(&self.symmetries, instance, true)?;
        if !generators.iter().all(|images| instance.has_same_terms_under(images)) {
            return Err(SearchError::NotASymmetry);
        }
        let group = Group::generated_by(generators, instance.matrix.option_count())?;
        self.run.stats.note_group(group.order());
        Ok(Some(group))
    }
}
