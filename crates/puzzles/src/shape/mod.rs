//! Polyforms: shapes of squares, cubes, hexagons, triangles or balls.

mod catalogue;
mod picture;
mod polyforms;
mod sets;

use std::str::FromStr;
use std::sync::Arc;

use dlx_chessboard::layout::Layout;
use dlx_chessboard::transform::{Point, Transform, cell, corners, minus, point};
use dlx_chessboard::{Board, Cell, Lattice};

use crate::limit::Limit;
use crate::{Error, Kind};
pub(crate) use catalogue::MIRRORED;
pub(crate) use picture::in_lines;
pub(crate) use sets::{Omission, read_set};

const EXPECTED: &str = "a shape: write a name (domino, L3, O4, Y5), a set (pentominoes, soma, \
                        tetracubes, tetrahexes, hexiamonds), a size (2x3) or a picture (ooo/.o.)";

/// A polyform in one orientation. Its cells need not touch.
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
    /// Ascending and not empty. No translation brings them nearer to the origin.
    points: Vec<Point>,
    /// For each point, or empty if none has a mark.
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
        let limit = Limit::SHAPE_CELLS;
        let cells: Vec<Cell> = cells.into_iter().take(limit.most + 1).collect();
        let is_far = |cell: &Cell| cell.row().max(cell.column()).max(cell.layer()) >= limit.most;
        match cells.len() {
            0 => Err(Error::Invalid("a shape needs at least one cell".into())),
            n if n > limit.most || cells.iter().any(is_far) => Err(limit.error()),
            _ if !layout.has_layers() && cells.iter().any(|cell| cell.layer() > 0) => {
                Err(Error::Invalid(format!("the {} lattice has no layers", layout.lattice())))
            }
            _ => Ok(Self::of(layout, cells.into_iter().map(point).collect())),
        }
    }

    pub(crate) fn of(layout: Layout, mut points: Vec<Point>) -> Self {
        let corner = layout.corner(points.iter().copied()).expect("a shape has a cell");
        points.iter_mut().for_each(|point| *point = minus(*point, corner));
        points.sort_unstable();
        points.dedup();
        Self { points, marks: Vec::new(), layout }
    }

    /// One square, which stands for one cell on every lattice.
    pub(crate) fn single() -> Self {
        Self::of(Layout::Square, vec![[0; 3]])
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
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
        self.moved(self.layout, |point| self.layout.turn(transform, point))
    }

    /// The shape as a board with another layout of its lattice names its cells.
    pub(crate) fn laid_out(&self, layout: Layout) -> Self {
        match self.layout.lattice() == layout.lattice() {
            true => self.moved(layout, |point| layout.cell_at(self.layout.centre(point))),
            false => self.moved(layout, |point| point),
        }
    }

    /// With left and right exchanged.
    fn mirrored(&self) -> Self {
        let flip = self.layout.point_group(true).find(|&turn| self.layout.is_flip(turn));
        self.transformed(flip.expect("every layer has that mirror"))
    }

    fn moved(&self, layout: Layout, image: impl Fn(Point) -> Point) -> Self {
        let points: Vec<_> = self.points.iter().map(|&point| image(point)).collect();
        let mut marked: Vec<_> = points.iter().zip(&self.marks).collect();
        marked.sort_unstable();
        let marks = marked.into_iter().map(|(_, mark)| mark.clone()).collect();
        Self { marks, ..Self::of(layout, points) }
    }

    pub(crate) fn is_in_layer(&self) -> bool {
        self.sides()[2] == 1
    }

    /// Whether it is of hexagons, triangles or balls, and lies in one plane. A hand can then make its
    /// mirror image by turning it over, though the lattice may have no such turn.
    pub(crate) fn is_own_image(&self) -> bool {
        let centre = |point| self.layout.centre(point);
        let step = |&point: &Point| minus(centre(point), centre(self.points[0])).map(i128::from);
        // The products pass 32 bits.
        let cross = |a: [i128; 3], b: [i128; 3]| {
            [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
        };
        let mut steps = self.points.iter().skip(1).map(step);
        let along = steps.next().unwrap_or_default();
        let normal = steps.by_ref().map(|to| cross(along, to)).find(|&normal| normal != [0; 3]);
        let height = |to: [i128; 3]| (0..3).map(|of| to[of] * normal.unwrap_or_default()[of]).sum();
        self.layout != Layout::Square && steps.map(height).all(|height: i128| height == 0)
    }

    /// The distinct images, ascending.
    pub(crate) fn images(&self, transforms: impl Iterator<Item = Transform>) -> Vec<Self> {
        let mut images: Vec<_> = transforms.map(|transform| self.transformed(transform)).collect();
        images.sort_unstable();
        images.dedup();
        images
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
            Err(dlx_chessboard::Error::BoardTooLarge) => Err(Limit::SHAPE_CELLS.error()),
            Err(unfit @ dlx_chessboard::Error::Unfit(_)) => Err(unfit.into()),
            Err(_) => Err(Error::syntax(text, EXPECTED)),
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[_; 1]>::try_from(catalogue::lookup(text, Kind::lattice_of(&[text]))?.members) {
            Ok([(_, shape)]) => Ok(shape),
            Err(_) => Err(Error::syntax(text, "one shape, but a set")),
        }
    }
}
