//! The conditions that every row, column or the like shares, as lines to go under the board.

use dlx_puzzles::Condition;
use dlx_puzzles::clues::{Form, GroupClue};

use super::wording::{measure, numbers};

pub(super) fn lines(clues: &[&GroupClue]) -> Vec<String> {
    // Kinds with the same condition share a statement, and groups with the same statement a line.
    let mut statements = Vec::new();
    let alike = |a: &&GroupClue, b: &&GroupClue| {
        (a.form, &a.of, &a.condition) == (b.form, &b.of, &b.condition)
    };
    for clue in clues.chunk_by(alike).map(|run| run[0]) {
        if let Some(key) = noun(clue.form).zip(phrase(&clue.condition)) {
            add_to_list(&mut statements, key, &*clue.of);
        }
    }
    let mut lines = Vec::new();
    for ((noun, phrase), names) in statements {
        let counted = |name: &&str| if name.is_empty() { "covered" } else { name }.to_owned();
        let statement = match (&names[..], phrase.starts_with(char::is_alphabetic)) {
            ([""], true) => phrase,
            ([""], false) => format!("{phrase} covered"),
            ([name], _) => format!("{phrase} of {name}"),
            _ => {
                format!("{phrase} each of {}", Vec::from_iter(names.iter().map(counted)).join(" "))
            }
        };
        add_to_list(&mut lines, statement, noun);
    }
    lines.into_iter().map(|(text, nouns)| format!("Each {}: {text}", nouns.join(", "))).collect()
}

/// Adds a value to the list of its key. The keys and the values keep the order in which they first came.
fn add_to_list<K: PartialEq, V: PartialEq>(lists: &mut Vec<(K, Vec<V>)>, key: K, value: V) {
    match lists.iter_mut().find(|(known, _)| *known == key) {
        Some((_, list)) if list.contains(&value) => {}
        Some((_, list)) => list.push(value),
        None => lists.push((key, vec![value])),
    }
}

fn noun(form: Form) -> Option<&'static str> {
    Some(match form {
        Form::Row => "row",
        Form::Column => "column",
        Form::Diagonal => "diagonal",
        Form::Region => "region",
        Form::RowSegment => "row segment",
        Form::ColumnSegment => "column segment",
        _ => return None,
    })
}

/// A condition in words, if it has numbers. A solver knows the other conditions from the name of the game.
fn phrase(condition: &Condition) -> Option<String> {
    let (word, number) = (measure(condition)?.0, numbers(condition).concat());
    Some(if word == "count" { number } else { format!("{word} {number}") })
}
