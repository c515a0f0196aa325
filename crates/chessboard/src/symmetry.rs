//! The rotations and reflections of a board that keep its blocked and required cells.

use dlx::{OptionId, Symmetry};

use crate::moves::AXIS_ORDERS;
use crate::{Cell, Placement};

/// For each axis, the axis that it is taken from, counted from 1 and negative if reversed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Transform([i8; 3]);

impl Transform {
    const IDENTITY: Self = Self([1, 2, 3]);

    fn source(self, axis: usize) -> usize {
        usize::from(self.0[axis].unsigned_abs()) - 1
    }

    fn after(self, first: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis].signum() * first.0[self.source(axis)]))
    }

    /// Whether rows and columns trade places.
    pub fn transposes(self) -> bool {
        self.source(0) != 0
    }

    pub fn reverses(self, axis: usize) -> bool {
        self.0[axis] < 0
    }

    pub fn apply(self, cell: Cell, sides: [usize; 3]) -> Cell {
        Cell::from_axes([0, 1, 2].map(|axis| {
            let position = cell.axes()[self.source(axis)];
            if self.reverses(axis) { sides[axis] - 1 - position } else { position }
        }))
    }
}

impl Placement {
    /// Generators of the symmetries of [`problem`](Self::problem): the rotations and reflections of
    /// the whole rectangle or box that keep the blocked cells and the required ones. Shifts of a
    /// torus are not among them.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut generators = Vec::new();
        let mut generated = vec![Transform::IDENTITY];
        for transform in self.transforms() {
            if generated.contains(&transform) {
                continue;
            }
            generators.push(transform);
            let mut done = 0;
            while let Some(&known) = generated.get(done) {
                for product in generators.iter().map(|generator| generator.after(known)) {
                    if !generated.contains(&product) {
                        generated.push(product);
                    }
                }
                done += 1;
            }
        }
        generators.into_iter().map(|generator| self.symmetry(generator)).collect()
    }

    /// The whole group but for the identity. Flipping a side of length 1 moves nothing, and is left out.
    pub(crate) fn transforms(&self) -> Vec<Transform> {
        let sides = self.board.sides();
        let signed =
            |order: [usize; 3], flips: u8| {
                Transform([0, 1, 2].map(|axis| {
                    (order[axis] as i8 + 1) * if flips >> axis & 1 == 1 { -1 } else { 1 }
                }))
            };
        let fits = |transform: Transform| {
            (0..3).all(|axis| match sides[axis] {
                1 => transform.0[axis] == Transform::IDENTITY.0[axis],
                side => side == sides[transform.source(axis)],
            })
        };
        let keeps_cells = |transform: Transform| {
            self.board.blocked_cells().all(|cell| !self.board.is_free(transform.apply(cell, sides)))
                && self
                    .required
                    .iter()
                    .all(|&cell| self.required.binary_search(&transform.apply(cell, sides)).is_ok())
        };
        let all =
            AXIS_ORDERS.into_iter().flat_map(|order| (0..8).map(move |flips| signed(order, flips)));
        all.filter(|&transform| {
            transform != Transform::IDENTITY && fits(transform) && keeps_cells(transform)
        })
        .collect()
    }

    pub(crate) fn symmetry(&self, transform: Transform) -> Symmetry {
        let board = &self.board;
        let mut option_at = vec![OptionId::new(0); board.cell_count()];
        board
            .free_indices()
            .enumerate()
            .for_each(|(option, index)| option_at[index] = OptionId::new(option));
        let image = |cell| option_at[board.index(transform.apply(cell, board.sides()))];
        Symmetry::new(board.free_cells().map(image).collect())
    }
}
