//! Where the cells of a board lie in a picture, seen from above. Neighbours are one unit apart.

use crate::layout::Layout;
use crate::transform::{Point as Position, cell, cross, dot, point};
use crate::{Board, Cell};
/// A point or a step in a picture: `x` to the right, and `y` down the page.
pub type Point = euclid::default::Vector2D<f64>;

const MOST_CORNERS: usize = 6;

/// The centres, corners and sides of a board's cells in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Geometry<'b> {
    /// The board that is shown.
    pub board: &'b Board,
    /// The picture's right, down and up as directions of the lattice's space, each with its scale.
    axes: [(Position, f64); 3],
    origin: Point,
    /// The corner of the picture that is opposite the origin.
    pub extent: Point,
    /// The corners of the first kind of cell from its centre. The second kind is upside down.
    corners: [Point; MOST_CORNERS],
}

/// One side of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// The side's two corners, in clockwise order around the cell.
    pub ends: [Point; 2],
    /// The cell across the side, unless the side is at the edge of the board.
    pub neighbour: Option<Cell>,
    /// The neighbour, or else the cell that adjoins it from the opposite edge.
    pub beyond: Option<Cell>,
}

impl<'b> Geometry<'b> {
    /// The geometry in which the picture of the board starts at the origin.
    pub fn new(board: &'b Board) -> Self {
        let (layout, zero) = (board.layout(), Point::default());
        let ([down, right, _], sides) = (layout.basis(), Vec::from_iter(layout.beside([0; 3])));
        let up = cross(down, right);
        let length = |vector| f64::from(dot(vector, vector)).sqrt();
        let [first, second] = [[0; 3], sides[0]].map(|of| layout.centre(of));
        let unit = length([0, 1, 2].map(|axis| first[axis] - second[axis]));
        let axes = [right, cross(right, up), up].map(|axis| (axis, 1.0 / (length(axis) * unit)));
        let corners = [zero; MOST_CORNERS];
        let mut geometry = Self { board, axes, origin: zero, extent: zero, corners };
        let steps = Vec::from_iter(sides.iter().map(|&of| geometry.at(of) - geometry.at([0; 3])));
        for (number, &step) in steps.iter().enumerate() {
            let before = steps[(number + steps.len() - 1) % steps.len()];
            geometry.corners[number] = (before + step) * (0.5 / (1.0 + before.dot(step)));
        }
        let last = [board.rows(), board.columns(), 1].map(|side| side as i32 - 1);
        let frame = match layout {
            Layout::Square => vec![[0; 3], last],
            _ => board.cells().map(point).collect(),
        };
        let ends = frame.into_iter().flat_map(|of| geometry.corners_at(of)).map(|of| (of, of));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Self { origin: low, extent: high - low, ..geometry }
    }

    /// Whether the cells are squares.
    pub fn is_square(self) -> bool {
        self.board.layout() == Layout::Square
    }

    fn along(self, axis: usize, position: Position) -> f64 {
        let ((direction, scale), centre) = (self.axes[axis], self.board.layout().centre(position));
        (0..3).map(|of| f64::from(centre[of]) * f64::from(direction[of])).sum::<f64>() * scale
    }

    /// The centre of a cell that may be off the board.
    pub fn at(self, position: Position) -> Point {
        Point::new(self.along(0, position), self.along(1, position)) - self.origin
    }

    /// The centre of a cell.
    pub fn centre(self, cell: Cell) -> Point {
        self.at(point(cell))
    }

    /// How far a cell's centre is above those of the first layer.
    pub fn height(self, cell: Cell) -> f64 {
        self.along(2, point(cell)).abs()
    }

    /// The corners of a cell that may be off the board, clockwise from the top left.
    pub fn corners_at(self, position: Position) -> impl Iterator<Item = Point> {
        let sense = if self.board.layout().kind(position) == 0 { 1.0 } else { -1.0 };
        let (centre, count) = (self.at(position), self.board.layout().beside(position).len());
        self.corners.into_iter().take(count).map(move |corner| centre + corner * sense)
    }

    /// The sides of a cell. Each starts at the corner with its number.
    pub fn sides(self, of: Cell) -> impl ExactSizeIterator<Item = Side> {
        let (mut corners, around) = (self.corners, self.board.layout().beside(point(of)));
        corners.iter_mut().zip(self.corners_at(point(of))).for_each(|(slot, at)| *slot = at);
        let count = around.len();
        around.enumerate().map(move |(number, next)| Side {
            ends: [corners[number], corners[(number + 1) % count]],
            neighbour: Some(cell(next)).filter(|&next| self.board.contains(next)),
            beyond: self.board.at(next),
        })
    }
}
