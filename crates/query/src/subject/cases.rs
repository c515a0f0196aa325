//! A file of many small problems, which get one answer each, in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dlx::{Goal, Report, Uniqueness};
use dlx_chessboard::Placement;
use dlx_puzzles::SudokuFile;

use super::placement::PlacementModeler;
use super::sudoku::SudokuModeler;
use crate::comparison::Comparison;
use crate::context::{Context, report};
use crate::error::Error;
use crate::modeler::{
    Modeler, counts, find_group, report_group, seed_of_draw, solutions, uniqueness,
};
use crate::outcome::{Answer, Event, Sink};
use crate::question::{Ask, Question};
use crate::solution::{Cache, Solution};

/// Answers the cases of a judge file in turn. Each gets all the threads, because one may be far
/// larger than the rest.
pub(super) fn judge(
    placements: &[Placement],
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let ask = plain_ask(context.question, placements.len())?;
    let mut unsolved = 0;
    for (case, placement) in placements.iter().enumerate() {
        context.limits.check()?;
        let modeler = PlacementModeler::new(placement, None);
        report_group(find_group(&modeler, context)?, sink)?;
        let (answer, shown) = answer_case(&modeler, case, ask, context)?;
        unsolved += usize::from(answer.is_none());
        report_case(&modeler, &(answer, shown), None, None, sink)?;
    }
    Ok(Answer::Cases { total: placements.len(), unsolved })
}

/// Answers the sudokus of a file. The threads share the cases, and the progress is that of the file.
pub(super) fn sudokus(
    file: &SudokuFile,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let (sudokus, total) = (file.puzzles(), file.puzzles().len());
    let ask = plain_ask(context.question, total)?;
    let (of_file, mut unsolved) = (context.limits.clone(), 0);
    context.limits = of_file.clone().on_progress(|_| ());
    let solve = |case: usize, context: &mut Context| {
        let modeler = SudokuModeler::new(&sudokus[case]);
        Ok((find_group(&modeler, context)?, answer_case(&modeler, case, ask, context)?))
    };
    in_order(total, context, solve, |case, (group_order, (answer, shown))| {
        report_group(group_order, sink)?;
        of_file.report(Report::Done((case + 1) as f64 / total as f64));
        unsolved += usize::from(answer.is_none());
        let modeler = SudokuModeler::new(&sudokus[case]);
        let obstacle = answer.is_none().then(|| modeler.obstacle(&of_file)).flatten();
        report_case(&modeler, &(answer, shown), Some(file.lines()[case]), obstacle.as_deref(), sink)
    })?;
    Ok(Answer::Cases { total, unsolved })
}

/// What is asked, if it has one short answer for each case.
fn plain_ask(question: &Question, cases: usize) -> Result<Ask, Error> {
    let is_plain =
        !(question.is_divided() || question.trace || question.estimate || question.distinct);
    match question.ask {
        Ask::First | Ask::List { limit: 1 } if is_plain => Ok(Ask::First),
        Ask::Count | Ask::Uniqueness | Ask::Random { size: 1, .. } | Ask::Forced if is_plain => {
            Ok(question.ask)
        }
        _ => Err(Error::with_help(
            format!("this needs one puzzle, but the input has {cases}"),
            "each puzzle of a file gets one answer: a solution, a count, its uniqueness or what is forced",
        )),
    }
}

/// What goes with the answer for a case.
enum Shown<Part> {
    Nothing,
    Solution(Vec<Part>),
    Forced(Comparison<Part>),
    Difference(Comparison<Part>),
}

type Case<Part> = (Answer, Shown<Part>);

fn answer_case<M: Modeler>(
    modeler: &M,
    case: usize,
    ask: Ask,
    context: &mut Context,
) -> Result<Case<M::Part>, Error> {
    let answer = match ask {
        Ask::Count => counts(modeler, Goal::Count, context)
            .map(|counts| (Answer::Count(counts.iter().sum()), Shown::Nothing)),
        Ask::Uniqueness if context.question.difference => compare_two(modeler, context),
        Ask::Uniqueness => {
            uniqueness(modeler, context).map(|is| (Answer::Uniqueness(is), Shown::Nothing))
        }
        Ask::Forced => {
            Comparison::of_all(modeler, context).map(|all| solved(all.map(Shown::Forced)))
        }
        // Equal cases would otherwise get equal solutions.
        Ask::Random { size, seed } => {
            solve(modeler, Ask::Random { size, seed: seed_of_draw(seed, case) }, context)
        }
        _ => solve(modeler, ask, context),
    };
    // The lower bound of a stop is dropped, because it would be read as a bound for the whole file.
    answer.map_err(|stop| stop.having_found(0))
}

fn solved<Part>(shown: Option<Shown<Part>>) -> Case<Part> {
    (Answer::Solutions(shown.is_some().into()), shown.unwrap_or(Shown::Nothing))
}

fn solve<M: Modeler>(modeler: &M, ask: Ask, context: &mut Context) -> Result<Case<M::Part>, Error> {
    let mut first = None;
    solutions(modeler, ask, context, &mut |parts| {
        first = Some(Shown::Solution(parts.to_vec()));
        ControlFlow::Break(())
    })?;
    Ok(solved(first))
}

fn compare_two<M: Modeler>(modeler: &M, context: &mut Context) -> Result<Case<M::Part>, Error> {
    let mut found = Vec::new();
    solutions(modeler, Ask::Uniqueness, context, &mut |parts| {
        found.push(parts.to_vec());
        if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let shown = match &found[..] {
        [first, second] => Shown::Difference(Comparison::of_two(first, second)),
        _ => Shown::Nothing,
    };
    Ok((Answer::Uniqueness(Uniqueness::of(found.len())), shown))
}

fn report_case<M: Modeler>(
    modeler: &M,
    (answer, shown): &Case<M::Part>,
    line: Option<usize>,
    obstacle: Option<&str>,
    sink: &mut Sink<'_>,
) -> Result<(), Error> {
    let cache = &Cache::default();
    let solution = match shown {
        Shown::Nothing => None,
        Shown::Solution(parts) => Some(Solution::new(modeler.parts(parts), cache)),
        Shown::Forced(all) => Some(all.as_solution(modeler, cache)),
        Shown::Difference(two) => {
            report(sink, Event::Difference { solution: two.as_solution(modeler, cache), line })?;
            None
        }
    };
    report(sink, Event::Case { answer, solution, obstacle: line.zip(obstacle) })
}

/// Shows the answers in the order of the cases, up to the first error.
pub(super) fn in_order<T: Send>(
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
