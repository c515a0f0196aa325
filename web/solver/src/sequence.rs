//! Later solutions, and the steps of a search.
//!
//! A worker cannot wait for the page in the middle of a run. But runs repeat exactly, so each of
//! these starts again and ends at the position that is wanted.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx_query::{Answer, Ask, Error, Event, Limits, Parts, Question, Solution, Subject};

use crate::reply::{Figure, Reply, solutions};
use crate::request::Action;

/// How many of the latest steps are shown.
const STEPS_SHOWN: usize = 5;

/// The first solution comes from a faster method than the listing, which must therefore skip it.
pub fn solution(
    subject: &Subject,
    position: u32,
    limits: &Limits,
    reply: &mut Reply,
) -> Result<(), Error> {
    let (mut first, mut reached) = (BTreeSet::new(), 1);
    let outcome = subject.ask(&Question::new(Ask::First), limits, &mut |event| {
        if let Event::Solution(solution) = event {
            first = parts(solution);
        }
        ControlFlow::Continue(())
    });
    outcome.answer?;
    let listing = Question::new(Ask::List { limit: u64::MAX });
    let outcome = subject.ask(&listing, limits, &mut |event| {
        match event {
            Event::Solution(solution) if parts(solution) != first => reached += 1,
            Event::Found(..) => reply.receive(event, Action::Solve),
            _ => {}
        }
        if reached < position {
            return ControlFlow::Continue(());
        }
        reply.show(&format!("Solution {position}"), event, Some(position));
        ControlFlow::Break(())
    });
    if let (Answer::Solutions(total), true) = (outcome.answer?, reached < position) {
        reply.headline = format!("That is all: {}", solutions(total));
    }
    Ok(())
}

/// The parts of a solution, in a form that does not depend on the method that found it.
fn parts(solution: Solution<'_>) -> BTreeSet<String> {
    match solution.parts() {
        Parts::Options(_, options) => options.iter().map(|of| format!("{of:?}")).collect(),
        Parts::Pieces(puzzle, pieces) => {
            // An assembled piece is known only by its cells, and one with marks only by its orientation.
            let describe = |&piece| format!("{piece:?} {:?}", Vec::from_iter(puzzle.cells(piece)));
            pieces.iter().map(describe).collect()
        }
        _ => unreachable!("the page reads only puzzle files and DLX text"),
    }
}

pub fn step(
    subject: &Subject,
    position: u32,
    limits: &Limits,
    reply: &mut Reply,
) -> Result<(), Error> {
    let (mut question, mut reached) = (Question::new(Ask::Count), 0);
    question.trace = true;
    let outcome = subject.ask(&question, limits, &mut |event| {
        match event {
            Event::Step(step, taken) => {
                reached += 1;
                reply.lines.push(step.into());
                reply.lines.drain(..reply.lines.len().saturating_sub(STEPS_SHOWN));
                if reached == position {
                    let caption = format!("Taken after step {position}");
                    reply.figure =
                        Some(Figure::new(caption, Event::Solution(taken), Some(position)));
                    return ControlFlow::Break(());
                }
            }
            Event::Found(..) => reply.receive(event, Action::Step),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    if reached == position {
        reply.headline = format!("Step {position}");
    } else if let Answer::Count(count) = outcome.answer? {
        reply.headline = format!("The search is over: {}", solutions(count));
    }
    Ok(())
}
