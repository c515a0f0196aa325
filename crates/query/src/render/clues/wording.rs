//! A condition in the few characters that a clue has room for.

use std::collections::HashSet;

use dlx_puzzles::Condition;
use dlx_puzzles::plumbing::GroupClue;

/// The numbers of a condition, which are several only for runs.
pub(super) fn numbers(condition: &Condition) -> Vec<String> {
    match condition {
        Condition::Count(range) => vec![count(*range.start(), *range.end())],
        Condition::Sum(range) | Condition::Product(range) | Condition::Difference(range) => {
            vec![between(*range.start(), *range.end())]
        }
        Condition::Quotient(quotient) => vec![quotient.to_string()],
        Condition::Runs(runs) if runs.is_empty() => vec!["0".into()],
        Condition::Runs(runs) => runs.iter().map(u32::to_string).collect(),
        _ => Vec::new(),
    }
}

pub(in crate::render) fn count(least: u32, most: u32) -> String {
    match (least, most) {
        (_, u32::MAX) => between(least.into(), i64::MAX),
        (0, 1..) => between(i64::MIN, most.into()),
        _ => between(least.into(), most.into()),
    }
}

fn between(least: i64, most: i64) -> String {
    match (least, most) {
        _ if least == most => least.to_string(),
        (_, i64::MAX) => format!("≥{least}"),
        (i64::MIN, _) => format!("≤{most}"),
        _ => format!("{least}–{most}"),
    }
}

/// The word and the sign for what a condition's numbers measure, if it has any.
pub(super) fn measure(condition: &Condition) -> Option<(&'static str, &'static str)> {
    Some(match condition {
        Condition::Count(_) => ("count", ""),
        Condition::Sum(_) => ("sum", "+"),
        Condition::Product(_) => ("product", "×"),
        Condition::Difference(_) => ("difference", "−"),
        Condition::Quotient(_) => ("quotient", "÷"),
        Condition::Runs(_) => ("runs", ""),
        _ => return None,
    })
}

/// Writes clues that stand in like places, with no more than it takes to tell them apart.
pub(super) struct Wording {
    has_signs: bool,
    has_names: bool,
}

impl Wording {
    /// With `bare_sums`, sums go without their sign if there is nothing else.
    pub fn new<'c>(clues: impl Iterator<Item = &'c GroupClue>, bare_sums: bool) -> Self {
        let (mut has_signs, mut counted) = (!bare_sums, HashSet::new());
        for clue in clues.filter(|clue| measure(&clue.condition).is_some()) {
            has_signs |= !matches!(*clue.condition, Condition::Sum(_));
            counted.insert(&clue.of);
        }
        Self { has_signs, has_names: counted.len() > 1 }
    }

    pub fn text(&self, clue: &GroupClue) -> Option<String> {
        let ((_, sign), mut text) = (measure(&clue.condition)?, numbers(&clue.condition).join(","));
        if self.has_signs && clue.cells.len() > 1 {
            text += sign;
        }
        if self.has_names && !clue.of.is_empty() {
            text += &format!("({})", clue.of);
        }
        Some(text)
    }
}
