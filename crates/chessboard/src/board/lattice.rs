//! The lattices, the boards that have names on them, and the ways in which a board wraps.

use std::fmt;
use std::str::FromStr;

use super::layout::Layout;
use super::parse_sides;
use crate::{Board, Cell, Error};

/// How the cells of a board lie. On every lattice a cell has a row, a column and a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares, or cubes in layers.
    #[default]
    Square,
    /// Hexagons. Each row lies half a cell to the right of the one above.
    Hex,
    /// Triangles, which point down and up in turn. Each row starts half a side further right.
    Triangle,
    /// Balls in the closest cubic packing, each with 12 neighbours. A layer rests in the hollows of
    /// the one before it.
    Sphere,
}

/// The edges of a board that are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The last column adjoins the first, which makes a cylinder.
    Columns,
    /// The last row adjoins the first.
    Rows,
    /// The rows and the columns wrap, which makes a torus of each layer.
    Both,
    /// The layers of a box wrap too.
    All,
}

const NAMES: [(Lattice, &str); 4] = [
    (Lattice::Square, "square"),
    (Lattice::Hex, "hex"),
    (Lattice::Triangle, "triangle"),
    (Lattice::Sphere, "sphere"),
];

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

/// Reads `square`, `hex`, `triangle` or `sphere`.
impl FromStr for Lattice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        let unknown = || Error::syntax(text, "a lattice: write square, hex, triangle or sphere");
        known.map(|&(lattice, _)| lattice).ok_or_else(unknown)
    }
}

/// Reads `columns`, `rows`, `both` or `all`.
impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.trim().to_lowercase() {
            "columns" => Ok(Self::Columns),
            "rows" => Ok(Self::Rows),
            "both" => Ok(Self::Both),
            "all" => Ok(Self::All),
            _ => Err(Error::syntax(text, "a way to wrap: write columns, rows, both or all")),
        }
    }
}

/// A board with sides of `n`: its name, its layout, the box around it, and which cells it has.
type Named = (&'static str, Layout, fn(usize) -> [usize; 3], fn(usize, [usize; 3]) -> bool);

#[rustfmt::skip]
const NAMED: [Named; 6] = [
    ("hexagon", Layout::Hex, |n| [2 * n - 1, 2 * n - 1, 1], |n, [r, c, _]| (n..3 * n - 1).contains(&(r + c + 1))),
    ("triangle", Layout::Hex, |n| [n, n, 1], |n, [r, c, _]| r + c + 1 >= n),
    ("hexagon", Layout::Triangle, |n| [2 * n, 4 * n, 1], |n, [r, c, _]| (n..3 * n).contains(&(r + c.div_ceil(2)))),
    ("triangle", Layout::Triangle, |n| [n, 2 * n, 1], |n, [r, c, _]| r + c.div_ceil(2) >= n),
    ("pyramid", Layout::SquareStack, |n| [n; 3], |n, [r, c, layer]| r.max(c) + layer < n),
    ("tetrahedron", Layout::HexStack, |n| [n; 3], |n, [r, c, layer]| r + layer < n && r + c + 1 >= n),
];

impl Board {
    /// Reads a size or a name, for a board on this lattice.
    ///
    /// `RxC` is a parallelogram of hexagons, or of rhombi with two triangles each. `hexagon:N` and
    /// `triangle:N` have sides of N. `pyramid:N` and `tetrahedron:N` are stacks of balls.
    ///
    /// ```
    /// # use dlx_chessboard::{Board, Lattice};
    /// assert_eq!(Board::on(Lattice::Hex, "hexagon:3")?.free_count(), 19);
    /// assert_eq!(Board::on(Lattice::Triangle, "2x3")?.free_count(), 12);
    /// # Ok::<(), dlx_chessboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] for text of any other form, [`Error::Unfit`] if the lattice has no such
    /// board, and those of [`with_layers`](Self::with_layers).
    pub fn on(lattice: Lattice, text: &str) -> Result<Self, Error> {
        let syntax = || Error::syntax(text, "a board size such as 8, 6x10 or 3x4x5");
        let Some((name, side)) = text.split_once(':') else {
            let sides = parse_sides(text.split(['x', 'X', '×']).map(str::trim));
            let ([rows, columns, layers], layout) = (sides.ok_or_else(syntax)?, lattice.into());
            return Self::whole(layout, [rows, columns.saturating_mul(layout.kinds()), layers]);
        };
        let named = NAMED.iter().filter(|named| named.0.eq_ignore_ascii_case(name.trim()));
        let lattices = Vec::from_iter(named.clone().map(|named| named.1.lattice().to_string()));
        let side = parse_sides([side.trim()].into_iter()).filter(|_| !lattices.is_empty());
        let [side, ..] = side.ok_or_else(syntax)?;
        let Some((_, layout, sides, has)) = named.clone().find(|of| of.1.lattice() == lattice)
        else {
            let (name, lattices) = (name.trim().to_lowercase(), lattices.join(" or "));
            let message =
                format!("the {lattice} lattice has no {name}: choose the lattice {lattices}");
            return Err(Error::Unfit(message));
        };
        // A side that fits in one row cannot overflow the others.
        Self::new(1, side)?;
        Ok(Self::whole(*layout, sides(side))?.cut(|cell: Cell| has(side, cell.axes())))
    }

    /// Joins opposite edges, for shapes, attacks and rules. The shifts along them are symmetries.
    ///
    /// # Errors
    ///
    /// [`Error::Unfit`], unless the board is a whole rectangle or parallelogram.
    pub fn wrap(self, wrap: Wrap) -> Result<Self, Error> {
        if !self.is_whole() {
            let message = "only a whole parallelogram can wrap: give its size, and block any holes";
            return Err(Error::Unfit(message.into()));
        }
        Ok(self.with_wrap(Some(wrap)))
    }

    /// Sets or takes back [`Wrap::All`]. On a torus, the cells that the board lacks act as blocked ones.
    pub fn torus(self, torus: bool) -> Self {
        let wrap =
            if torus { Some(Wrap::All) } else { self.wrap.filter(|&wrap| wrap != Wrap::All) };
        self.with_wrap(wrap)
    }

    /// Which edges are joined, if any are.
    pub fn joined_edges(&self) -> Option<Wrap> {
        self.wrap
    }

    fn with_wrap(self, wrap: Option<Wrap>) -> Self {
        let wraps = wrap.map_or([false; 3], |wrap| {
            [wrap != Wrap::Columns, wrap != Wrap::Rows, wrap == Wrap::All && self.layers() > 1]
        });
        Self { wrap, wraps, ..self }
    }
}
