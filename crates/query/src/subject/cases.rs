//! A file of many small problems, which get one answer each, in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dlx::{Goal, Limits, Report};
use dlx_chessboard::Placement;
use dlx_puzzles::SudokuFile;

use super::{placement::PlacementModeler, sudoku};
use crate::context::{Context, with_context};
use crate::error::Result;
use crate::modeler::{counts, seed_of_draw};
use crate::{Answer, Ask, Error, Event, Outcome, Question, Solution};

/// Counts the cases of a judge file in turn. Each gets all the threads, because one may be far
/// larger than the rest.
pub(super) fn judge(placements: &[Placement], context: &mut Context) -> Result<Answer> {
    for placement in placements {
        context.limits.check()?;
        let counts = counts(&PlacementModeler::new(placement.clone()), Goal::Count, context);
        // The lower bound of a stop is dropped, because it would be read as one for the whole file.
        let answer = &Answer::Count(counts.map_err(|stop| stop.having_found(0))?.iter().sum());
        context.events.report(Event::Case { answer, solution: None, obstacle: None })?;
    }
    Ok(Answer::Cases { total: placements.len(), unsolved: 0 })
}

/// Answers the sudokus of a file. The threads share the cases, and the progress is that of the file.
pub(super) fn sudokus(file: &SudokuFile, context: &mut Context) -> Result<Answer> {
    let (question, events) = (context.question, context.events);
    let (total, mut unsolved) = (file.puzzles().len(), 0);
    check_one_answer_each(question, total)?;
    let solve = |number, limits: &Limits| solve_case(file, number, question, limits);
    let without_progress = context.limits.clone().on_progress(|_| ());
    in_order(total, &without_progress, solve, |number, (outcome, case)| {
        context.stats.absorb(&outcome.stats);
        let answer = &outcome.answer.map_err(|stop| stop.having_found(0))?;
        context.limits.report(Report::Done((number + 1) as f64 / total as f64));
        unsolved += usize::from(matches!(answer, Answer::Solutions(0)));
        if let Some(order) = case.group_order {
            events.report(Event::Found(Event::GROUP_ORDER, order))?;
        }
        let line = Some(file.lines[number]);
        let obstacle = line.zip(outcome.obstacle.as_deref());
        match (case.solution.as_ref(), &case.generated, answer) {
            (Some(solution), Some(text), _) => events.report(Event::Generated { text, solution }),
            (Some(solution), _, Answer::Uniqueness(_)) => {
                events.report(Event::Difference { solution, line })?;
                events.report(Event::Case { answer, solution: None, obstacle })
            }
            (solution, ..) => events.report(Event::Case { answer, solution, obstacle }),
        }
    })?;
    Ok(Answer::Cases { total, unsolved })
}

fn check_one_answer_each(question: &Question, cases: usize) -> Result<()> {
    let is_plain = !(question.is_divided() || question.trace || question.estimate);
    match question.ask {
        Ask::First | Ask::List { limit: 1 } | Ask::Random { size: 1, .. } if is_plain => Ok(()),
        Ask::Count | Ask::Uniqueness | Ask::Forced if is_plain => Ok(()),
        Ask::Generate { .. } | Ask::Unsolved => Ok(()),
        _ => Err(Error::with_help(
            format!("this needs one puzzle, but the input has {cases}"),
            "each puzzle of a file gets one answer: a solution, a count, its uniqueness or what is forced",
        )),
    }
}

/// What the events of one case said, kept until the cases before it have been shown.
#[derive(Default)]
struct Case {
    group_order: Option<u128>,
    solution: Option<Solution>,
    generated: Option<String>,
}

fn solve_case(
    file: &SudokuFile,
    number: usize,
    question: &Question,
    limits: &Limits,
) -> (Outcome, Case) {
    let (mut question, mut case) = (question.clone(), Case::default());
    // With one seed, equal cases would get equal solutions.
    if let Ask::Random { seed, .. } | Ask::Generate { seed } = &mut question.ask {
        *seed = seed_of_draw(*seed, number);
    }
    let keep = &mut |event: Event<'_>| {
        match event {
            Event::Found(_, order) => case.group_order = Some(order),
            Event::Generated { text, .. } => case.generated = Some(text.into()),
            _ => {}
        }
        case.solution = event.solution().cloned();
        ControlFlow::Continue(())
    };
    let answer = |context: &mut Context| {
        sudoku::answer(&file.puzzles()[number], file.are_grids[number], context)
    };
    (with_context(&question, limits.clone(), keep, answer), case)
}

/// Solves the cases on the threads that the limits allow, and shows them in order until that fails.
fn in_order<T: Send>(
    cases: usize,
    limits: &Limits,
    solve: impl Fn(usize, &Limits) -> T + Sync,
    mut show: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let threads = limits.thread_count().min(cases);
    let share = &limits.clone().threads(1).memory_limit(limits.memory_bytes() / threads as u64);
    let (next, solve) = (&AtomicUsize::new(0), &solve);
    thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        let start = |sender: mpsc::Sender<_>| {
            thread::Builder::new().spawn_scoped(scope, move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut own = numbers.take_while(|&case| case < cases);
                // Once the showing has failed, the receiver is gone and the sending fails too.
                let _ = own.try_for_each(|case| sender.send((case, solve(case, share))));
            })
        };
        if threads == 1 || vec![sender; threads].into_iter().flat_map(start).count() == 0 {
            // One thread is enough, or no other could be started.
            return (0..cases).try_for_each(|case| show(case, solve(case, limits)));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (case, answer) in answers {
            early.insert(case, answer);
            while let Some(answer) = early.remove(&due) {
                show(due, answer)?;
                due += 1;
            }
        }
        Ok(())
    })
}
