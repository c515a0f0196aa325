//! The rotations, reflections and shifts that keep a puzzle's set of solutions.
//!
//! A motion does that if every piece of a solution lies on the image of a place, and every solution
//! meets the image of each demand. The rules often show as much, because they state those images
//! too. What they leave in doubt goes to a [search](proof).

mod candidate;
mod constraints;
mod proof;

use std::convert::Infallible;

use dlx::{Limits, Problem, Stats, Symmetry};
use dlx_grid::motion::{Motion, SymmetryGroup};

use super::{Placed, Puzzle};
use crate::Error;
use candidate::{Candidate, Index};
use proof::Prover;

type Model = Problem<String, Option<Placed>>;

impl Puzzle {
    /// Generators of the symmetries of this puzzle's [`problem`](Self::problem): the rotations and
    /// reflections of the free cells, and the shifts of a board that wraps, that keep the set of
    /// solutions. A reflection exchanges two kinds that are each other's mirror images, as in the Soma
    /// cube.
    ///
    /// Where the rules do not show whether a motion keeps the solutions, this searches for one that it
    /// does not keep, under no limits. If the model for that is too large, only the motions that the
    /// rules show are given.
    pub fn symmetries(&self, problem: &Model) -> Vec<Symmetry> {
        self.generators(problem, true)
    }

    /// As [`symmetries`](Self::symmetries), without reflections. A flat board turns in its plane.
    pub fn rotations(&self, problem: &Model) -> Vec<Symmetry> {
        self.generators(problem, false)
    }

    fn generators(&self, problem: &Model, reflect: bool) -> Vec<Symmetry> {
        let group =
            self.symmetry_group(problem, reflect, &Limits::default(), &mut Stats::default());
        let stated = |_| Index::new(self, problem).map(|of| self.stated_generators(&of, reflect));
        group.map(|group| group.generators).or_else(stated).unwrap_or_default()
    }

    /// The group of [`symmetries`](Self::symmetries), or without `reflect` that of the rotations.
    pub fn symmetry_group(
        &self,
        problem: &Model,
        reflect: bool,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<SymmetryGroup, Error> {
        let motions = self.motions(problem, reflect, limits, stats)?;
        let generators = Index::new(self, problem)?.symmetries(&motions);
        Ok(SymmetryGroup::new(motions, generators)?)
    }

    /// Generators of the symmetries that show without a search, which can shorten a count. A puzzle with
    /// conditions other than counts and distinct names gets none, because no motion keeps its model.
    pub fn stated_symmetries(&self, problem: &Model) -> Vec<Symmetry> {
        let index = Index::new(self, problem).ok().filter(Index::has_images);
        index.map_or(Vec::new(), |index| self.stated_generators(&index, true))
    }

    fn stated_generators(&self, index: &Index, reflect: bool) -> Vec<Symmetry> {
        let is_stated = |motion: Motion<'_>| Candidate::new(index, motion).is_stated();
        let Ok(motions) = self.board.generators(reflect, |of| Ok::<_, Infallible>(is_stated(of)));
        index.symmetries(&motions)
    }

    /// Generators of the motions that keep the solutions.
    pub(crate) fn motions(
        &self,
        problem: &Model,
        reflect: bool,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Vec<Motion<'_>>, Error> {
        let (index, limits) = (&Index::new(self, problem)?, &limits.started());
        let mut prover = Prover::new(index, limits, stats);
        self.board.generators(reflect, |motion| {
            limits.check()?;
            let candidate = Candidate::new(index, motion);
            Ok(candidate.is_stated() || prover.keeps_solutions(&candidate)?)
        })
    }
}
