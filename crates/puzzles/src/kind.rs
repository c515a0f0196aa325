//! Kinds of pieces, and how their counts are written.

use std::ops::RangeInclusive;

use dlx_chessboard::transform::Transform;

use crate::shape::lookup;
use crate::{Error, Shape};

/// The least and the most of something. `u32::MAX` stands for no limit.
pub(crate) type Bounds = (u32, u32);
pub(crate) const ANY: Bounds = (0, u32::MAX);

/// Reads `N`, `A..B` with both ends included and either left out, or `any`.
pub(crate) fn parse_bounds(text: &str) -> Result<Bounds, Error> {
    let end = |part: &str, open| match part.trim() {
        "" => Some(open),
        number => number.parse().ok(),
    };
    let bounds = match text.split_once("..") {
        _ if text.trim().eq_ignore_ascii_case("any") => Some(ANY),
        Some((least, most)) => end(least, 0).zip(end(most.trim_start_matches('='), u32::MAX)),
        None => text.trim().parse().ok().map(|number| (number, number)),
    };
    bounds.filter(|(least, most)| least <= most).ok_or_else(|| {
        Error::syntax(text, "a count: write a number, a rising range such as 0..2, or any")
    })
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
}

impl Kind {
    /// One piece of this shape, which may be turned and flipped.
    pub fn new(shape: Shape) -> Self {
        Self { shape, shape_name: None, count: Copies::Between((1, 1)), turns: true, flips: true }
    }

    /// Reads a [`Shape`], or a set: `trominoes`, `tetrominoes`, `pentominoes`, `hexominoes` or
    /// `soma`. Then `:N`, `:A..B` or `:any` may say how many of each are used, or `:max` ask for
    /// [the most that fit](Self::max_count).
    ///
    /// # Errors
    ///
    /// If the text is none of those, or the shape is too large.
    pub fn parse_set(text: &str) -> Result<Vec<Self>, Error> {
        let (shapes, count) = text.split_once(':').unwrap_or((text, "1"));
        let count = Copies::parse(count)?;
        let kind = |(shape_name, shape)| Self { shape_name, count, ..Self::new(shape) };
        Ok(lookup(shapes)?.into_iter().map(kind).collect())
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
    /// anyway; a solid piece never becomes its mirror image.
    pub fn flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    pub(crate) fn orientations(&self, is_flat: bool) -> Vec<Shape> {
        let is_allowed = |turn: &Transform| match self.turns {
            true => turn.is_rotation() && (self.flips || !is_flat || turn.keeps_layers()),
            false => *turn == Transform::IDENTITY || (self.flips && *turn == Transform::FLIP),
        };
        let mut orientations = self.shape.images(Transform::all().filter(is_allowed));
        orientations.retain(|shape| !is_flat || shape.sides()[2] == 1);
        orientations
    }
}
