//! A file of many small problems, which get one answer each, in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dlx::Goal;
use dlx_chessboard::Placement;
use dlx_puzzles::SudokuFile;

use super::placement::PlacementModeler;
use super::sudoku::SudokuModeler;
use crate::context::{Context, report};
use crate::error::Error;
use crate::modeler::{Modeler, counts, solutions, uniqueness};
use crate::outcome::{Answer, Event, Sink};
use crate::question::{Ask, Question};
use crate::solution::{Parts, Solution, Templates};

/// Each case gets all the threads, as one may be far larger than the rest.
pub(super) fn judge(
    placements: &[Placement],
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let ask = plain_ask(context.question, placements.len())?;
    let mut unsolved = 0;
    for placement in placements {
        context.limits.check()?;
        let modeler = PlacementModeler::new(placement, None);
        let (answer, cells) = answer_case(&modeler, ask, context)?;
        unsolved += usize::from(answer.is_none());
        let templates = &Templates::default();
        let solution =
            cells.as_ref().map(|cells| Solution { parts: modeler.parts(cells), templates });
        report(sink, Event::Case { answer: &answer, solution, obstacle: None })?;
    }
    Ok(Answer::Cases { total: placements.len(), unsolved })
}

/// The threads share the cases, and the progress is that of the file.
pub(super) fn sudokus(
    file: &SudokuFile,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let (sudokus, total) = (file.puzzles(), file.puzzles().len());
    let ask = plain_ask(context.question, total)?;
    let (of_file, templates, mut unsolved) = (context.limits.clone(), &Templates::default(), 0);
    context.limits = of_file.clone().on_progress(|_| ());
    let solve = |case: usize, context: &mut Context| {
        answer_case(&SudokuModeler::new(&sudokus[case]), ask, context)
    };
    in_order(total, context, solve, |case, (answer, entries)| {
        of_file.report_progress((case + 1) as f64 / total as f64);
        unsolved += usize::from(answer.is_none());
        let explain = || SudokuModeler::new(&sudokus[case]).obstacle(&of_file);
        let obstacle = answer.is_none().then(explain).flatten();
        let parts = entries.as_ref().map(|entries| Parts::Entries(&sudokus[case], entries));
        let event = Event::Case {
            answer: &answer,
            solution: parts.map(|parts| Solution { parts, templates }),
            obstacle: obstacle.as_deref().map(|reason| (file.lines()[case], reason)),
        };
        report(sink, event)
    })?;
    Ok(Answer::Cases { total, unsolved })
}

/// What is asked, if it has one short answer for each case.
fn plain_ask(question: &Question, cases: usize) -> Result<Ask, Error> {
    let is_plain =
        !(question.is_divided() || question.trace || question.estimate || question.distinct);
    match question.ask {
        Ask::First | Ask::List { limit: 1 } if is_plain => Ok(Ask::First),
        Ask::Count | Ask::Uniqueness if is_plain => Ok(question.ask),
        _ => Err(Error::with_help(
            format!("this needs one puzzle, but the input has {cases}"),
            "a file of puzzles can be solved, counted or tested for uniqueness, but no more",
        )),
    }
}

/// An answer, and the solution if one was asked for.
type Case<M> = (Answer, Option<Vec<<M as Modeler>::Part>>);

fn answer_case<M: Modeler>(modeler: &M, ask: Ask, context: &mut Context) -> Result<Case<M>, Error> {
    let mut first = None;
    let mut keep = |parts: &[_]| {
        first = Some(parts.to_vec());
        ControlFlow::Break(())
    };
    let answer = match ask {
        Ask::Count => {
            counts(modeler, Goal::Count, context).map(|of| Answer::Count(of.iter().sum()))
        }
        Ask::Uniqueness => uniqueness(modeler, context).map(Answer::Uniqueness),
        _ => solutions(modeler, ask, context, &mut keep)
            .map(|()| Answer::Solutions(first.is_some().into())),
    };
    // A bound for one case would be taken for the whole.
    Ok((answer.map_err(|stop| stop.having_found(0))?, first))
}

/// Shows the answers in the order of the cases, up to the first error.
fn in_order<T: Send>(
    cases: usize,
    context: &mut Context,
    solve: impl Fn(usize, &mut Context) -> Result<T, Error> + Sync,
    mut show: impl FnMut(usize, T) -> Result<(), Error>,
) -> Result<(), Error> {
    let threads = context.limits.thread_count().min(cases);
    let memory = context.limits.memory_bytes() / threads.max(1) as u64;
    let (next, solve) = (&AtomicUsize::new(0), &solve);
    thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        let mut workers = Vec::new();
        for _ in (0..threads).filter(|_| threads > 1) {
            let limits = context.limits.clone().threads(1).memory_limit(memory);
            let (mut own, sender) = (Context::new(context.question, limits), sender.clone());
            let work = move || {
                let mut numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                // Once the receiver has met an error, it is gone and the sending fails.
                while let Some(case) = numbers.next().filter(|&case| case < cases)
                    && sender.send((case, solve(case, &mut own))).is_ok()
                {}
                own.stats
            };
            workers.extend(thread::Builder::new().spawn_scoped(scope, work));
        }
        drop(sender);
        if workers.is_empty() {
            // One thread is enough, or no other could be started.
            return (0..cases).try_for_each(|case| show(case, solve(case, context)?));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let outcome = answers.into_iter().try_for_each(|(case, answer)| {
            early.insert(case, answer);
            while let Some(answer) = early.remove(&due) {
                show(due, answer?)?;
                due += 1;
            }
            Ok(())
        });
        for worker in workers {
            let stats = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            context.stats.absorb(&stats);
        }
        outcome
    })
}
