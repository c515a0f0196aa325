//! What each shared flag does, written once for every modeler.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;

use dlx::{Count, Uniqueness};

use crate::failure::{Failure, no_solution};
use crate::modeler::Modeler;
use crate::run::Run;
use crate::{console, output};

#[derive(Clone, Copy)]
pub enum Task {
    First,
    List { limit: u64 },
    Count,
    Unique,
    Sample { size: usize, seed: Option<u64> },
    Export,
}

pub fn perform(modeler: impl Modeler, task: Task, run: &mut Run) -> Result<(), Failure> {
    // The process is about to end, and freeing a large problem would delay the report of a stop.
    let mut modeler = ManuallyDrop::new(modeler);
    answer(&mut *modeler, task, run)
}

fn answer(modeler: &mut impl Modeler, task: Task, run: &mut Run) -> Result<(), Failure> {
    let found = modeler.prepare(run).map_err(|failure| failure.having_found(0))?;
    found.iter().for_each(|(name, value)| console::note(format_args!("{name} = {value}")));
    let style = Style::new(run, &found);
    let modeler = &*modeler;
    let mut shown = 0;
    let mut show = |solution: &_| {
        style.print_solution(modeler, solution, shown == 0);
        shown += 1;
        shown
    };
    match task {
        Task::Export => return modeler.export(&mut io::stdout().lock()),
        Task::Count => {
            let count = modeler.count(run)?;
            style.print_value("count", &count.to_string());
            explain_if(count.is_zero(), modeler);
            return Ok(());
        }
        Task::Unique => {
            let uniqueness = modeler.uniqueness(run)?;
            style.print_value("uniqueness", &uniqueness.to_string());
            explain_if(uniqueness == Uniqueness::None, modeler);
            return Ok(());
        }
        Task::First => {
            modeler.first(run)?.as_deref().map(show);
        }
        Task::List { limit } => {
            output::stream();
            let mut visit = |solution: &_| {
                if show(solution) < limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            modeler.visit(run, &mut visit).map_err(|failure| failure.having_found(shown))?;
        }
        Task::Sample { size, seed } => {
            for solution in modeler.sample(run, size, seed.unwrap_or_else(fresh_seed))? {
                show(&solution);
            }
        }
    }
    if shown == 0 { Err(Failure::NoSolution(modeler.obstacle())) } else { Ok(()) }
}

/// Counts one of the many cases of an input, with no remarks. A bound for one case would be taken for the whole.
pub fn count_case(modeler: impl Modeler, run: &mut Run) -> Result<(), Failure> {
    output::stream();
    run.limits.check()?;
    let count = modeler.count(run).map_err(|failure| failure.having_found(0))?;
    Style::new(run, &[]).print_value("count", &count.to_string());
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

enum Style {
    Text,
    /// `ending` closes every object, after the fields that all of them carry.
    Json {
        ending: String,
    },
}

impl Style {
    fn new(run: &Run, found: &[(&str, usize)]) -> Self {
        let fields = found.iter().map(|(name, value)| format!(r#","{name}":{value}"#));
        if run.json { Self::Json { ending: fields.collect::<String>() + "}" } } else { Self::Text }
    }

    /// `value` is a word or a number, so it needs no escapes.
    fn print_value(&self, name: &str, value: &str) {
        match self {
            Self::Text => output::line(value),
            Self::Json { ending } => output::line(&format!(r#"{{"{name}":"{value}"{ending}"#)),
        }
    }

    fn print_solution<M: Modeler>(&self, modeler: &M, solution: &[M::Part], is_first: bool) {
        output::record(|out| match self {
            Self::Text => {
                out.extend((!is_first).then_some(b'\n'));
                modeler.draw(solution, out);
            }
            Self::Json { ending } => {
                out.push(b'{');
                modeler.json_fields(solution, out);
                out.extend_from_slice(ending.as_bytes());
                out.push(b'\n');
            }
        });
    }
}
