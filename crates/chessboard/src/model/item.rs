//! The keys of the model's items.

use std::fmt;

/// An item of a placement's exact-cover model. Numbers count from 0.
///
/// `Display` gives a short name for DLX text, which counts from 1: `k`, `r1`, `c1`, `l1`, `n1`,
/// `p1`, `d1`, `x1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Item {
    /// Every option covers this item, whose bounds are the number of pieces. It is left out where
    /// lines that must all be used already fix that number.
    Pieces,
    /// A whole row of a flat board without walls.
    Row(usize),
    /// A whole column of a flat board without walls.
    Column(usize),
    /// Any other line of a ride: a diagonal, a stretch between walls, or a line through a box.
    Line(usize),
    /// Cells that are all a leap apart: a king's 2×2 block, or a pair.
    Near(usize),
    /// The required cell with this number, in reading order.
    Required(usize),
    /// The free cell with this number, in reading order, is attacked or occupied.
    Dominated(usize),
    /// An item of your own. This crate never uses one.
    Extra(usize),
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, number) = match *self {
            Self::Pieces => return f.write_str("k"),
            Self::Row(number) => ('r', number),
            Self::Column(number) => ('c', number),
            Self::Line(number) => ('l', number),
            Self::Near(number) => ('n', number),
            Self::Required(number) => ('p', number),
            Self::Dominated(number) => ('d', number),
            Self::Extra(number) => ('x', number),
        };
        write!(f, "{letter}{}", number as u128 + 1)
    }
}
