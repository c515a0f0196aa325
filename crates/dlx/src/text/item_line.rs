//! Says why the line that was taken for the item line may not be the one that the author meant.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::Diagnostic;
use super::source::{Source, content_lines};

/// The layout of a text is guessed from a sample of this size, so that a long text is not read twice.
const WORDS: usize = 1000;

/// Adds advice to a fault if the text seems to be in another format than DLX text.
pub(super) fn explained(fault: Diagnostic, source: Source<'_>, item_line: &str) -> Diagnostic {
    let line = source.at(item_line, "").line();
    let numbers = |line: &str| {
        let mut words = line.split_whitespace().take(WORDS);
        words.try_fold(0, |count, word| word.parse::<u64>().ok().map(|_| count + 1))
    };
    if let Some(comment) = comment_of_items(source, item_line) {
        return fault.with_help(format!("line {} is a comment: {NO_PRIMARY}", comment.line()));
    }
    if !matches!(numbers(item_line), Some(1..=3)) {
        return fault;
    }
    let advice = match content_lines(source.0).nth(1).and_then(numbers) {
        Some(_) => {
            "lists of numbers, as in OR-Library's set-partitioning files, must be rewritten as \
             DLX text, and rows of 0s and 1s must be read as a matrix"
        }
        None => "remove it, or start it with `|`",
    };
    fault.with_help(format!("line {line} names the items, but looks like a size line; {advice}"))
}

const NO_PRIMARY: &str = "an item line needs a primary item before its `|`";

/// The warning about a comment such as `| x y` above the item line. It looks like an item line if
/// it has every name of that line, and the text uses half of its words.
pub(super) fn comment_of_items(source: Source<'_>, item_line: &str) -> Option<Diagnostic> {
    let (above, rest) = source.0.split_at(source.span(item_line)?.start);
    let mut comments = Source(above).lines().map(str::trim).filter(|line| line.starts_with('|'));
    let used =
        LazyCell::new(|| HashSet::from_iter(content_lines(rest).flat_map(names).take(WORDS)));
    let comment = comments.find(|comment| {
        let words = HashSet::from_iter(comment[1..].split_whitespace().take(WORDS));
        names(item_line).take(words.len() + 1).all(|name| words.contains(name))
            && 2 * words.intersection(&used).count() >= words.len()
    })?;
    let message = "this line is a comment, but it looks like an item line without primary items";
    Some(source.at(comment, message).with_help(NO_PRIMARY))
}

fn names(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().map(|word| word.split_once(':').map_or(word, |(name, _)| name))
}
