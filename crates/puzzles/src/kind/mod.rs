//! Kinds of pieces, and how their counts are written.

mod rules;
mod sets;

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use dlx_chessboard::{Cell, Piece};
use dlx_grid::layout::Layout;

use crate::{Error, Shape};
pub use rules::Targets;
pub(crate) use rules::{Cost, Group, HIGHEST_COST, Quotas, Rules, Sizes};
pub(crate) use sets::{Omission, read_set};

/// The name of a cell without a piece.
pub(crate) const EMPTY_NAME: &str = ".";

/// A name is drawn in its piece's cells and repeated in the names of items, so it must be short.
const LONGEST_NAME: usize = 16;

/// The least and the most of something. `u32::MAX` stands for no limit.
pub(crate) type Bounds = (u32, u32);
pub(crate) const ANY: Bounds = (0, u32::MAX);

/// Reads `N`, `A..B` with both ends included and either left out, or `any`. An open end is `None`.
pub(crate) fn parse_range<T: FromStr + Copy + Ord>(text: &str) -> Option<(Option<T>, Option<T>)> {
    let end = |part: &str| match part.trim() {
        "" => Some(None),
        number => number.parse().ok().map(Some),
    };
    let range = match text.split_once("..") {
        _ if text.trim().eq_ignore_ascii_case("any") => Some((None, None)),
        Some((least, most)) => end(least).zip(end(most.trim_start_matches('='))),
        None => text.trim().parse().ok().map(|number| (Some(number), Some(number))),
    };
    range.filter(|&(least, most)| most.is_none() || least <= most)
}

pub(crate) fn parse_bounds(text: &str) -> Result<Bounds, Error> {
    let bounds =
        |(least, most): (Option<_>, Option<_>)| (least.unwrap_or(ANY.0), most.unwrap_or(ANY.1));
    parse_range(text).map(bounds).ok_or_else(|| {
        Error::syntax(text, "a count: write a number, a rising range such as 0..2, or any")
    })
}

/// Refuses a name or a mark that could not stand in a picture. `what` says which it is.
pub(crate) fn check_name(name: &str, what: &str) -> Result<(), Error> {
    let is_reserved = |mark: char| {
        mark.is_whitespace() || mark.is_control() || ",;|\":@\u{fffe}\u{ffff}".contains(mark)
    };
    let has_length = (1..=LONGEST_NAME).contains(&name.chars().count());
    let is_sign = name == EMPTY_NAME || (what != "a mark" && ["-", "+", "#"].contains(&name));
    if !has_length || name.contains(is_reserved) || is_sign {
        return Err(Error::Invalid(format!("this cannot be {what}")));
    }
    Ok(())
}

/// Shapes that follow from the sizes on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Rectangles,
    Polyominoes,
}

/// How many copies of a kind a solution has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Copies {
    Between(Bounds),
    Max,
}

impl Copies {
    /// Reads `max`, or what [`parse_bounds`] does.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("max") {
            return Ok(Self::Max);
        }
        parse_bounds(text).map(Self::Between).map_err(|_| {
            Error::syntax(text, "a count: write a number, a rising range such as 0..2, any or max")
        })
    }

    pub fn bounds(self) -> Bounds {
        match self {
            Self::Between(bounds) => bounds,
            Self::Max => ANY,
        }
    }
}

/// A kind of piece: a shape, how it may be turned, and how many copies are used.
///
/// Copies are alike, so exchanging two does not make another solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub(crate) shape: Shape,
    /// The shape's name in the catalogue.
    pub(crate) shape_name: Option<String>,
    pub(crate) count: Copies,
    turns: bool,
    flips: bool,
    /// Whether it is of a one-sided set, and so is never turned over.
    pub(crate) is_one_sided: bool,
    pub(crate) name: Option<String>,
    /// The mark of each cell of the shape in reading order, or nothing if it has no marks.
    pub(crate) marks: Vec<Option<Arc<str>>>,
    /// The family of shapes that takes the place of `shape`, if the kind has sizes to go by.
    pub(crate) family: Option<Family>,
    pub(crate) rules: Rules,
}

impl Kind {
    /// One piece of this shape, which may be turned and flipped.
    pub fn new(shape: Shape) -> Self {
        let (shape_name, is_one_sided, name, marks, family, rules) = Default::default();
        let (count, turns, flips) = (Copies::Between((1, 1)), true, true);
        Self { shape, shape_name, count, turns, flips, is_one_sided, name, marks, family, rules }
    }

    /// Any number of rectangles, or in a box of cuboids, with these [`sizes`](Self::sizes).
    pub fn rectangles(sizes: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        Self::of_family(Family::Rectangles).sizes(sizes)
    }

    /// Any number of pieces of any connected shape, with these [`sizes`](Self::sizes). Where too many
    /// shapes fit, a solution has the larger pieces as single cells: see [`Puzzle::assemble`](crate::Puzzle::assemble).
    pub fn polyominoes(sizes: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        Self::of_family(Family::Polyominoes).sizes(sizes)
    }

    pub(crate) fn of_family(family: Family) -> Self {
        Self { family: Some(family), count: Copies::Between(ANY), ..Self::new(Shape::single()) }
    }

    /// How many copies a solution has. `0..=u32::MAX` is any number.
    pub fn count(self, count: RangeInclusive<u32>) -> Self {
        Self { count: Copies::Between(count.into_inner()), ..self }
    }

    /// A solution has the most copies that fit. With several such kinds, it has the most in all.
    /// [`Puzzle::with_most_copies`](crate::Puzzle::with_most_copies) finds that number.
    pub fn max_count(self) -> Self {
        Self { count: Copies::Max, ..self }
    }

    /// Whether the piece may be rotated: in the plane of a flat board, or in all 24 ways in a box.
    pub fn turns(self, turns: bool) -> Self {
        Self { turns, ..self }
    }

    /// Whether the piece may be turned over from left to right. In a box that is one of the turns
    /// anyway; a solid piece never becomes its mirror image. Nor does a piece of a one-sided set.
    pub fn flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// The name by which solutions, givens and rules know it. It has 1 to 16 characters, with no
    /// space and none of `,;|":@`, and is not just `.`, `-`, `+` or `#`.
    pub fn name(self, name: impl ToString) -> Self {
        Self { name: Some(name.to_string()), ..self }
    }

    /// A mark for each cell of the shape in reading order, which turns with it; `.` is none. A
    /// [marked cell](crate::Puzzle::set_mark) of the board takes only a cell with its mark.
    pub fn marks(self, marks: impl IntoIterator<Item = impl ToString>) -> Self {
        let mark = |mark: String| (mark != EMPTY_NAME).then(|| mark.into());
        Self { marks: marks.into_iter().map(|of| mark(of.to_string())).collect(), ..self }
    }

    /// How each cell of the piece attacks. Attacks pass over other pieces.
    pub fn moves(mut self, piece: Piece) -> Self {
        self.rules.moves = Some(piece);
        self
    }

    /// The kinds that the piece may attack; by default, none.
    pub fn may_attack(mut self, targets: Targets) -> Self {
        self.rules.may_attack = targets.into();
        self
    }

    /// Whether each copy lies in one [region](crate::Puzzle::add_region).
    pub fn within_region(mut self, within_region: bool) -> Self {
        self.rules.within_region = within_region;
        self
    }

    /// Numbers on cells of the board. Each copy covers exactly one, which is its number of cells,
    /// and each is covered by a kind that has it. Of two on one cell, the later one stays.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        self.rules.sizes = Some(Arc::new(sizes.into_iter().collect()));
        self
    }

    /// What each copy costs, up to 10¹².
    pub fn cost(mut self, cost: u64) -> Self {
        self.rules.cost = Some(Cost::Each(cost));
        self
    }

    /// A cost of up to 10¹² for each cell of the board in reading order, blocked ones too. A copy
    /// costs the sum over its cells.
    pub fn cell_costs(mut self, costs: impl IntoIterator<Item = u64>) -> Self {
        self.rules.cost = Some(Cost::ByCell(costs.into_iter().collect()));
        self
    }

    /// Its marks as one word, such as `12` or `10-11`.
    pub(crate) fn spelled_marks(&self) -> String {
        let marks: Vec<&str> = self.marks.iter().flatten().map(|mark| &**mark).collect();
        marks.join(if marks.iter().all(|mark| mark.chars().count() == 1) { "" } else { "-" })
    }

    /// The ways in which it can lie on a board, ascending.
    pub(crate) fn orientations(&self, layout: Layout, is_flat: bool) -> Vec<Shape> {
        let marked = self.shape.clone().with_marks(&self.marks);
        marked.orientations(layout, is_flat, self.turns, self.flips && !self.is_one_sided)
    }
}
