//! The rotations and reflections of a board that keep its blocked and required cells.

use dlx::{OptionId, Symmetry};

use crate::Placement;
use crate::board::transform::Transform;

impl Placement {
    /// Generators of the symmetries of [`problem`](Self::problem): the rotations and reflections of
    /// the whole rectangle or box that keep the blocked cells and the required ones. Shifts of a
    /// torus are not among them.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        Transform::generators(|transform| {
            self.is_kept_by(transform).then(|| self.symmetry(transform))
        })
    }

    /// The whole group but for the identity.
    pub(crate) fn transforms(&self) -> Vec<Transform> {
        Transform::all().skip(1).filter(|&transform| self.is_kept_by(transform)).collect()
    }

    fn is_kept_by(&self, transform: Transform) -> bool {
        let (board, sides) = (&self.board, self.board.sides());
        let is_required = |cell| self.required.binary_search(&cell).is_ok();
        transform.fits(sides)
            && board.blocked_cells().all(|cell| !board.is_free(transform.moves(cell, sides)))
            && self.required.iter().all(|&cell| is_required(transform.moves(cell, sides)))
    }

    fn symmetry(&self, transform: Transform) -> Symmetry {
        let board = &self.board;
        let mut option_at = vec![OptionId::new(0); board.cell_count()];
        board
            .free_indices()
            .enumerate()
            .for_each(|(option, index)| option_at[index] = OptionId::new(option));
        let image = |cell| option_at[board.index(transform.moves(cell, board.sides()))];
        Symmetry::new(board.free_cells().map(image).collect())
    }
}
