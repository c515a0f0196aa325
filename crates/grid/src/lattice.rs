//! The lattices, and the ways in which a board wraps.

use std::fmt;
use std::str::FromStr;

use crate::Error;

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
