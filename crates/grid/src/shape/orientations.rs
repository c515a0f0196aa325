//! The ways in which a shape can lie on a board.

use super::Shape;
use crate::layout::Layout;
use crate::transform::{Point, Transform, cross, dot, minus};

impl Shape {
    /// The distinct ways in which the shape can lie on a board with this layout, ascending. With `is_flat`
    /// the board has one layer. `turns` allows rotations, and `flips` allows turning it over.
    pub fn orientations(
        &self,
        layout: Layout,
        is_flat: bool,
        turns: bool,
        flips: bool,
    ) -> Vec<Self> {
        let mut marked = self.laid_out(layout);
        if is_flat && turns && !marked.is_in_layer() {
            // A shape that stands on edge has no upper face until it is laid down.
            let group = layout.point_group(false).filter(|turn| turn.is_rotation());
            let laid = group.map(|turn| marked.transformed(turn)).find(Self::is_in_layer);
            marked = laid.unwrap_or(marked);
        }
        let is_any_cell = self.layout == Layout::Square && self.area() == 1;
        let (is_in_layer, is_own_image) = (marked.is_in_layer(), marked.is_own_image());
        let is_allowed = |&turn: &Transform| match turns || is_any_cell {
            true => flips || !is_flat || layout.is_rotation(turn, true),
            false if turn == Transform::IDENTITY => true,
            false => flips && layout.is_flip(turn) && (turn.is_rotation() || is_in_layer),
        };
        let group = layout.point_group(false).filter(is_allowed);
        let mut orientations =
            marked.images(group.filter(|&turn| is_own_image || turn.is_rotation()));
        orientations.retain(|shape| !is_flat || shape.is_in_layer());
        orientations
    }

    /// The shape in the rows, columns and layers of another layout of its lattice.
    fn laid_out(&self, layout: Layout) -> Self {
        match self.layout.lattice() == layout.lattice() {
            true => self.moved(layout, |point| layout.cell_at(self.layout.centre(point))),
            false => self.moved(layout, |point| point),
        }
    }

    fn is_in_layer(&self) -> bool {
        self.sides()[2] == 1
    }

    /// Whether the shape is of hexagons, triangles or balls, and lies in one plane. A hand can then make its
    /// mirror image by turning it over, though the lattice may have no such turn.
    pub(super) fn is_own_image(&self) -> bool {
        let centre = |point| self.layout.centre(point);
        // The products pass 32 bits.
        let step = |&point: &Point| minus(centre(point), centre(self.points[0])).map(i128::from);
        let mut steps = self.points.iter().skip(1).map(step);
        let along = steps.next().unwrap_or_default();
        let normal = steps.by_ref().map(|to| cross(along, to)).find(|&normal| normal != [0; 3]);
        self.layout != Layout::Square && steps.all(|to| dot(to, normal.unwrap_or_default()) == 0)
    }
}
