//! The motions of a board that keep a placement's set of solutions.
//!
//! Attacks depend only on where the free cells are. So a motion of those keeps the solutions exactly
//! if every solution has a piece on the image of each required cell.

use std::convert::Infallible;

use dlx::{Limits, OptionId, Stats, Symmetry};
use dlx_grid::motion::{Motion, SymmetryGroup};

use crate::{Cell, Error, Placement, PlacementRun};

impl Placement {
    /// Generators of the symmetries of [`problem`](Self::problem): the rotations and reflections of
    /// the free cells, and the shifts of a [wrapped](crate::Board::wrap) board, that keep the set of
    /// solutions.
    ///
    /// Where a motion moves a required cell to another cell, this searches for a solution that leaves
    /// that cell empty, under no limits. If the model is too large for that, the motion is left out.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.generators(true)
    }

    /// As [`symmetries`](Self::symmetries), without reflections. A flat board turns in its plane.
    pub fn rotations(&self) -> Vec<Symmetry> {
        self.generators(false)
    }

    fn generators(&self, reflect: bool) -> Vec<Symmetry> {
        let mut stats = Stats::default();
        let motions = self.solver(&Limits::default(), &mut stats).motions(reflect);
        self.symmetries_of(&motions.unwrap_or_else(|_| self.stated_motions(reflect)))
    }

    /// Generators of the symmetries that show without a search, which can shorten a count.
    pub fn stated_symmetries(&self) -> Vec<Symmetry> {
        self.symmetries_of(&self.stated_motions(true))
    }

    pub(crate) fn stated_motions(&self, reflect: bool) -> Vec<Motion<'_>> {
        let Ok(motions) = self.motions(reflect, |_| Ok::<_, Infallible>(false));
        motions
    }

    /// `is_forced` says whether every solution has a piece on a cell that is not required.
    fn motions<E>(
        &self,
        reflect: bool,
        mut is_forced: impl FnMut(Cell) -> Result<bool, E>,
    ) -> Result<Vec<Motion<'_>>, E> {
        // A flip of a side of length 1 moves nothing. Stored listings depend on its being left out.
        let skips_idle_flips = reflect && self.board.is_plain();
        self.board.generators(reflect, |motion| {
            if skips_idle_flips && !motion.transform.fixes_unit_sides(self.board.sides()) {
                return Ok(false);
            }
            for image in self.required.iter().map(|&cell| motion.cell(cell)) {
                if !self.is_required(image) && !is_forced(image)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn symmetries_of(&self, motions: &[Motion<'_>]) -> Vec<Symmetry> {
        let keeps_items = |motion: &Motion<'_>| {
            motion.keeps_edges()
                && self.required.iter().all(|&at| self.is_required(motion.cell(at)))
        };
        let images = motions.iter().map(|motion| motion.images());
        match motions.iter().all(keeps_items) {
            true => images.map(Symmetry::new).collect(),
            false => Symmetry::of_solutions(images.map(|of| of.into_iter().map(Some).collect())),
        }
    }
}

impl<'p> PlacementRun<'p> {
    /// The group of [`Placement::symmetries`], or without `reflect` that of the rotations.
    pub fn symmetry_group(&mut self, reflect: bool) -> Result<SymmetryGroup, Error> {
        let motions = self.motions(reflect).map_err(Error::without_lower_bound)?;
        let generators = self.placement.symmetries_of(&motions);
        Ok(SymmetryGroup::new(motions, generators)?)
    }

    fn motions(&mut self, reflect: bool) -> Result<Vec<Motion<'p>>, Error> {
        let (placement, mut known) = (self.placement, None);
        placement.motions(reflect, |cell| {
            let known = match &mut known {
                Some(known) => known,
                None => known.insert(Vec::from_iter(self.first()?)),
            };
            self.is_forced(cell, known)
        })
    }

    /// Whether every solution has a piece on `cell`. `known` holds the solutions found so far, is
    /// empty only if there is none, and gains any that this search finds.
    fn is_forced(&mut self, cell: Cell, known: &mut Vec<Vec<Cell>>) -> Result<bool, Error> {
        if known.is_empty() || known.iter().any(|solution| !solution.contains(&cell)) {
            return Ok(known.is_empty());
        }
        let problem = self.resolve()?.problem_within(&self.limits)?;
        let option = self.placement.board.free_cells().position(|free| free == cell);
        let search = problem.search().forbid(option.map(OptionId::new));
        let other = self.search(search, |search| search.first())?;
        known.extend(other.iter().map(|solution| solution.payloads().copied().collect()));
        Ok(other.is_none())
    }
}
