//! The start of every run: checks the settings, and applies the clues.

use std::cell::LazyCell;

use super::learning::NEEDS_LEARNING;
use super::{Search, stopped};
use crate::engine::{Engine, fits_bitset};
use crate::matrix::{Matrix, OptionId, Unit};
use crate::model::SearchError;
use crate::reduce::reduce;
use crate::solve::symmetry::{Checker, Group, Permutation, Symmetry};

/// What is left to search once the clues are applied.
pub(super) struct Prepared {
    pub matrix: Matrix,
    /// For each option of `matrix`, its number in the problem.
    pub origin: Vec<u32>,
    /// The options of the problem that every solution has besides.
    pub required: Vec<u32>,
}

impl Prepared {
    /// A solution of `matrix` as a solution of the problem.
    pub fn complete(&self, options: &[u32]) -> impl Iterator<Item = u32> {
        let options = options.iter().map(|&option| self.origin[option as usize]);
        options.chain(self.required.iter().copied())
    }

    /// The options of the problem as a solution of `matrix`, if they are one.
    pub fn narrow(&self, options: &[u32]) -> Option<Vec<u32>> {
        let chosen = options.iter().filter(|option| !self.required.contains(option));
        let numbers = chosen.map(|option| Some(self.origin.binary_search(option).ok()? as u32));
        let mut solution: Vec<_> = numbers.collect::<Option<_>>()?;
        solution.sort_unstable();
        solution.dedup();
        self.matrix.is_solved_by(&solution).then_some(solution)
    }
}

impl<P> Search<'_, P> {
    pub(super) fn check_options(&self, unit: &Unit) -> Result<(), SearchError> {
        let numbers = unit.required.iter().chain(&unit.forbidden);
        self.check_ids(numbers.map(|&option| OptionId::new(option as usize)))
    }

    /// Fails if one of these options, or one in the settings, is not the problem's.
    pub(super) fn check_ids(
        &self,
        mut options: impl Iterator<Item = OptionId>,
    ) -> Result<(), SearchError> {
        let unknown =
            self.unknown_option.or_else(|| options.find(|&of| !self.source.matrix.has_option(of)));
        unknown.map_or(Ok(()), |option| Err(SearchError::UnknownOption(option)))
    }

    /// Starts a run that takes in all the solutions. `None` if there is plainly no solution.
    pub(super) fn prepare(&mut self) -> Result<Option<Prepared>, SearchError> {
        if self.run.engine == Engine::Learn {
            return Err(SearchError::Unsupported(
                "the learn engine finds solutions, but does not count, list or sample them",
            ));
        }
        self.apply_clues()
    }

    /// Starts the clock, and checks the settings.
    pub(super) fn start_run(&mut self) -> Result<(), SearchError> {
        self.run.start(&self.limits, &self.source.matrix).map_err(stopped)?;
        self.check_options(&self.clues)?;
        let can_learn = matches!(self.run.engine, Engine::Auto | Engine::Learn);
        if self.needs_learning() && !can_learn { Err(NEEDS_LEARNING) } else { Ok(()) }
    }

    fn apply_clues(&mut self) -> Result<Option<Prepared>, SearchError> {
        if self.needs_learning() {
            return Err(NEEDS_LEARNING);
        }
        self.start_run()?;
        self.run.limits.check().map_err(stopped)?;
        let reduced = reduce(&self.source.matrix, &self.clues, !self.enumerate, &mut self.run);
        let Some((matrix, origin)) = reduced else { return Ok(None) };
        self.check_engine(&matrix)?;
        Ok(Some(Prepared { matrix, origin, required: self.clues.required.clone() }))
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
        prepared: &Prepared,
        need_all: bool,
    ) -> Result<Vec<Permutation>, SearchError> {
        let has_clues = self.clues != Unit::whole();
        // Implied items keep the solutions, but need not be symmetric themselves.
        let stated = LazyCell::new(|| self.source.matrix.restrict(&self.clues));
        let checker = LazyCell::new(|| {
            Checker::new(stated.as_ref().map_or(&prepared.matrix, |stated| &stated.matrix))
        });
        let mut verified = Vec::new();
        for symmetry in symmetries {
            if !symmetry.permutes(self.source.payloads.len()) {
                return Err(SearchError::NotASymmetry);
            }
            let images = symmetry.within(&prepared.required).and(symmetry.within(&prepared.origin));
            let is_vouched_for = !symmetry.is_of_items();
            match images.filter(|images| (need_all && is_vouched_for) || checker.accepts(images)) {
                Some(images) => verified.push(images),
                None if !need_all && (has_clues || is_vouched_for) => {}
                None => return Err(SearchError::NotASymmetry),
            }
        }
        Ok(verified)
    }

    /// The group whose classes the run counts or lists.
    pub(super) fn group(
        &mut self,
        generators: Vec<Permutation>,
        matrix: &Matrix,
    ) -> Result<Group, SearchError> {
        let group = Group::generated_by(generators, matrix.option_count())?;
        self.run.stats.note_group(group.order());
        Ok(group)
    }

    /// Starts a run that visits solutions.
    pub(super) fn prepare_to_visit(&mut self) -> Result<Option<Prepared>, SearchError> {
        self.refuse_sweep()?;
        self.prepare()
    }

    /// Starts a run that looks for some solutions.
    pub(super) fn prepare_to_find(&mut self) -> Result<Option<Prepared>, SearchError> {
        self.refuse_sweep()?;
        self.apply_clues()
    }

    pub(super) fn refuse_sweep(&self) -> Result<(), SearchError> {
        if self.run.engine == Engine::Sweep {
            return Err(SearchError::Unsupported(
                "the sweep engine counts, samples and finds one optimum, but does not visit solutions",
            ));
        }
        Ok(())
    }
}
