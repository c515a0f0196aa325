//! What each shared flag does, written once for every modeler.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;

use dlx::{Count, Uniqueness};

use crate::failure::{Failure, no_solution};
use crate::long::{self, Division, Lengthy, Question};
use crate::modeler::{Modeler, count_by_visit, first_visited, uniqueness_by_visit, walk};
use crate::printer::Printer;
use crate::run::Run;
use crate::{console, output};

#[derive(Clone, Copy)]
pub enum Task {
    First,
    List { limit: u64 },
    Count,
    Estimate,
    Unique,
    Sample { size: usize, seed: Option<u64> },
    Cheapest,
    Export,
}

pub fn perform(modeler: impl Lengthy, task: Task, run: &mut Run) -> Result<(), Failure> {
    // The process is about to end, and freeing a large problem would delay the report of a stop.
    let mut modeler = ManuallyDrop::new(modeler);
    let found = modeler.prepare(run).map_err(|failure| failure.having_found(0))?;
    found.iter().for_each(|(name, value)| console::note(format_args!("{name} = {value}")));
    let mut printer = Printer::new(run, &found);
    let found = found.iter().map(|&(name, value)| (name.into(), value)).collect();
    let (modeler, question) = (&*modeler, Question { found, ..modeler.question() });
    let outcome = match (task, run.division.clone()) {
        (Task::List { .. }, Some(Division { shard: Some(shard), .. })) => {
            long::list(modeler, question, shard, &mut printer, run)
        }
        (_, Some(division)) => long::count(modeler, question, &division, run),
        (_, None) => answer(modeler, task, run, &mut printer),
    };
    printer.finish(outcome)
}

fn answer(
    modeler: &impl Lengthy,
    task: Task,
    run: &mut Run,
    printer: &mut Printer,
) -> Result<(), Failure> {
    match task {
        Task::Export => return modeler.export(&mut io::stdout().lock()),
        Task::Estimate => return modeler.forecast(run).map(|forecast| forecast.print(run)),
        Task::Count => {
            let count = if run.trace { count_by_visit(modeler, run) } else { modeler.count(run) }?;
            printer.value("count", &count.to_string());
            explain_if(count.is_zero(), modeler);
            return Ok(());
        }
        Task::Unique => {
            let uniqueness = if run.trace {
                uniqueness_by_visit(modeler, run)
            } else {
                modeler.uniqueness(run)
            }?;
            printer.value("uniqueness", &uniqueness.to_string());
            explain_if(uniqueness == Uniqueness::None, modeler);
            return Ok(());
        }
        Task::First => {
            let first = if run.trace { first_visited(modeler, run) } else { modeler.first(run) }?;
            first.inspect(|solution| printer.solution(modeler, solution));
        }
        Task::Cheapest => {
            modeler.cheapest(run)?.inspect(|solution| printer.solution(modeler, solution));
        }
        Task::List { limit } => {
            output::stream();
            let mut visit = |solution: &_| {
                printer.solution(modeler, solution);
                if printer.shown < limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            walk(modeler, run, &mut visit)
                .map_err(|failure| failure.having_found(printer.shown))?;
        }
        Task::Sample { size, seed } => {
            for solution in modeler.sample(run, size, seed.unwrap_or_else(fresh_seed))? {
                printer.solution(modeler, &solution);
            }
        }
    }
    if printer.shown == 0 { Err(Failure::NoSolution(modeler.obstacle())) } else { Ok(()) }
}

/// Counts one of the many cases of an input, with no remarks. A bound for one case would be taken for the whole.
pub fn count_case(modeler: impl Modeler, run: &mut Run) -> Result<(), Failure> {
    output::stream();
    run.limits.check()?;
    let count = modeler.count(run).map_err(|failure| failure.having_found(0))?;
    Printer::new(run, &[]).value("count", &count.to_string());
    Ok(())
}

pub fn print_polynomial(coefficients: &[Count], run: &Run) {
    let numbers: Vec<_> = coefficients.iter().map(Count::to_string).collect();
    output::line(&if run.json {
        format!(r#"{{"coefficients":["{}"]}}"#, numbers.join(r#"",""#))
    } else {
        numbers.join(" ")
    });
}

fn explain_if(is_empty: bool, modeler: &impl Modeler) {
    if let Some(reason) = is_empty.then(|| modeler.obstacle()).flatten() {
        console::note(no_solution(Some(reason)));
    }
}

fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) >> 32;
    console::note(format_args!("seed = {seed}"));
    seed
}
