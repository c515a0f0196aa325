//! Polyominoes and polycubes.

mod catalogue;
mod picture;

use std::str::FromStr;
use std::sync::Arc;

use dlx_chessboard::transform::{Point, Transform, cell, corners, minus, point};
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
    /// For each point, or empty if none has a mark.
    marks: Vec<Option<Arc<str>>>,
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
        Self { points, marks: Vec::new() }
    }

    pub(crate) fn single() -> Self {
        Self::of(vec![[0; 3]])
    }

    /// The shape with these marks on its cells, which are given in reading order.
    pub(crate) fn with_marks(self, marks: &[Option<Arc<str>>]) -> Self {
        let mut order: Vec<_> = (0..self.area()).collect();
        order.sort_by_key(|&position| cell(self.points[position]));
        let mut marked: Vec<_> = order.into_iter().zip(marks).collect();
        marked.sort_unstable();
        marked.retain(|_| marks.iter().any(Option::is_some));
        Self { marks: marked.into_iter().map(|(_, mark)| mark.clone()).collect(), ..self }
    }

    /// The mark of the cell at this position among the [`points`](Self::points).
    pub(crate) fn mark(&self, position: usize) -> Option<&str> {
        self.marks.get(position)?.as_deref()
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(Option::as_deref)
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
        let points: Vec<_> = self.points.iter().map(|&point| transform.apply(point)).collect();
        let mut marked: Vec<_> = points.iter().zip(&self.marks).collect();
        marked.sort_unstable();
        let marks = marked.into_iter().map(|(_, mark)| mark.clone()).collect();
        Self { marks, ..Self::of(points) }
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
