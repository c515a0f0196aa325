//! The steps of a plain search in words, indented by depth.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::ops::ControlFlow;

use dlx::{OptionId, Problem, TraceStep};
use dlx_puzzles::Puzzle;

use crate::context::Context;
use crate::error::Result;
use crate::modeler::{Modeler, Visitor, search};
use crate::{Event, Parts, Solution};

/// Deeper steps are not indented further, so that a line still fits a screen.
const DEEPEST: usize = 40;
/// A line names this many items at most, as an option of a board can have hundreds.
const MOST_ITEMS: usize = 12;

/// Reports each step, and gives each solution to `receive`.
pub(super) fn trace<M: Modeler>(
    modeler: &M,
    context: &mut Context,
    receive: Visitor<'_, M::Part>,
) -> Result<()> {
    let (mut options, mut parts, events) = (Vec::new(), Vec::new(), context.events);
    let mut reported = Ok(());
    let puzzle = if let Parts::Pieces(of, _) = modeler.parts(&[]) { Some(of) } else { None };
    search(modeler, context, |search, model| {
        // Wording an item goes through all the rules of the puzzle, so each item is worded once.
        let mut wordings = HashMap::new();
        search.trace(|step| {
            let mut name = |item| {
                let word = || item_in_words(puzzle.as_deref(), &model.key(item).to_string());
                wordings.entry(item).or_insert_with(word).clone()
            };
            let is_primary = |&(item, _): &(_, _)| model.bounds(item).is_some();
            let mut describe = |option| match model.entries(option).find(is_primary) {
                Some((item, _)) if M::part(model, option).is_none() => {
                    format!("an auxiliary option for {}", name(item))
                }
                _ => with_letter(puzzle.as_deref(), modeler.describe(model, option)),
            };
            let mut depth = options.len();
            let text = match step {
                TraceStep::Choose { item, options } => {
                    let plural = if options == 1 { "" } else { "s" };
                    format!("{} has {options} option{plural}", name(item))
                }
                TraceStep::Take(option) => {
                    options.push(option);
                    parts.extend(M::part(model, option));
                    format!("take {}", describe(option))
                }
                TraceStep::Undo(option) => {
                    depth -= 1;
                    options.pop();
                    parts.pop_if(|_| M::part(model, option).is_some());
                    format!("undo {}", describe(option))
                }
                TraceStep::DeadEnd(item) => {
                    format!("dead end: too few options cover {}", name(item))
                }
                TraceStep::Solution => "solution".into(),
                _ => return ControlFlow::Continue(()),
            };
            let line = "  ".repeat(depth.min(DEEPEST)) + &text;
            reported =
                events.report(Event::Step(&line, &Solution::new(modeler.parts(&parts), None)));
            match step {
                _ if reported.is_err() => ControlFlow::Break(()),
                TraceStep::Solution => {
                    let ascending = BTreeSet::from_iter(&options).into_iter();
                    receive(&Vec::from_iter(ascending.filter_map(|&of| M::part(model, of))))
                }
                _ => ControlFlow::Continue(()),
            }
        })
    })?;
    reported
}

/// An item as the rule or the cell that it stands for, if it belongs to a puzzle.
fn item_in_words(puzzle: Option<&Puzzle>, key: &str) -> String {
    let Some(puzzle) = puzzle else { return format!("item {key}") };
    // The sentence about a shortage quotes the rule that the item states, if it states one.
    let shortage = puzzle.shortage(key).unwrap_or_default();
    match (shortage.split('"').nth(1), key.split(['(', ')']).rfind(|part| part.contains(','))) {
        (Some(rule), _) => format!("the rule \"{}\"", with_letter(Some(puzzle), rule.into())),
        (None, Some(cell)) if cell == key => format!("cell {cell}"),
        (None, Some(place)) => format!("a rule at {place}"),
        (None, None) => "a rule".into(),
    }
}

/// Calls a piece that has only a number, such as `#1`, by the letter that pictures show on it.
fn with_letter(puzzle: Option<&Puzzle>, text: String) -> String {
    let rest = text.strip_prefix("piece ").unwrap_or(&text);
    let Some(puzzle) = puzzle.filter(|_| rest.starts_with('#')) else { return text };
    let (number, rest) = rest.split_at(rest.find([' ', ':']).unwrap_or(0));
    let kind = puzzle.names().zip(puzzle.letters()).find(|(name, _)| *name == number);
    kind.map(|(_, letter)| format!("piece {letter}{rest}")).unwrap_or(text)
}

/// An option as the items that it covers.
pub(super) fn items<K: Display, P>(problem: &Problem<K, P>, option: OptionId) -> String {
    let mut names = problem.entries(option).map(|(item, _)| problem.key(item).to_string());
    let shown: Vec<_> = names.by_ref().take(MOST_ITEMS).collect();
    shown.join(" ") + names.next().map_or("", |_| " …")
}
