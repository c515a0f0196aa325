//! Decides by search whether a motion keeps the solutions, where the rules do not show it.
//!
//! Most motions fail on the image of the first solution. For the others, a search tries to break each
//! demand that is in doubt. Every solution that it finds is kept, to refute later motions.

use dlx::{OptionId, Search, SearchError};
use foldhash::HashSet;

use super::candidate::{Candidate, Index};
use crate::constraint::Constraint;
use crate::error::Error;
use crate::model::{self, Encoding};
use crate::run::Run;
use crate::stock::Placed;

pub(super) struct Prover<'a, 's> {
    pub index: &'a Index<'a>,
    pub run: &'a mut Run<'s>,
    /// The solutions so far. This is `None` before the first search, and empty if there is no solution.
    pub known: Option<Vec<Vec<Placed>>>,
}

impl Prover<'_, '_> {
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
        let images = solution.iter().map(|&piece| candidate.image(piece));
        let Some(images) = images.collect::<Option<HashSet<_>>>() else { return Ok(false) };
        let others =
            (0..self.index.places.len()).map(OptionId::new).filter(|of| !images.contains(of));
        Ok(self.first(self.index.problem.search().forbid(others).require(images))?.is_some())
    }

    /// A solution that is not the image of any solution.
    fn counterexample(&mut self, candidate: &Candidate) -> Result<Option<Vec<Placed>>, Error> {
        let Index { puzzle, places, constraints, .. } = self.index;
        let limits = &self.run.limits.clone();
        let encode =
            |constraints: &[Constraint]| Encoding::new(puzzle, places, limits).with(constraints);
        let (encoding, attacks) = (encode(constraints)?, model::checked_attacks(puzzle, limits)?);
        let mut found = None;
        let mut is_solvable = |violation: Encoding<'_>| {
            found = self.first(model::of_encoding(violation, &attacks)?.search())?;
            Ok::<_, Error>(found.is_some())
        };
        let images = HashSet::from_iter(places.iter().filter_map(|&piece| candidate.image(piece)));
        let is_stray = |&place: &u32| !images.contains(&OptionId::new(place as usize));
        if is_solvable(encoding.with_any_of((0..places.len() as u32).filter(is_stray)))? {
            return Ok(found);
        }
        let mut read_as = vec![0; candidate.kinds.len()];
        candidate.kinds.iter().enumerate().for_each(|(kind, &image)| read_as[image] = kind);
        for doubt in candidate.doubts() {
            // The rules within the same cells often imply the demand, and are far quicker to search.
            let cells = HashSet::from_iter(&doubt.cells);
            let is_near =
                |of: &&Constraint| of.is_quota || of.cells.iter().all(|at| cells.contains(at));
            let nearby = encode(&Vec::from_iter(constraints.iter().filter(is_near).cloned()))?;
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

    fn first(
        &mut self,
        search: Search<'_, Option<Placed>>,
    ) -> Result<Option<Vec<Placed>>, SearchError> {
        Ok(self.run.ask(search, |search| search.first())?.as_ref().map(model::pieces_of))
    }
}
