//! `--trace`: the steps of a plain search on standard error, indented by depth.

use std::fmt::Display;
use std::hash::Hash;
use std::io::{self, Write};
use std::ops::ControlFlow;

use dlx::{OptionId, Problem, TraceStep};

use crate::failure::Failure;
use crate::modeler::Visitor;
use crate::output;
use crate::run::Run;

/// Deeper steps are not indented further.
const DEEPEST: usize = 40;
/// An option of a board can have hundreds of items.
const MOST_ITEMS: usize = 12;

/// Shows `visitor` the options of each solution, ascending.
pub fn visit<K: Display + Hash + Eq, P>(
    problem: &Problem<K, P>,
    run: &mut Run,
    describe: impl Fn(OptionId) -> String,
    visitor: Visitor<'_, OptionId>,
) -> Result<(), Failure> {
    let mut taken = Vec::new();
    let observe = |step| {
        if let TraceStep::Undo(_) = step {
            taken.pop();
        }
        let text = match step {
            TraceStep::Choose { item, options: 1 } => {
                format!("item {} has 1 option", problem.key(item))
            }
            TraceStep::Choose { item, options } => {
                format!("item {} has {options} options", problem.key(item))
            }
            TraceStep::Take(option) => format!("take {}", describe(option)),
            TraceStep::Undo(option) => format!("undo {}", describe(option)),
            TraceStep::DeadEnd(item) => {
                format!("dead end: too few options cover item {}", problem.key(item))
            }
            TraceStep::Solution => "solution".into(),
            _ => return ControlFlow::Continue(()),
        };
        let line = format!("{}{text}\n", "  ".repeat(taken.len().min(DEEPEST)));
        if let Err(error) = io::stderr().write_all(line.as_bytes()) {
            Failure::Output(error).abort();
        }
        match step {
            TraceStep::Take(option) => taken.push(option),
            TraceStep::Solution => {
                let mut options = taken.clone();
                options.sort_unstable();
                visitor(&options)?;
                output::flush();
            }
            _ => {}
        }
        ControlFlow::Continue(())
    };
    run.ask(problem.search(), |search| search.trace(observe))
}

/// An option as the items that it covers.
pub fn items<K: Display + Hash + Eq, P>(problem: &Problem<K, P>, option: OptionId) -> String {
    let mut names = problem.entries(option).map(|(item, _)| problem.key(item).to_string());
    let shown: Vec<_> = names.by_ref().take(MOST_ITEMS).collect();
    shown.join(" ") + names.next().map_or("", |_| " …")
}
