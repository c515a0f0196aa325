//! Where the cells of one layer lie in a picture. Nothing else that draws solutions knows that they
//! are squares.

use std::fmt::Write;

use dlx_chessboard::Cell;
use dlx_puzzles::plumbing::Form;

use super::point::Point;

/// The corners of a cell from its centre, clockwise from the top left.
const CORNERS: [Point; 4] =
    [Point::new(-0.5, -0.5), Point::new(0.5, -0.5), Point::new(0.5, 0.5), Point::new(-0.5, 0.5)];
/// The rows and columns to the neighbour beyond the side that starts at each corner.
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    rows: usize,
    columns: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// In clockwise order around the cell.
    pub ends: [Point; 2],
    /// There is none at the edge of the board.
    pub neighbour: Option<Cell>,
}

impl Geometry {
    pub fn new([rows, columns, _]: [usize; 3]) -> Self {
        Self { rows, columns }
    }

    /// The corner of the board that is opposite the origin.
    pub fn extent(self) -> Point {
        Point::new(self.columns as f64, self.rows as f64)
    }

    pub fn centre(self, cell: Cell) -> Point {
        Point::new(cell.column() as f64 + 0.5, cell.row() as f64 + 0.5)
    }

    /// Clockwise from the top left.
    pub fn corners(self, cell: Cell) -> impl Iterator<Item = Point> {
        CORNERS.into_iter().map(move |corner| self.centre(cell) + corner)
    }

    /// Each side starts at the corner with its number.
    pub fn sides(self, cell: Cell) -> impl ExactSizeIterator<Item = Side> {
        STEPS.into_iter().enumerate().map(move |(number, (down, right))| {
            let row = cell.row().checked_add_signed(down).filter(|&row| row < self.rows);
            let column = cell.column().checked_add_signed(right).filter(|&of| of < self.columns);
            let ends = [number, (number + 1) % 4].map(|end| self.centre(cell) + CORNERS[end]);
            let neighbour = |(row, column)| Cell::new(row, column).on_layer(cell.layer());
            Side { ends, neighbour: row.zip(column).map(neighbour) }
        })
    }

    pub fn shared_side(self, cell: Cell, other: Cell) -> Option<Side> {
        self.sides(cell).find(|side| side.neighbour == Some(other))
    }

    /// Where a small text starts in the top left of a cell, and how wide it may be.
    pub fn corner_text(self, cell: Cell) -> (Point, f64) {
        (self.centre(cell) + Point::new(-0.42, -0.3), 0.84)
    }

    /// The first cell of the line of this form through a cell, and the step along it. A diagonal is
    /// known by its first cell.
    pub fn line(self, form: Form, cell: Cell) -> (Cell, Point) {
        let (first, step) = match form {
            Form::Row | Form::RowSegment => (Cell::new(cell.row(), 0), Point::new(1.0, 0.0)),
            Form::Diagonal => (cell, Point::new(if cell.column() == 0 { 1.0 } else { -1.0 }, 1.0)),
            _ => (Cell::new(0, cell.column()), Point::new(0.0, 1.0)),
        };
        (first.on_layer(cell.layer()), step)
    }

    /// The last row or column has this cell, and the step leads off the board across it.
    pub fn last_line(self, form: Form) -> (Cell, Point) {
        match form {
            Form::Row => (Cell::new(self.rows - 1, 0), Point::new(0.0, 1.0)),
            _ => (Cell::new(0, self.columns - 1), Point::new(1.0, 0.0)),
        }
    }

    /// From the centre of the cell before a segment to that of the half which has its clue.
    pub fn half(self, form: Form) -> Point {
        Point::new(0.21, -0.21) * if form == Form::RowSegment { 1.0 } else { -1.0 }
    }

    /// Appends the path around some cells that follow each other in a row.
    pub fn push_run(self, first: Cell, length: usize, path: &mut String) {
        let _ = write!(path, "M{} {}h{length}v1h-{length}z", first.column(), first.row());
    }

    /// Appends the path of a side.
    pub fn push_side(self, Side { ends: [from, to], .. }: Side, path: &mut String) {
        let (start, axis) = (from.min(to), if from.y == to.y { 'h' } else { 'v' });
        let _ = write!(path, "M{} {}{axis}1", start.x as usize, start.y as usize);
    }

    /// The path of the lines between the cells.
    pub fn grid(self) -> String {
        let Self { rows, columns } = self;
        let across = (1..rows).map(|y| format!("M0 {y}h{columns}"));
        across.chain((1..columns).map(|x| format!("M{x} 0v{rows}"))).collect()
    }
}
