//! The rotations, reflections and shifts that keep a puzzle's set of solutions.
//!
//! A motion keeps them if every piece of a solution lies on the image of a place, and every solution
//! meets the image of each demand. The rules often show as much, because they state those images
//! too. What they leave in doubt goes to a [search](proof).
//!
//! These motions only tell classes of solutions apart. The core finds for itself the symmetries of
//! the matrix that shorten a count.

mod candidate;
mod proof;
mod statement;
mod twins;

use dlx::{Limits, OptionId, Stats, Symmetry};
use dlx_grid::motion::{Motion, SymmetryGroup};

use crate::error::Error;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::run::Run;
use candidate::{Candidate, Index};
use proof::Prover;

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
        let find = |run: Option<&mut Run>| generators(self, problem, reflect, run);
        let proved = find(Some(&mut Run::new(&Limits::default(), &mut Stats::default())));
        proved.or_else(|_| find(None)).unwrap_or_default().1
    }

    /// The group of [`symmetries`](Self::symmetries), or without `reflect` that of the rotations.
    pub fn symmetry_group(
        &self,
        problem: &Model,
        reflect: bool,
        run: &mut Run,
    ) -> Result<SymmetryGroup, Error> {
        let (motions, generators) = generators(self, problem, reflect, Some(run))?;
        Ok(SymmetryGroup::new(motions, generators)?)
    }
}

/// Generators of the motions that keep the solutions, and what each does to the problem's options.
/// Reflections are tried only with `reflect`. Without a `run` to search in, a motion is taken only if
/// the rules show that it keeps the solutions.
pub(crate) fn generators<'p>(
    puzzle: &'p Puzzle,
    problem: &Model,
    reflect: bool,
    run: Option<&mut Run>,
) -> Result<(Vec<Motion<'p>>, Vec<Symmetry>), Error> {
    let index = &Index::new(puzzle, problem)?;
    let mut prover = run.map(|run| Prover { index, run, known: None });
    let motions = puzzle.board.generators(reflect, |motion| {
        let candidate = Candidate::new(index, motion);
        let Some(prover) = &mut prover else { return Ok(candidate.is_stated()) };
        prover.run.limits.check()?;
        Ok::<_, Error>(candidate.is_stated() || prover.keeps_solutions(&candidate)?)
    })?;
    let images = motions.iter().map(|&motion| {
        let candidate = Candidate::new(index, motion);
        let image = |option: OptionId| match *problem.payload(option) {
            // A search drops the options that one item rules out, so they must stay in place.
            _ if problem.entries(option).any(|(item, _)| problem.bounds(item) == Some(0..=0)) => {
                None
            }
            // An auxiliary option follows from the pieces, so it needs no image.
            piece => candidate.image(piece?),
        };
        // In a puzzle without solutions, a motion may carry two seeds into one.
        let mut is_taken = vec![false; problem.options().len()];
        let mut is_new = |image: &OptionId| !std::mem::replace(&mut is_taken[image.index()], true);
        problem.options().map(|option| image(option).filter(&mut is_new)).collect()
    });
    let symmetries = Symmetry::of_solutions(images);
    Ok((motions, symmetries))
}
