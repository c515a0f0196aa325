//! The motions of a board that keep its blocked and required cells.

use dlx::{OptionId, Symmetry};

use crate::Placement;
use crate::board::motion::{Motion, Motions};
use crate::board::transform::Transform;

impl Placement {
    /// Generators of the symmetries of [`problem`](Self::problem): the rotations and reflections of
    /// the whole board that keep the blocked cells and the required ones, and such shifts of a
    /// [wrapped](crate::Board::wrap) board. Shifts of a [`torus`](Self::torus) are not among them.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.generators(true)
    }

    /// As [`symmetries`](Self::symmetries), without reflections. A flat board turns in its plane.
    pub fn rotations(&self) -> Vec<Symmetry> {
        self.generators(false)
    }

    fn generators(&self, reflect: bool) -> Vec<Symmetry> {
        // Stored listings depend on which generators are chosen.
        let must_fit = reflect && self.board.is_plain();
        self.board.generators(Motions { keep_edges: true, reflect }, |motion| {
            let is_required = |cell| self.required.binary_search(&cell).is_ok();
            let is_kept = (!must_fit || motion.transform.fits(self.board.sides()))
                && self.required.iter().all(|&cell| is_required(motion.cell(cell)));
            is_kept.then(|| self.symmetry(motion))
        })
    }

    /// The whole group of a plain board, but for the identity.
    pub(crate) fn transforms(&self) -> Vec<Transform> {
        let (board, sides) = (&self.board, self.board.sides());
        let is_required = |cell| self.required.binary_search(&cell).is_ok();
        let is_kept = |transform: &Transform| {
            transform.fits(sides)
                && board.blocked_cells().all(|cell| !board.is_free(transform.moves(cell, sides)))
                && self.required.iter().all(|&cell| is_required(transform.moves(cell, sides)))
        };
        Transform::all().skip(1).filter(is_kept).collect()
    }

    fn symmetry(&self, motion: Motion<'_>) -> Symmetry {
        let board = &self.board;
        let mut option_at = vec![OptionId::new(0); board.cell_count()];
        board
            .free_indices()
            .enumerate()
            .for_each(|(option, index)| option_at[index] = OptionId::new(option));
        let image = |cell| option_at[board.index(motion.cell(cell))];
        Symmetry::new(board.free_cells().map(image).collect())
    }
}
