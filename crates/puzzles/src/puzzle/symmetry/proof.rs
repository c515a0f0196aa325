//! Decides by search whether a motion keeps the solutions, where the rules do not show it.
//!
//! Most motions fail on the image of the first solution. For the others, a search tries to break each
//! demand that is in doubt. Every solution that it finds is kept, to refute later motions.

use dlx::{Limits, OptionId, Search, SearchError, Stats};
use foldhash::HashSet;

use super::candidate::{Candidate, Index};
use crate::puzzle::encoding::Encoding;
use crate::{Error, Placed};

pub(super) struct Prover<'a, 'p> {
    index: &'a Index<'p>,
    limits: &'a Limits,
    stats: &'a mut Stats,
    /// The solutions so far. It is `None` before the first search, and empty if there is no solution.
    known: Option<Vec<Vec<Placed>>>,
}

impl<'a, 'p> Prover<'a, 'p> {
    pub fn new(index: &'a Index<'p>, limits: &'a Limits, stats: &'a mut Stats) -> Self {
        Self { index, limits, stats, known: None }
    }

    pub fn keeps_solutions(&mut self, candidate: &Candidate) -> Result<bool, Error> {
        let mut known = match self.known.take() {
            Some(known) => known,
            None if self.index.puzzle.obstacle().is_some() => Vec::new(),
            None => Vec::from_iter(self.first(self.index.problem.search())?),
        };
        let mut is_kept = true;
        for solution in &known {
            is_kept = is_kept && self.has_image(solution, candidate)?;
        }
        if is_kept && !known.is_empty() {
            let counterexample = self.counterexample(candidate)?;
            is_kept = counterexample.is_none();
            known.extend(counterexample);
        }
        self.known = Some(known);
        Ok(is_kept)
    }

    /// Whether the image of a solution is a solution too.
    fn has_image(&mut self, solution: &[Placed], candidate: &Candidate) -> Result<bool, Error> {
        let images = solution.iter().map(|&piece| candidate.piece(piece));
        let Some(images) = images.collect::<Option<HashSet<_>>>() else { return Ok(false) };
        let others = self.places().filter(|option| !images.contains(option));
        let search = self.index.problem.search().forbid(others).require(images);
        Ok(self.first(search)?.is_some())
    }

    /// A solution that is not the image of any solution.
    fn counterexample(&mut self, candidate: &Candidate) -> Result<Option<Vec<Placed>>, Error> {
        let (puzzle, problem, limits) = (self.index.puzzle, self.index.problem, self.limits);
        let places = Vec::from_iter(self.places().filter_map(|option| *problem.payload(option)));
        let images = HashSet::from_iter(places.iter().filter_map(|&piece| candidate.piece(piece)));
        let strays = (0..).zip(self.places()).filter(|(_, option)| !images.contains(option));
        let (encoding, attacks) = (
            Encoding::new(puzzle, &places, limits).with_constraints()?,
            puzzle.checked_attacks(limits)?,
        );
        let mut found = None;
        let mut is_solvable = |violation: Encoding<'_>| {
            found = self.first(puzzle.problem_of(violation, &attacks, limits)?.search())?;
            Ok::<_, Error>(found.is_some())
        };
        if is_solvable(encoding.with_any_of(strays.map(|(number, _)| number)))? {
            return Ok(found);
        }
        let constraints = puzzle.constraints()?;
        let mut read_as = vec![0; candidate.kinds.len()];
        candidate.kinds.iter().enumerate().for_each(|(kind, &image)| read_as[image] = kind);
        for doubt in candidate.doubts() {
            // The rules within the same cells often imply the demand, and are far quicker to search.
            let cells = HashSet::from_iter(&doubt.cells);
            let within = constraints
                .iter()
                .filter(|of| of.is_quota || of.cells.iter().all(|of| cells.contains(of)));
            let mut relaxed = puzzle.clone();
            relaxed.kept_constraints = Some(within.cloned().collect());
            let nearby = Encoding::new(&relaxed, &places, limits).with_constraints()?;
            for condition in &doubt.conditions {
                if nearby.can_violate(&doubt, condition, &read_as, &mut is_solvable)?
                    && encoding.can_violate(&doubt, condition, &read_as, &mut is_solvable)?
                {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The options that place pieces.
    fn places(&self) -> impl Iterator<Item = OptionId> + use<'p> {
        let problem = self.index.problem;
        problem.options().filter(|&option| problem.payload(option).is_some())
    }

    fn first(
        &mut self,
        search: Search<'_, Option<Placed>>,
    ) -> Result<Option<Vec<Placed>>, SearchError> {
        let mut search = search.limits(self.limits.clone());
        let first = search.first();
        self.stats.absorb(search.stats());
        Ok(first?.map(|solution| solution.payloads().flatten().copied().collect()))
    }
}
