//! The steps of a plain search in words, indented by depth.

use std::fmt::Display;
use std::ops::ControlFlow;

use dlx::{OptionId, Problem, TraceStep};

use crate::context::{Context, report};
use crate::error::Error;
use crate::modeler::{Modeler, search};
use crate::outcome::{Event, Sink};
use crate::solution::{Cache, Solution};

/// Deeper steps are not indented further, so that a line still fits a screen.
const DEEPEST: usize = 40;
/// A line names this many items at most, as an option of a board can have hundreds.
const MOST_ITEMS: usize = 12;

/// Reports each step to `sink`, and gives each solution to `receive`.
pub(super) fn trace<M: Modeler>(
    modeler: &M,
    context: &mut Context,
    sink: &mut Sink<'_>,
    mut receive: impl FnMut(&[M::Part], &mut Sink<'_>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut taken, mut reported) = (Vec::new(), Ok(()));
    let (shows_partial, cache) = (context.question.partial_solutions, &Cache::default());
    search(modeler, context, |search, model| {
        let parts = |taken: &[OptionId]| {
            let mut options = taken.to_vec();
            options.sort_unstable();
            Vec::from_iter(options.into_iter().filter_map(|option| M::part(model, option)))
        };
        search.trace(|step| {
            if let TraceStep::Undo(_) = step {
                taken.pop();
            }
            let text = match step {
                TraceStep::Choose { item, options: 1 } => {
                    format!("item {} has 1 option", model.key(item))
                }
                TraceStep::Choose { item, options } => {
                    format!("item {} has {options} options", model.key(item))
                }
                TraceStep::Take(option) => format!("take {}", modeler.describe(model, option)),
                TraceStep::Undo(option) => format!("undo {}", modeler.describe(model, option)),
                TraceStep::DeadEnd(item) => {
                    format!("dead end: too few options cover item {}", model.key(item))
                }
                TraceStep::Solution => "solution".into(),
                _ => return ControlFlow::Continue(()),
            };
            reported = report(sink, Event::Step(&("  ".repeat(taken.len().min(DEEPEST)) + &text)));
            match step {
                _ if reported.is_err() => return ControlFlow::Break(()),
                TraceStep::Take(option) => taken.push(option),
                TraceStep::Solution => receive(&parts(&taken), sink)?,
                _ => {}
            }
            if shows_partial {
                let parts = parts(&taken);
                let partial = Solution::new(modeler.parts(&parts), cache);
                reported = report(sink, Event::Partial(partial));
            }
            if reported.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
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
