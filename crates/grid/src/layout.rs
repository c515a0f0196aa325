//! A lattice as data: its kinds of cell, their neighbours, its translations and its point group.
//!
//! The centres of the cells of every lattice are points of the cubic grid, here called *space*:
//! hexagons and triangles lie in the plane x + y + z = 0, and balls where x + y + z is even. So every
//! point group is among the 48 [`Transform`]s, which act on space.

use crate::transform::{Point, Transform, corners, cross, dot, minus, plus};
use crate::{Cell, Lattice};

/// A lattice, with a choice of its rows, columns and layers. Balls can be stacked in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layout {
    /// Squares, or cubes in layers.
    Square,
    /// Hexagons.
    Hex,
    /// Triangles.
    Triangle,
    /// Balls in square layers, as in a pyramid.
    SquareStack,
    /// Balls in hexagonal layers, as in a tetrahedron.
    HexStack,
}

/// The way that a line of cells runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the right.
    Row,
    /// Down the page.
    Column,
    /// The third direction among hexagons and triangles, down to the left.
    Diagonal,
    /// Through the layers.
    Pillar,
}

struct Data {
    lattice: Lattice,
    /// The translations in space to the next row, the next cell of a kind in the row, and the next layer.
    basis: [Point; 3],
    /// The centre in space of the first cell of each kind. The kinds take turns along a row.
    centres: &'static [Point],
    /// The steps across the sides of the first kind, clockwise from the top. The second kind is the
    /// first upside down.
    sides: &'static [Point],
    /// The steps to the neighbours in the next layer.
    rises: &'static [Point],
    /// For each [`Direction`], the step along it from each kind, if there are such lines.
    lines: [&'static [Point]; 4],
    /// How many half cells further right each row and each layer starts.
    indents: [usize; 2],
}

const RIGHT: Point = [0, 1, 0];
const LEFT: Point = [0, -1, 0];
const DOWN: Point = [1, 0, 0];
const UP: Point = [-1, 0, 0];
const DOWN_LEFT: Point = [1, -1, 0];
const UP_RIGHT: Point = [-1, 1, 0];
const ABOVE: Point = [0, 0, 1];

const SQUARE: Data = Data {
    lattice: Lattice::Square,
    basis: [DOWN, RIGHT, ABOVE],
    centres: &[[0; 3]],
    sides: &[UP, RIGHT, DOWN, LEFT],
    rises: &[ABOVE],
    lines: [&[RIGHT], &[DOWN], &[], &[ABOVE]],
    indents: [0, 0],
};
const HEX: Data = Data {
    lattice: Lattice::Hex,
    basis: [[1, 0, -1], [1, -1, 0], [1, 1, 1]],
    centres: &[[0; 3]],
    sides: &[UP, UP_RIGHT, RIGHT, DOWN, DOWN_LEFT, LEFT],
    rises: &[],
    lines: [&[RIGHT], &[DOWN], &[DOWN_LEFT], &[]],
    indents: [1, 0],
};
const TRIANGLE: Data = Data {
    lattice: Lattice::Triangle,
    basis: [[3, 0, -3], [3, -3, 0], [1, 1, 1]],
    centres: &[[2, -1, -1], [4, -2, -2]],
    sides: &[UP_RIGHT, RIGHT, LEFT],
    rises: &[],
    lines: [&[RIGHT, RIGHT], &[RIGHT, DOWN_LEFT], &[LEFT, DOWN_LEFT], &[]],
    indents: [2, 0],
};
const SQUARE_STACK: Data = Data {
    lattice: Lattice::Sphere,
    basis: [[1, 1, 0], [1, -1, 0], [1, 0, 1]],
    rises: &[ABOVE, [-1, 0, 1], [0, -1, 1], [-1, -1, 1]],
    indents: [0, 1],
    ..SQUARE
};
const HEX_STACK: Data = Data {
    lattice: Lattice::Sphere,
    basis: [[1, 0, -1], [1, -1, 0], [1, 1, 0]],
    rises: &[ABOVE, [-1, 0, 1], [-1, 1, 1]],
    lines: [&[RIGHT], &[DOWN], &[DOWN_LEFT], &[ABOVE]],
    ..HEX
};

impl From<Lattice> for Layout {
    fn from(lattice: Lattice) -> Self {
        [Self::Square, Self::Hex, Self::Triangle, Self::SquareStack][lattice as usize]
    }
}

impl Layout {
    fn data(self) -> &'static Data {
        [&SQUARE, &HEX, &TRIANGLE, &SQUARE_STACK, &HEX_STACK][self as usize]
    }

    /// The lattice that is laid out.
    pub fn lattice(self) -> Lattice {
        self.data().lattice
    }

    /// The number of kinds of cell: 2 for triangles, which point two ways, and otherwise 1. A
    /// translation moves a cell by a multiple of this many columns.
    pub fn kinds(self) -> usize {
        self.data().centres.len()
    }

    /// Which of the [`kinds`](Self::kinds) a cell is of, from 0.
    pub fn kind(self, point: Point) -> usize {
        point[1] as usize & (self.kinds() - 1)
    }

    /// Whether a board may have several layers.
    pub fn has_layers(self) -> bool {
        !self.data().rises.is_empty()
    }

    pub(crate) fn basis(self) -> [Point; 3] {
        self.data().basis
    }

    /// The neighbours in a cell's own layer, clockwise.
    pub fn beside(self, from: Point) -> impl ExactSizeIterator<Item = Point> + Clone {
        let step = if self.kind(from) == 0 { plus } else { minus };
        self.data().sides.iter().map(move |&side| step(from, side))
    }

    /// The neighbours in all layers.
    pub fn around(self, from: Point) -> impl Iterator<Item = Point> + Clone {
        let rises = self.data().rises.iter();
        self.beside(from).chain(rises.flat_map(move |&rise| [minus(from, rise), plus(from, rise)]))
    }

    /// The next cell on a line, if there are lines in that direction.
    pub fn after(self, from: Point, direction: Direction) -> Option<Point> {
        Some(plus(from, *self.data().lines[direction as usize].get(self.kind(from))?))
    }

    /// The inverse of [`after`](Self::after). The kinds take turns along every line.
    pub fn before(self, from: Point, direction: Direction) -> Option<Point> {
        let kind = self.kind(plus(from, RIGHT));
        Some(minus(from, *self.data().lines[direction as usize].get(kind)?))
    }

    /// The corner of these cells: the greatest translation that can be subtracted from all of them
    /// without making a coordinate negative.
    pub fn corner(self, points: impl IntoIterator<Item = Point>) -> Option<Point> {
        corners(points).map(|(low, _)| minus(low, [0, self.kind(low) as i32, 0]))
    }

    /// Where a picture in text has a cell, in half cells from the left.
    pub fn place(self, cell: Cell) -> usize {
        let [by_row, by_layer] = self.data().indents;
        2 * cell.column() + by_row * cell.row() + by_layer * cell.layer()
    }

    /// The centre of a cell in space.
    pub fn centre(self, point: Point) -> Point {
        let (Data { basis, centres, .. }, [row, column, layer]) = (self.data(), point);
        let steps = [row, column.div_euclid(self.kinds() as i32), layer];
        let moved = [0, 1, 2].map(|axis| dot(basis.map(|vector| vector[axis]), steps));
        plus(centres[self.kind(point)], moved)
    }

    /// The cell with this centre.
    ///
    /// # Panics
    ///
    /// If no cell has that centre.
    pub fn cell_at(self, centre: Point) -> Point {
        let Data { basis: [a, b, c], centres, .. } = *self.data();
        let (duals, volume) = ([cross(b, c), cross(c, a), cross(a, b)], dot(cross(a, b), c));
        let solve = |(kind, &first): (i32, _)| {
            let [row, column, layer] = duals.map(|dual| dot(dual, minus(centre, first)));
            let is_whole = [row, column, layer].iter().all(|steps| steps % volume == 0);
            let column = column / volume * centres.len() as i32 + kind;
            is_whole.then_some([row / volume, column, layer / volume])
        };
        (0..).zip(centres).find_map(solve).expect("the point group keeps the lattice")
    }

    /// Where a rotation or a reflection of the lattice takes a cell.
    pub fn turn(self, transform: Transform, point: Point) -> Point {
        match self {
            Self::Square => transform.apply(point),
            _ => self.cell_at(transform.apply(self.centre(point))),
        }
    }

    /// The rotations and reflections of the lattice, the identity first. With `is_flat`, those of
    /// one layer, each once.
    pub(crate) fn point_group(self, is_flat: bool) -> impl Iterator<Item = Transform> + Clone {
        // Where the layer is itself a mirror, each of its motions has a twin that turns it over.
        let is_mirror = self.normal().iter().filter(|&&axis| axis != 0).count() == 1;
        Transform::all().filter(move |&transform| match self.side_up(transform) {
            _ if self.has_layers() && !is_flat => true,
            side => side == 1 || (side == -1 && !is_mirror),
        })
    }

    /// Whether a transform is a rotation in space or, with `is_flat`, within a layer.
    pub(crate) fn is_rotation(self, transform: Transform, is_flat: bool) -> bool {
        let handedness = if transform.is_rotation() { 1 } else { -1 };
        handedness == if is_flat { self.side_up(transform) } else { 1 }
    }

    /// Whether a transform exchanges left and right, and keeps top and bottom.
    pub(crate) fn is_flip(self, transform: Transform) -> bool {
        let right = self.basis()[1];
        let down = cross(right, self.normal());
        transform.apply(right) == minus([0; 3], right) && transform.apply(down) == down
    }

    fn normal(self) -> Point {
        cross(self.basis()[0], self.basis()[1])
    }

    /// 1 if a transform keeps the upper face of a layer up, -1 if it turns that face down, and 0 otherwise.
    fn side_up(self, transform: Transform) -> i32 {
        let normal = self.normal();
        dot(transform.apply(normal), normal) / dot(normal, normal)
    }
}
