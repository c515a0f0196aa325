//! The steps of a plain search in words, indented by depth.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::ops::ControlFlow;

use dlx::{OptionId, Problem, TraceStep};

use crate::context::Context;
use crate::error::Result;
use crate::modeler::{Modeler, Visitor, search};
use crate::{Event, Solution};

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
    search(modeler, context, |search, model| {
        // Wording an item goes through all the rules of the puzzle, so each item is worded once.
        let mut wordings = HashMap::new();
        search.trace(|step| {
            let mut name = |item| {
                let word = || modeler.describe_item(model.key(item));
                wordings.entry(item).or_insert_with(word).clone()
            };
            let is_primary = |&(item, _): &(_, _)| model.bounds(item).is_some();
            let mut describe = |option| match model.entries(option).find(is_primary) {
                Some((item, _)) if M::part(model, option).is_none() => {
                    format!("an auxiliary option for {}", name(item))
                }
                _ => modeler.describe(model, option),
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

/// An option as the items that it covers.
pub(super) fn items<K: Display, P>(problem: &Problem<K, P>, option: OptionId) -> String {
    let mut names = problem.entries(option).map(|(item, _)| problem.key(item).to_string());
    let shown: Vec<_> = names.by_ref().take(MOST_ITEMS).collect();
    shown.join(" ") + names.next().map_or("", |_| " …")
}
