//! The rotations, reflections and shifts that carry a board onto itself.

use super::layout::Layout;
use super::transform::{Point, Transform, cell, corners, minus, plus, point};
use crate::{Board, Cell, Lattice};

/// An element of the lattice's point group, and then a translation.
#[derive(Clone, Copy)]
pub struct Motion<'b> {
    board: &'b Board,
    pub transform: Transform,
    shift: Point,
}

impl Motion<'_> {
    pub fn point(self, from: Point) -> Point {
        self.board.wrapped(plus(self.board.layout.turn(self.transform, from), self.shift))
    }

    pub fn cell(self, from: Cell) -> Cell {
        cell(self.point(point(from)))
    }
}

/// Which motions are wanted. All of them keep the free cells.
#[derive(Clone, Copy)]
pub struct Motions {
    /// Whether they keep the board's edges too, which blocked cells may part from the free ones.
    pub keep_edges: bool,
    pub reflect: bool,
}

impl Board {
    /// What `accept` makes of a few motions that generate all those that it accepts.
    #[doc(hidden)]
    pub fn generators<T>(
        &self,
        wanted: Motions,
        mut accept: impl FnMut(Motion<'_>) -> Option<T>,
    ) -> Vec<T> {
        let (layout, is_flat, frame) = (self.layout, self.layers() == 1, self.frame(wanted));
        let hole = self.blocked_cells().next();
        let mut accept = |transform, shift| {
            let motion = Motion { board: self, transform, shift };
            // One hole rules out most shifts at once.
            let may_keep = hole.is_none_or(|hole| !self.is_free(motion.cell(hole)));
            (may_keep && self.is_kept_by(motion, wanted)).then(|| accept(motion))?
        };
        // The shifts that are accepted have two generators: the least along a row, and the least
        // that changes the row. Any other motion is then known up to those.
        let [rows, columns] = [0, 1].map(|axis| self.period(axis));
        let kinds = layout.kinds() as i32;
        let mut least = |period: i32, shifts: &dyn Fn(i32) -> Vec<Point>| {
            let divisors = (1..period).filter(|length| period % length == 0);
            let mut all = divisors.flat_map(|by| shifts(by).into_iter().map(move |of| (by, of)));
            let found = all.find_map(|(by, shift)| Some((by, accept(Transform::IDENTITY, shift)?)));
            found.map_or((period, None), |(length, result)| (length, Some(result)))
        };
        let (width, along) = least(columns, &|length| vec![[0, length * kinds, 0]]);
        let in_row = |row| (0..width).map(move |column| [row, column * kinds, 0]);
        let (height, across) = least(rows, &|length| in_row(length).collect());
        let group = Vec::from_iter(layout.point_group(is_flat));
        let turns = Transform::generators(|transform| {
            let is_wanted = wanted.reflect || layout.is_rotation(transform, is_flat);
            (is_wanted && group.contains(&transform)).then_some(())?;
            let aligned = self.aligning_shift(transform, &frame)?;
            (0..height).flat_map(in_row).find_map(|shift| accept(transform, plus(aligned, shift)))
        });
        turns.into_iter().chain(along).chain(across).collect()
    }

    /// How many translations go round an axis; 1 if it does not wrap.
    fn period(&self, axis: usize) -> i32 {
        let kinds = if axis == 1 { self.layout.kinds() } else { 1 };
        if self.wraps[axis] { (self.sides[axis] / kinds) as i32 } else { 1 }
    }

    /// Cells that reach as far in every direction as those that a motion must keep.
    fn frame(&self, wanted: Motions) -> Vec<Point> {
        match (self.layout, wanted.keep_edges) {
            (Layout::Square, true) => vec![[0; 3], self.sides.map(|side| side as i32 - 1)],
            (Layout::Square, false) => {
                corners(self.free_cells().map(point)).map_or(vec![], |(low, high)| vec![low, high])
            }
            (_, true) => self.cells().map(point).collect(),
            (_, false) => self.free_cells().map(point).collect(),
        }
    }

    /// The translation that brings the turned frame back, along the axes that do not wrap.
    fn aligning_shift(&self, transform: Transform, frame: &[Point]) -> Option<Point> {
        let turn = |&point: &Point| self.layout.turn(transform, point);
        let keeps_seam = |axis: usize| {
            let round = [0, 1, 2].map(|of| if of == axis { self.sides[axis] as i32 } else { 0 });
            !self.wraps[axis] || self.wrapped(minus(turn(&round), turn(&[0; 3]))) == [0; 3]
        };
        let (old, new) = (corners(frame.iter().copied())?, corners(frame.iter().map(turn))?);
        let [low, high] = [minus(old.0, new.0), minus(old.1, new.1)]
            .map(|shift| [0, 1, 2].map(|axis| if self.wraps[axis] { 0 } else { shift[axis] }));
        (low == high && self.layout.kind(low) == 0 && (0..2).all(keeps_seam)).then_some(low)
    }

    fn is_kept_by(&self, motion: Motion<'_>, wanted: Motions) -> bool {
        let keeps = |cell| self.is_free(motion.cell(cell)) == self.is_free(cell);
        match (self.layout, wanted.keep_edges) {
            // The frame is then a band or the whole board, which an aligned motion keeps. A leaning
            // stack of balls is the exception.
            _ if self.is_wrapped() && self.lattice() != Lattice::Sphere => {
                self.blocked_cells().all(keeps)
            }
            (Layout::Square, true) => self.blocked_cells().all(keeps),
            (_, true) => self.cells().all(|cell| keeps(cell) && self.contains(motion.cell(cell))),
            (_, false) => self.free_cells().all(keeps),
        }
    }
}
