//! Polyforms: shapes of squares, cubes, hexagons, triangles or balls.

mod catalogue;
mod marks;
mod orientations;
mod picture;
mod polyforms;

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use crate::layout::Layout;
use crate::transform::{Point, Transform, cell, corners, minus, point};
use crate::{Board, Cell, Error, Lattice};
pub use catalogue::{MIRRORED, Shapes, fitted, lattice_of, lookup};

/// The most cells that a shape may have, which is also its longest side.
pub const MAX_AREA: usize = 100_000;
/// The most shapes that a set may have.
pub const MAX_MEMBERS: usize = 1000;

const CELLS: &str = "cells in the shapes";
const EXPECTED: &str = "a shape: write a name (domino, L3, O4, Y5), a set (pentominoes, soma, \
                        tetracubes, tetrahexes, hexiamonds), a size (2x3) or a picture (ooo/.o.)";

/// A polyform in one orientation. Its cells need not touch.
///
/// As text it is a name such as `domino` or `Y5`, a size such as `2x3`, or a picture in which `o`,
/// `#` or `1` is a cell and `.` or `0` is none. `/` or a line end starts a row, and `//` or a line
/// `---` a layer.
///
/// ```
/// # use dlx_grid::Shape;
/// assert_eq!("T4".parse::<Shape>()?, "ooo/.o.".parse()?);
/// # Ok::<(), dlx_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// There is at least one point. They ascend, and no translation brings them nearer to the origin.
    points: Vec<Point>,
    /// The mark of each point, or nothing if no point has one.
    marks: Vec<Option<Arc<str>>>,
    layout: Layout,
}

impl Shape {
    /// The shape of these squares or cubes, wherever they lie.
    ///
    /// # Errors
    ///
    /// If there are no cells or more than 100,000, or if a coordinate is that large.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::on(Lattice::Square, cells)
    }

    /// The shape of these cells of a board `RxC` or `RxCxL` on a lattice.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if the lattice lacks a cell's layer.
    pub fn on(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::checked(lattice.into(), cells)
    }

    fn checked(layout: Layout, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let cells: Vec<Cell> = cells.into_iter().take(MAX_AREA + 1).collect();
        let is_far = |cell: &Cell| cell.row().max(cell.column()).max(cell.layer()) >= MAX_AREA;
        match cells.len() {
            0 => Err(Error::Unfit("a shape needs at least one cell".into())),
            n if n > MAX_AREA || cells.iter().any(is_far) => {
                Err(Error::past_limit(MAX_AREA, CELLS))
            }
            _ if !layout.has_layers() && cells.iter().any(|cell| cell.layer() > 0) => {
                Err(Error::Unfit(format!("the {} lattice has no layers", layout.lattice())))
            }
            _ => Ok(Self::of(layout, cells.into_iter().map(point).collect())),
        }
    }

    /// The shape of some cells of a board with this layout, and the corner from which it lies there.
    ///
    /// # Panics
    ///
    /// If there is no cell.
    pub fn with_corner(layout: Layout, cells: impl IntoIterator<Item = Cell>) -> (Self, Point) {
        let points = Vec::from_iter(cells.into_iter().map(point));
        let corner = layout.corner(points.iter().copied()).expect("a shape has a cell");
        (Self::of(layout, points), corner)
    }

    fn of(layout: Layout, mut points: Vec<Point>) -> Self {
        let corner = layout.corner(points.iter().copied()).expect("a shape has a cell");
        points.iter_mut().for_each(|point| *point = minus(*point, corner));
        points.sort_unstable();
        points.dedup();
        Self { points, marks: Vec::new(), layout }
    }

    /// One square, which stands for one cell on every lattice.
    pub fn single() -> Self {
        Self::of(Layout::Square, vec![[0; 3]])
    }

    /// The layout in which the shape's points are given.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The shape with these marks on its cells, which are given in reading order.
    pub fn with_marks(self, marks: &[Option<Arc<str>>]) -> Self {
        let order = (0..self.area()).sorted_by_key(|&position| cell(self.points[position]));
        let marked = order.zip(marks).filter(|_| marks.iter().any(Option::is_some));
        Self { marks: marked.sorted_unstable().map(|(_, mark)| mark.clone()).collect(), ..self }
    }

    /// The mark of the cell at this position among the [`points`](Self::points).
    pub fn mark(&self, position: usize) -> Option<&str> {
        self.marks.get(position)?.as_deref()
    }

    /// The marks that the shape's cells have.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(Option::as_deref)
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.points.len()
    }

    /// The shape's cells, ascending, as near to the origin as a translation can bring them.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The rows, columns and layers that the shape spans.
    pub fn sides(&self) -> Point {
        let (_, high) = corners(self.points.iter().copied()).expect("a shape has a cell");
        high.map(|axis| axis + 1)
    }

    /// The shape's image under a rotation or a reflection of its lattice.
    pub fn transformed(&self, transform: Transform) -> Self {
        self.moved(self.layout, |point| self.layout.turn(transform, point))
    }

    /// The shape with left and right exchanged.
    fn mirrored(&self) -> Self {
        let flip = self.layout.point_group(true).find(|&turn| self.layout.is_flip(turn));
        self.transformed(flip.expect("every layer has that mirror"))
    }

    fn moved(&self, layout: Layout, image: impl Fn(Point) -> Point) -> Self {
        let points: Vec<_> = self.points.iter().map(|&point| image(point)).collect();
        let marked = points.iter().zip(&self.marks).sorted_unstable();
        Self { marks: marked.map(|(_, mark)| mark.clone()).collect(), ..Self::of(layout, points) }
    }

    /// The distinct images of the shape under these transforms, ascending.
    fn images(&self, transforms: impl Iterator<Item = Transform>) -> Vec<Self> {
        transforms.map(|transform| self.transformed(transform)).sorted_unstable().dedup().collect()
    }

    fn from_size_or_picture(text: &str, lattice: Lattice) -> Result<Self, Error> {
        if !text.contains(['x', 'X', '×']) {
            return match lattice {
                Lattice::Square => picture::read(text),
                _ => picture::read_staggered(text, lattice),
            };
        }
        match Board::on(lattice, text) {
            Ok(size) => Self::checked(size.layout(), size.free_cells()),
            Err(Error::BoardTooLarge) => Err(Error::past_limit(MAX_AREA, CELLS)),
            Err(unfit @ Error::Unfit(_)) => Err(unfit),
            Err(_) => Err(Error::syntax(text, EXPECTED)),
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[_; 1]>::try_from(lookup(text, lattice_of(text).unwrap_or_default())?.members) {
            Ok([(_, shape)]) => Ok(shape),
            Err(_) => Err(Error::syntax(text, "one shape, but a set")),
        }
    }
}
