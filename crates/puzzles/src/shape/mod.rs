//! Polyominoes and polycubes.

mod catalogue;
mod picture;

use std::str::FromStr;

use dlx_chessboard::transform::{Point, Transform, corners, minus, point};
use dlx_chessboard::{Board, Cell};

use crate::Error;
use crate::limit::Limit;
pub(crate) use catalogue::lookup;

const EXPECTED: &str = "a shape: write a name (domino, L3, O4, Y5), a set (tetrominoes, pentominoes, \
                        hexominoes, soma), a size (2x3) or a picture (ooo/.o.)";

/// A polyomino or polycube in one orientation. Its cells need not touch.
///
/// As text it is a name such as `domino` or `Y5`, a size such as `2x3`, or a picture in which `o`,
/// `#` or `1` is a cell and `.` or `0` is none. `/` or a line end starts a row, and `//` or a line
/// `---` a layer.
///
/// ```
/// # use dlx_puzzles::Shape;
/// assert_eq!("T4".parse::<Shape>()?, "ooo/.o.".parse()?);
/// # Ok::<(), dlx_puzzles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// Ascending and not empty. The least coordinate along each axis is 0.
    points: Vec<Point>,
}

impl Shape {
    /// The shape of these cells, wherever they lie.
    ///
    /// # Errors
    ///
    /// If there are no cells or more than 100,000, or if a coordinate is that large.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let limit = Limit::SHAPE_CELLS;
        let cells: Vec<Cell> = cells.into_iter().take(limit.most + 1).collect();
        let is_far = |cell: &Cell| cell.row().max(cell.column()).max(cell.layer()) >= limit.most;
        match cells.len() {
            0 => Err(Error::Invalid("a shape needs at least one cell".into())),
            n if n > limit.most || cells.iter().any(is_far) => Err(limit.error()),
            _ => Ok(Self::of(cells.into_iter().map(point).collect())),
        }
    }

    pub(crate) fn of(mut points: Vec<Point>) -> Self {
        let (low, _) = corners(points.iter().copied()).expect("a shape has a cell");
        points.iter_mut().for_each(|point| *point = minus(*point, low));
        points.sort_unstable();
        points.dedup();
        Self { points }
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(crate) fn sides(&self) -> Point {
        let (_, high) = corners(self.points.iter().copied()).expect("a shape has a cell");
        high.map(|axis| axis + 1)
    }

    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        Self::of(self.points.iter().map(|&point| transform.apply(point)).collect())
    }

    /// The distinct images, ascending.
    pub(crate) fn images(&self, transforms: impl Iterator<Item = Transform>) -> Vec<Self> {
        let mut images: Vec<_> = transforms.map(|transform| self.transformed(transform)).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    fn from_size_or_picture(text: &str) -> Result<Self, Error> {
        if !text.contains(['x', 'X', '×']) {
            return picture::read(text);
        }
        match text.parse::<Board>() {
            Ok(size) => Self::new(size.free_cells()),
            Err(dlx_chessboard::Error::BoardTooLarge) => Err(Limit::SHAPE_CELLS.error()),
            Err(_) => Err(Error::syntax(text, EXPECTED)),
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[_; 1]>::try_from(lookup(text)?) {
            Ok([(_, shape)]) => Ok(shape),
            Err(_) => Err(Error::syntax(text, "one shape, but a set")),
        }
    }
}
