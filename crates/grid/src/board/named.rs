//! Boards by their sizes and names.

use super::{Board, parse_sides};
use crate::layout::Layout;
use crate::{Cell, Error, Lattice};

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
    /// # use dlx_grid::{Board, Lattice};
    /// assert_eq!(Board::on(Lattice::Hex, "hexagon:3")?.free_count(), 19);
    /// assert_eq!(Board::on(Lattice::Triangle, "2x3")?.free_count(), 12);
    /// # Ok::<(), dlx_grid::Error>(())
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
}
