//! The 48 rotations and reflections of the cubic grid.

use std::ops::{Add, Mul, Sub};

use crate::Cell;

/// The six orders of the three axes.
pub const AXIS_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];

/// A row, a column and a layer that may lie off the board, or a step between two cells.
pub type Point = [i32; 3];

/// The point at which a cell lies.
pub fn point(cell: Cell) -> Point {
    [cell.row(), cell.column(), cell.layer()].map(|axis| axis as i32)
}

/// The cell at a point. A negative coordinate gives a cell that is on no board.
pub fn cell([row, column, layer]: Point) -> Cell {
    Cell::new(row as usize, column as usize).on_layer(layer as usize)
}

/// The sum of two vectors.
pub fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

/// The difference of two vectors.
pub fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

/// The scalar product.
pub fn dot<T: Copy + Mul<Output = T> + Add<Output = T>>(a: [T; 3], b: [T; 3]) -> T {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The vector product.
pub fn cross<T: Copy + Mul<Output = T> + Sub<Output = T>>(a: [T; 3], b: [T; 3]) -> [T; 3] {
    [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// The least and the greatest coordinate along each axis.
pub fn corners(points: impl IntoIterator<Item = Point>) -> Option<(Point, Point)> {
    points.into_iter().map(|point| (point, point)).reduce(|(low, high), (point, _)| {
        let low = [0, 1, 2].map(|axis| low[axis].min(point[axis]));
        (low, [0, 1, 2].map(|axis| high[axis].max(point[axis])))
    })
}

/// A rotation or a reflection about the origin, as the rows of a signed permutation matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform([Point; 3]);

impl Transform {
    /// The transform that moves nothing.
    pub(crate) const IDENTITY: Self = Self([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);

    /// All 48 transforms. The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        AXIS_ORDERS.into_iter().flat_map(|order| {
            (0..8).map(move |signs| {
                Self([0, 1, 2].map(|axis| {
                    let sign = if signs >> axis & 1 == 1 { -1 } else { 1 };
                    Self::IDENTITY.0[order[axis]].map(|entry| entry * sign)
                }))
            })
        })
    }

    /// Whether the transform keeps the handedness of space.
    pub(crate) fn is_rotation(self) -> bool {
        let [a, b, c] = self.0;
        cross(a, b) == c
    }

    /// The image of a point.
    pub fn apply(self, point: Point) -> Point {
        self.0.map(|row| dot(row, point))
    }

    /// Whether the rows trade places with another axis.
    pub fn transposes(self) -> bool {
        self.0[0][0] == 0
    }

    /// Whether the image runs backwards along `axis`.
    pub fn reverses(self, axis: usize) -> bool {
        self.0[axis].contains(&-1)
    }

    /// Whether the transform maps a board onto itself, and [leaves alone](Self::fixes_unit_sides) any side of length 1.
    pub fn fits(self, sides: [usize; 3]) -> bool {
        let image = self.apply(sides.map(|side| side as i32));
        self.fixes_unit_sides(sides) && image.map(|side| side.unsigned_abs() as usize) == sides
    }

    /// Whether the transform leaves alone each side of length 1, which it could flip without moving anything.
    pub fn fixes_unit_sides(self, sides: [usize; 3]) -> bool {
        (0..3).all(|axis| sides[axis] > 1 || self.0[axis] == Self::IDENTITY.0[axis])
    }

    /// Where a cell goes on a board that the transform [`fits`](Self::fits).
    pub fn moves(self, from: Cell, sides: [usize; 3]) -> Cell {
        let shift =
            [0, 1, 2].map(|axis| if self.reverses(axis) { sides[axis] as i32 - 1 } else { 0 });
        cell(plus(self.apply(point(from)), shift))
    }

    fn after(self, first: Self) -> Self {
        Self(self.0.map(|row| [0, 1, 2].map(|j| (0..3).map(|k| row[k] * first.0[k][j]).sum())))
    }

    /// Picks a few transforms that generate all those for which `accept` has a result, and gives their
    /// results. The accepted transforms must form a group.
    pub fn generators<T>(mut accept: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        let (mut generators, mut results, mut group) = (vec![], vec![], vec![Self::IDENTITY]);
        for transform in Self::all() {
            if group.contains(&transform) {
                continue;
            }
            let Some(result) = accept(transform) else { continue };
            generators.push(transform);
            results.push(result);
            let mut done = 0;
            while let Some(&known) = group.get(done) {
                for product in generators.iter().map(|generator| generator.after(known)) {
                    if !group.contains(&product) {
                        group.push(product);
                    }
                }
                done += 1;
            }
        }
        results
    }
}
