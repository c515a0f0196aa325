//! Where the cells of a board lie in a picture, seen from above. Neighbours are one unit apart.

use std::fmt::Write;

use dlx_chessboard::layout::{Direction, Layout};
use dlx_chessboard::transform::{Point as Position, cell, cross, dot, point};
use dlx_chessboard::{Board, Cell};
use dlx_puzzles::plumbing::Form;

use super::point::{Point, polyline};

const MOST_CORNERS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry<'b> {
    pub board: &'b Board,
    /// The picture's right, down and up as directions of the lattice's space, each with its scale.
    axes: [(Position, f64); 3],
    origin: Point,
    extent: Point,
    /// The corners of the first kind of cell from its centre. The second kind is upside down.
    corners: [Point; MOST_CORNERS],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// In clockwise order around the cell.
    pub ends: [Point; 2],
    /// There is none at the edge of the board.
    pub neighbour: Option<Cell>,
    /// The same, or the cell that adjoins it from the opposite edge.
    pub beyond: Option<Cell>,
}

impl<'b> Geometry<'b> {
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

    fn layout(self) -> Layout {
        self.board.layout()
    }

    pub fn is_square(self) -> bool {
        self.layout() == Layout::Square
    }

    /// The corner of the picture that is opposite the origin.
    pub fn extent(self) -> Point {
        self.extent
    }

    fn along(self, axis: usize, position: Position) -> f64 {
        let ((direction, scale), centre) = (self.axes[axis], self.layout().centre(position));
        (0..3).map(|of| f64::from(centre[of]) * f64::from(direction[of])).sum::<f64>() * scale
    }

    /// The centre of a cell that may be off the board.
    pub fn at(self, position: Position) -> Point {
        Point::new(self.along(0, position), self.along(1, position)) - self.origin
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.at(point(cell))
    }

    /// How far a cell's centre is above those of the first layer.
    pub fn height(self, cell: Cell) -> f64 {
        self.along(2, point(cell)).abs()
    }

    /// Clockwise from the top left.
    pub fn corners_at(self, position: Position) -> impl Iterator<Item = Point> {
        let sense = if self.layout().kind(position) == 0 { 1.0 } else { -1.0 };
        let (centre, count) = (self.at(position), self.layout().beside(position).len());
        self.corners.into_iter().take(count).map(move |corner| centre + corner * sense)
    }

    /// Each side starts at the corner with its number.
    pub fn sides(self, of: Cell) -> impl ExactSizeIterator<Item = Side> {
        let (mut corners, around) = (self.corners, self.layout().beside(point(of)));
        corners.iter_mut().zip(self.corners_at(point(of))).for_each(|(slot, at)| *slot = at);
        let count = around.len();
        around.enumerate().map(move |(number, next)| Side {
            ends: [corners[number], corners[(number + 1) % count]],
            neighbour: Some(cell(next)).filter(|&next| self.board.contains(next)),
            beyond: self.board.at(next),
        })
    }

    pub fn shared_side(self, cell: Cell, other: Cell) -> Option<Side> {
        self.sides(cell).find(|side| side.beyond == Some(other))
    }

    /// Where a small text starts in the top left of a cell, and how wide it may be.
    pub fn corner_text(self, cell: Cell) -> (Point, f64) {
        let room = if self.is_square() { 0.84 } else { 0.66 };
        (self.centre(cell) + Point::new(-room / 2.0, -0.3), room)
    }

    /// The position before a cell on the line of this form, or with `is_reversed` the one after it.
    pub fn before(self, form: Form, from: Position, is_reversed: bool) -> Position {
        let direction = match form {
            Form::Row | Form::RowSegment => Direction::Row,
            Form::Diagonal => Direction::Diagonal,
            _ => Direction::Column,
        };
        let step = if is_reversed { Layout::after } else { Layout::before };
        // A long diagonal of squares is known by its first cell.
        let corner = [from[0] - 1, from[1] + if from[1] == 0 { -1 } else { 1 }, from[2]];
        step(self.layout(), from, direction).unwrap_or(corner)
    }

    /// Whether the clues of such lines stand after their ends. Three directions then share no margin.
    pub fn is_reversed(self, form: Form) -> bool {
        form == Form::Column && !self.is_square()
    }

    /// Where the line through a cell meets the margin with its clues, and the step out into that.
    pub fn margin(self, form: Form, through: Cell) -> (Point, Point) {
        let back = |&from: &Position| self.before(form, from, self.is_reversed(form));
        let mut edge = point(through);
        while self.board.contains(cell(back(&edge))) {
            edge = back(&edge);
        }
        let (inside, outside) = (self.at(edge), self.at(back(&edge)));
        // A line of triangles zigzags, so it takes two steps to show its direction.
        let outwards = match self.is_square() {
            true => outside - inside,
            false => (self.at(back(&back(&edge))) - inside).unit(),
        };
        ((inside + outside) * 0.5, outwards)
    }

    /// Appends the path around some cells that follow each other in a row.
    pub fn push_run(self, first: Cell, length: usize, path: &mut String) {
        if self.is_square() {
            let _ = write!(path, "M{} {}h{length}v1h-{length}z", first.column(), first.row());
            return;
        }
        let [row, column, layer] = point(first);
        for column in column..column + length as i32 {
            *path += &(polyline(self.corners_at([row, column, layer])) + "z");
        }
    }

    /// Appends the path of a side.
    pub fn push_side(self, Side { ends: [from, to], .. }: Side, path: &mut String) {
        let (start, axis) = (from.min(to), if from.y == to.y { 'h' } else { 'v' });
        let _ = match self.is_square() {
            true => write!(path, "M{} {}{axis}1", start.x as usize, start.y as usize),
            false => write!(path, "M{from}L{to}"),
        };
    }

    pub fn cells_of(self, layer: usize) -> impl Iterator<Item = Cell> {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let cell = move |index| Cell::new(index / columns, index % columns).on_layer(layer);
        (0..rows * columns).map(cell).filter(move |&cell| self.board.contains(cell))
    }

    /// The path of the lines between the cells of a layer.
    pub fn grid(self, layer: usize) -> String {
        let (rows, columns, mut path) = (self.board.rows(), self.board.columns(), String::new());
        if self.is_square() {
            let across = (1..rows).map(|y| format!("M0 {y}h{columns}"));
            return across.chain((1..columns).map(|x| format!("M{x} 0v{rows}"))).collect();
        }
        for cell in self.cells_of(layer) {
            let inner = self.sides(cell).filter(|side| side.neighbour > Some(cell));
            inner.for_each(|side| self.push_side(side, &mut path));
        }
        path
    }
}
