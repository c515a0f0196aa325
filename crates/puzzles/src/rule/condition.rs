//! What a rule can ask of one group.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Pattern;
use crate::counts::{Counts, amount, between};

/// What must hold in a group of cells. It speaks of the cells that [count](crate::Rule::of).
///
/// A cell's *name* is that of the piece on it, or its own mark if the piece is named by its marks. Its
/// *value* is that name as a whole number, or else its mark. In a range of several values, an end at
/// `i64::MIN` or `i64::MAX` is open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// The number of cells that count is in this range.
    Count(RangeInclusive<u32>),
    /// The number of cells that count is one of these.
    Counts(Counts),
    /// Each [area](crate::Groups::Areas) has as many cells as its name says.
    CountIsName,
    /// Each connected set of the cells that count has one of these sizes, whatever their names.
    AreaSizes(Counts),
    /// The values add up to this.
    Sum(RangeInclusive<i64>),
    /// The product of the values is in this range. The product of no values is 1.
    Product(RangeInclusive<i64>),
    /// The group has two cells. Both count, and their values differ by this much.
    Difference(RangeInclusive<i64>),
    /// A sum, a product or a difference, with its least and its greatest value. `None` is an open end.
    Arithmetic(Operation, Option<i64>, Option<i64>),
    /// The group has two cells. Both count, and one value is this many times the other.
    Quotient(i64),
    /// No name occurs twice.
    Distinct,
    /// Each value is greater than those before it in the group.
    Increasing,
    /// This many values are greater than all those before them in the group.
    Maxima(Counts),
    /// The values are consecutive numbers, in any order.
    Consecutive,
    /// The lengths of the runs of cells that count, in order. A blocked cell ends a run.
    Runs(Vec<u32>),
    /// The names on the group's free cells, in order, are one of these lists. A cell that is empty
    /// or does not count has the name `.`.
    Allow(Vec<Vec<String>>),
    /// The names on the group's free cells, in order, fit this pattern. They are read as for `Allow`.
    Match(Pattern),
    /// No stretch of the group fits this pattern. A blocked cell ends a stretch.
    Avoid(Pattern),
    /// The cells that count hang together by their sides, within the group. An empty set of cells
    /// counts as connected.
    Connected,
    /// Each cell that counts is joined, through such cells of the group, to one that has a side on
    /// the edge of the board or on a blocked cell.
    ConnectedToRim,
}

/// What a [`Condition::Arithmetic`] does with the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// As in [`Condition::Sum`].
    Sum,
    /// As in [`Condition::Product`].
    Product,
    /// As in [`Condition::Difference`].
    Difference,
}

impl Condition {
    /// The form in which a rule keeps a condition, where all sums, products and differences are `Arithmetic`,
    /// and `Counts` has several ranges.
    pub(crate) fn normalised(self) -> Self {
        let (operation, (least, most)) = match self {
            Self::Sum(range) => (Operation::Sum, range.into_inner()),
            Self::Product(range) => (Operation::Product, range.into_inner()),
            Self::Difference(range) => (Operation::Difference, range.into_inner()),
            Self::Counts(counts) => return Self::counting(counts),
            other => return other,
        };
        let end = |end, open| (end != open || least == most).then_some(end);
        Self::Arithmetic(operation, end(least, i64::MIN), end(most, i64::MAX))
    }

    pub(crate) fn counting(counts: Counts) -> Self {
        counts.as_bounds().map_or(Self::Counts(counts), |(least, most)| Self::Count(least..=most))
    }

    /// The numbers of cells that may count, if that is what the condition is about.
    pub(crate) fn counts(&self) -> Option<Counts> {
        match self {
            Self::Count(range) => Some(range.clone().into()),
            Self::Counts(counts) => Some(counts.clone()),
            _ => None,
        }
    }

    /// The key that states this condition in a puzzle file.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Count(_) | Self::Counts(_) | Self::CountIsName | Self::AreaSizes(_) => "count",
            Self::Sum(_) | Self::Arithmetic(Operation::Sum, ..) => "sum",
            Self::Product(_) | Self::Arithmetic(Operation::Product, ..) => "product",
            Self::Difference(_) | Self::Arithmetic(Operation::Difference, ..) => "difference",
            Self::Quotient(_) => "quotient",
            Self::Distinct => "distinct",
            Self::Increasing => "increasing",
            Self::Runs(_) => "runs",
            Self::Allow(_) => "allow",
            Self::Maxima(_) => "maxima",
            Self::Consecutive => "consecutive",
            Self::Match(_) => "match",
            Self::Avoid(_) => "avoid",
            Self::Connected | Self::ConnectedToRim => "connected",
        }
    }

    pub(crate) fn needs_values(&self) -> bool {
        matches!(
            self,
            Self::Arithmetic(..)
                | Self::Quotient(_)
                | Self::Increasing
                | Self::Maxima(_)
                | Self::Consecutive
        )
    }

    /// Whether a number, or a list of numbers, says all of the condition beside its key.
    pub(crate) fn is_a_number(&self) -> bool {
        matches!(self, Self::Arithmetic(..) | Self::Quotient(_) | Self::Maxima(_) | Self::Runs(_))
            || self.counts().is_some()
    }

    /// Whether the condition is a pattern that asks where regions end.
    pub(crate) fn reads_regions(&self) -> bool {
        matches!(self, Self::Match(pattern) | Self::Avoid(pattern) if pattern.has_borders())
    }

    /// Whether the order of the group's cells matters.
    pub(crate) fn is_ordered(&self) -> bool {
        matches!(self, Self::Increasing | Self::Maxima(_) | Self::Runs(_) | Self::Allow(_))
            || matches!(self, Self::Match(_) | Self::Avoid(_))
    }

    /// Whether the condition is about the way that cells hang together, which no item can state.
    pub(crate) fn is_graph(&self) -> bool {
        matches!(self, Self::Connected | Self::ConnectedToRim | Self::AreaSizes(_))
    }

    /// Whether the condition can be read from the set of the values, if those are distinct.
    pub(crate) fn is_of_set(&self) -> bool {
        matches!(
            self,
            Self::Arithmetic(Operation::Sum | Operation::Product, ..) | Self::Consecutive
        )
    }

    /// Whether the condition holds in every group with this number of free cells, whatever lies on them.
    pub(crate) fn is_trivial(&self, cells: usize) -> bool {
        match self {
            Self::Count(range) => *range.start() == 0 && *range.end() as usize >= cells,
            Self::Arithmetic(_, None, None) => true,
            Self::Distinct | Self::Increasing | Self::Consecutive | Self::Connected => cells < 2,
            _ => false,
        }
    }

    /// The condition in words, for the group with this name. `counted` has the singular and the plural
    /// noun for a cell that counts. `among` names those cells, unless every covered cell counts.
    pub(crate) fn describe(&self, group: &str, counted: [&str; 2], among: Option<&str>) -> String {
        let has = match self {
            Self::Count(range) => amount(range.clone().into_inner(), counted[0], counted[1]),
            Self::Counts(counts) => counts.describe(counted[0], counted[1]),
            Self::AreaSizes(sizes) => sizes.describe("cell", "cells"),
            Self::ConnectedToRim => {
                return format!("the {} of {group} are joined to the rim", counted[1]);
            }
            Self::Connected => return format!("the {} of {group} are connected", counted[1]),
            Self::Sum(_) | Self::Product(_) | Self::Difference(_) => {
                return self.clone().normalised().describe(group, counted, among);
            }
            &Self::Arithmetic(_, least, most) => {
                format!("a {} of {}", self.key(), between(least, most))
            }
            Self::Quotient(quotient) => format!("a quotient of {quotient}"),
            Self::CountIsName => "as many cells as its name says".into(),
            Self::Maxima(counts) => {
                counts.describe("value above all before it", "values above all before them")
            }
            Self::Consecutive => "consecutive values".into(),
            Self::Match(pattern) => format!("the pattern `{pattern}`"),
            Self::Avoid(pattern) => format!("no stretch `{pattern}`"),
            Self::Distinct => "no name twice".into(),
            Self::Increasing => "increasing values".into(),
            Self::Runs(runs) if runs.is_empty() => "no runs".into(),
            Self::Runs(runs) => format!("the runs {}", runs.iter().join(" ")),
            Self::Allow(_) => "one of the allowed lists".into(),
        };
        // A count names the cells itself.
        let among = among.filter(|_| self.key() != "count");
        let among = among.map_or(String::new(), |cells| format!(" in its {cells}"));
        format!("{group} has {has}{among}")
    }
}
