//! What a rule can ask of one group.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::kind::Bounds;

/// What must hold in a group of cells. It speaks of the cells that [count](crate::Rule::of).
///
/// A cell's *name* is that of the piece on it, and its *value* is that name as a whole number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// So many cells count.
    Count(RangeInclusive<u32>),
    /// The values add up to this.
    Sum(RangeInclusive<i64>),
    /// The values multiply to this. No values multiply to 1.
    Product(RangeInclusive<i64>),
    /// The group has two cells. Both count, and their values differ by this much.
    Difference(RangeInclusive<i64>),
    /// The group has two cells. Both count, and one value is this many times the other.
    Quotient(i64),
    /// No name occurs twice.
    Distinct,
    /// Each value is greater than those before it in the group.
    Increasing,
    /// The lengths of the runs of cells that count, in order. A blocked cell ends a run.
    Runs(Vec<u32>),
    /// The names on the group's free cells, in order, are one of these lists. A cell that is empty
    /// or does not count has the name `.`.
    Allow(Vec<Vec<String>>),
    /// The cells that count hang together by their sides, within the group. No cells do, too.
    Connected,
}

impl Condition {
    /// The key of a puzzle file that states it.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Count(_) => "count",
            Self::Sum(_) => "sum",
            Self::Product(_) => "product",
            Self::Difference(_) => "difference",
            Self::Quotient(_) => "quotient",
            Self::Distinct => "distinct",
            Self::Increasing => "increasing",
            Self::Runs(_) => "runs",
            Self::Allow(_) => "allow",
            Self::Connected => "connected",
        }
    }

    pub(crate) fn needs_values(&self) -> bool {
        use Condition::*;
        matches!(self, Sum(_) | Product(_) | Difference(_) | Quotient(_) | Increasing)
    }

    /// Whether it holds in every group with so many free cells, whatever lies on them.
    pub(crate) fn is_trivial(&self, cells: usize) -> bool {
        match self {
            Self::Count(range) => *range.start() == 0 && *range.end() as usize >= cells,
            Self::Sum(range) | Self::Product(range) => *range == (i64::MIN..=i64::MAX),
            Self::Distinct | Self::Increasing | Self::Connected => cells < 2,
            _ => false,
        }
    }

    /// In words, for a group with this name. `counted` are the singular and the plural for a cell
    /// that counts, and `among` is the plural again unless those are all the covered cells.
    pub(crate) fn describe(&self, group: &str, counted: [&str; 2], among: Option<&str>) -> String {
        let among = among.map_or(String::new(), |cells| format!(" in its {cells}"));
        let has = match self {
            Self::Count(range) => {
                let cells = amount((*range.start(), *range.end()), counted[0], counted[1]);
                return format!("{group} has {cells}");
            }
            Self::Connected => return format!("the {} of {group} are connected", counted[1]),
            Self::Sum(range) => format!("a sum of {}", between(range)),
            Self::Product(range) => format!("a product of {}", between(range)),
            Self::Difference(range) => format!("a difference of {}", between(range)),
            Self::Quotient(quotient) => format!("a quotient of {quotient}"),
            Self::Distinct => "no name twice".into(),
            Self::Increasing => "increasing values".into(),
            Self::Runs(runs) if runs.is_empty() => "no runs".into(),
            Self::Runs(runs) => format!("the runs {}", spaced(runs)),
            Self::Allow(_) => "one of the allowed lists".into(),
        };
        format!("{group} has {has}{among}")
    }
}

pub(super) fn spaced(words: &[impl Display]) -> String {
    words.iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

fn between(range: &RangeInclusive<i64>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, i64::MAX) => format!("at least {least}"),
        (i64::MIN, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}

/// So many of something, in words.
pub(crate) fn amount(bounds: Bounds, singular: &str, plural: &str) -> String {
    let counted = |number| format!("{number} {}", if number == 1 { singular } else { plural });
    match bounds {
        (least, most) if least == most => counted(least),
        (least, u32::MAX) => format!("at least {}", counted(least)),
        (0, most) => format!("at most {}", counted(most)),
        (least, most) => format!("{least} to {}", counted(most)),
    }
}
