//! A file of many small problems: one answer each, in order, with the threads sharing the cases.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dlx::Uniqueness;

use crate::console::{self, Message};
use crate::failure::Failure;
use crate::modeler::Modeler;
use crate::printer::Printer;
use crate::run::Run;
use crate::task::Task;
use crate::{output, progress};

/// `lines` says where each case starts in the input.
pub fn perform<M: Modeler<Part: Send> + Sync>(
    cases: &[M],
    lines: &[usize],
    task: Task,
    is_spaced: bool,
    run: &mut Run,
) -> Result<(), Failure> {
    let mut printer = Printer::new(run, &[]);
    printer.is_spaced = is_spaced;
    let mut unsolved = 0;
    let mut explain_if = |is_empty: bool, case: usize| {
        unsolved += usize::from(is_empty);
        if let Some(reason) = is_empty.then(|| cases[case].obstacle()).flatten() {
            console::note(format_args!("line {}: no solution: {reason}", lines[case]));
        }
    };
    output::stream();
    // The progress is that of the file, not of a case.
    run.limits = run.limits.clone().on_progress(|_| ());
    let outcome = match task {
        _ if run.division.is_some() || run.trace => Err(needs_one(cases.len())),
        Task::Count => in_order(cases, run, M::count, |case, count| {
            printer.value("count", &count.to_string());
            explain_if(count.is_zero(), case);
        }),
        Task::Unique => in_order(cases, run, M::uniqueness, |case, uniqueness| {
            printer.value("uniqueness", &uniqueness.to_string());
            explain_if(uniqueness == Uniqueness::None, case);
        }),
        Task::First => in_order(cases, run, M::first, |case, solution| {
            explain_if(solution.is_none(), case);
            match solution {
                Some(solution) => printer.solution(&cases[case], &solution),
                None => printer.none(),
            }
        })
        .and_then(|()| match unsolved {
            0 => Ok(()),
            _ => {
                Err(Failure::NoSolution(Some(format!("{unsolved} of the {} puzzles", cases.len()))))
            }
        }),
        _ => Err(needs_one(cases.len())),
    };
    // A bound for one case would be taken for the whole.
    printer.finish(outcome.map_err(|failure| failure.having_found(0)))
}

fn needs_one(cases: usize) -> Failure {
    Message::new(format!("this needs one puzzle, but the input has {cases}"))
        .help("a file of puzzles takes --count or --unique, but no listing, sample, estimate, checkpoint or shard")
        .into()
}

/// Shows the answers in the order of the cases, up to the first failure.
fn in_order<M: Sync, T: Send>(
    cases: &[M],
    run: &mut Run,
    question: fn(&M, &mut Run) -> Result<T, Failure>,
    mut show: impl FnMut(usize, T),
) -> Result<(), Failure> {
    let mut show = |number: usize, answer| {
        progress::report((number + 1) as f64 / cases.len() as f64);
        show(number, answer);
    };
    let threads = run.limits.thread_count().min(cases.len());
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        let mut workers = Vec::new();
        for _ in (0..threads).filter(|_| threads > 1) {
            let (mut share, sender, next) = (run.share(threads), sender.clone(), &next);
            let work = move || {
                loop {
                    let number = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(number) else { break share };
                    let answer = question(case, &mut share);
                    if answer.is_err() {
                        next.fetch_max(cases.len(), Ordering::Relaxed);
                    }
                    let _ = sender.send((number, answer));
                }
            };
            workers.extend(thread::Builder::new().spawn_scoped(scope, work));
        }
        drop(sender);
        if workers.is_empty() {
            // One thread is enough, or no other could be started.
            return (0..).zip(cases).try_for_each(|(number, case)| {
                question(case, run).map(|answer| show(number, answer))
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let outcome = answers.into_iter().try_for_each(|(number, answer)| {
            early.insert(number, answer);
            while let Some(answer) = early.remove(&due) {
                show(due, answer?);
                due += 1;
            }
            Ok(())
        });
        for worker in workers {
            run.absorb(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        outcome
    })
}
