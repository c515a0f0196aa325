//! A condition in the few characters that a clue has room for.

use std::collections::{BTreeMap, BTreeSet};

use dlx_grid::Cell;
use dlx_puzzles::clues::GroupClue;
use dlx_puzzles::{Condition, Counts, Operation};

/// The word and the sign for what a condition measures, and its numbers, which are several only for runs.
fn measure(condition: &Condition) -> Option<(&'static str, &'static str, Vec<String>)> {
    Some(match condition {
        Condition::Count(range) => ("count", "#", vec![count(*range.start(), *range.end())]),
        Condition::Counts(numbers) => ("count", "#", vec![counts(numbers)]),
        Condition::Maxima(numbers) => ("maxima", "↑", vec![counts(numbers)]),
        &Condition::Arithmetic(operation, least, most) => match operation {
            Operation::Sum => ("sum", "+", vec![between(least, most)]),
            Operation::Product => ("product", "×", vec![between(least, most)]),
            Operation::Difference => ("difference", "−", vec![between(least, most)]),
            _ => return None,
        },
        Condition::Quotient(quotient) => ("quotient", "÷", vec![quotient.to_string()]),
        Condition::Runs(runs) if runs.is_empty() => ("runs", "", vec!["0".into()]),
        Condition::Runs(runs) => ("runs", "", runs.iter().map(u32::to_string).collect()),
        _ => return None,
    })
}

/// The texts of the clues that `place` gives a cell, with no more than it takes to tell them apart.
pub(super) fn texts(
    clues: &[GroupClue],
    place: impl Fn(&GroupClue) -> Option<Cell>,
) -> BTreeMap<Cell, Vec<String>> {
    let placed = clues.iter().filter_map(|of| Some((of, place(of)?, measure(&of.condition)?)));
    let placed = Vec::from_iter(placed);
    let words = BTreeSet::from_iter(placed.iter().map(|(.., (word, ..))| *word));
    // A solver takes a bare number for a count, a sum or a run.
    let has_signs =
        words.len() > 1 || words.iter().any(|of| !["count", "sum", "runs"].contains(of));
    let mut numbered = clues.iter().filter(|clue| measure(&clue.condition).is_some());
    let has_names = numbered.next().is_some_and(|first| numbered.any(|clue| clue.of != first.of));
    let mut texts = BTreeMap::<_, Vec<_>>::new();
    for (clue, cell, (_, sign, numbers)) in placed {
        let sign = if has_signs && clue.cells.len() > 1 { sign } else { "" };
        let name = if has_names && !clue.of.is_empty() { &format!("({})", clue.of) } else { "" };
        texts.entry(cell).or_default().extend(numbers.iter().map(|of| format!("{of}{sign}{name}")));
    }
    texts
}

pub(crate) fn counts(counts: &Counts) -> String {
    Vec::from_iter(counts.ranges().map(|range| count(*range.start(), *range.end()))).join("|")
}

pub(crate) fn count(least: u32, most: u32) -> String {
    match (least, most) {
        (_, u32::MAX) => between(Some(least.into()), None),
        (0, 1..) => between(None, Some(most.into())),
        _ => between(Some(least.into()), Some(most.into())),
    }
}

fn between(least: Option<i64>, most: Option<i64>) -> String {
    match (least, most) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("{least}–{most}"),
        (Some(least), None) => format!("≥{least}"),
        (None, Some(most)) => format!("≤{most}"),
        (None, None) => "?".into(),
    }
}
