//! From a button of the page to a question.
//!
//! A worker cannot wait for the page in the middle of a run. But runs repeat exactly, so a later
//! solution or step is found by starting again, and ending at the position that is wanted.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx_query::{Ask, Error, Event, Limits, Notation, Parts, Question, Solution};

use crate::reply::{Mark, Reply};
use crate::{progress, reading};

/// This leaves room for the model within the memory that `web/build.sh` gives the worker.
const TABLE_BYTES: u64 = 256 << 20;

/// `number` is the position of a solution or a step, counted from 1, or the seed of a draw.
pub fn answer(
    action: &str,
    is_puzzle_file: bool,
    number: u32,
    text: &str,
    reply: &mut Reply,
) -> Result<(), Error> {
    let limits = &Limits::default().memory_limit(TABLE_BYTES).on_progress(progress::observer());
    let (subject, notation) = reading::read(text, is_puzzle_file, limits)?;
    reply.marks.extend(subject.warnings().iter().map(|of| Mark::new(of, "warning", text)));

    let mut question = Question::new(match action {
        // A bare exact cover has no picture.
        "read" if matches!(notation, Notation::Dlx | Notation::Matrix { .. }) => return Ok(()),
        "read" => Ask::Unsolved,
        "solve" if number > 1 => Ask::List { limit: u64::MAX },
        "solve" => Ask::First,
        "random" => Ask::Random { size: 1, seed: number.into() },
        "cheapest" => Ask::Cheapest { size: 1 },
        "count" | "classes" | "estimate" | "step" => Ask::Count,
        "unique" => Ask::Uniqueness,
        "forced" => Ask::Forced,
        "frequencies" => Ask::Frequencies,
        "why" => Ask::Why,
        "generate" => Ask::Generate { seed: number.into() },
        _ => unreachable!("the page has no such button"),
    });
    question.up_to_symmetry = action == "classes";
    question.difference = action == "unique";
    question.estimate = action == "estimate";
    question.trace = action == "step";

    // The first solution comes from a faster method than the listing, which must therefore skip it.
    let (is_listing, mut first) = (matches!(question.ask, Ask::List { .. }), BTreeSet::new());
    if is_listing {
        let keep = &mut |event: Event<'_>| {
            event.solution().inspect(|solution| first = parts(solution));
            ControlFlow::Continue(())
        };
        subject.ask(&Question::new(Ask::First), limits, keep).answer?;
    }
    let mut reached = u32::from(is_listing);
    let outcome = subject.ask(&question, limits, &mut |event| {
        match event {
            Event::Solution(solution) if is_listing => {
                reached += u32::from(parts(solution) != first)
            }
            Event::Step(step, _) => {
                reached += 1;
                reply.add_step(step);
            }
            _ => reply.receive(event, question.ask, number),
        }
        if reached == 0 || reached < number {
            return ControlFlow::Continue(());
        }
        reply.receive(event, question.ask, number);
        ControlFlow::Break(())
    });
    if reached == 0 || reached < number {
        reply.conclude(outcome.answer?, &question);
        reply.notes.extend(outcome.obstacle);
    }
    Ok(())
}

/// The parts of a solution, in a form that does not depend on the method that found it.
fn parts(solution: &Solution) -> BTreeSet<String> {
    match solution.parts() {
        Parts::Options(_, options) => options.iter().map(|of| format!("{of:?}")).collect(),
        Parts::Pieces(puzzle, pieces) => {
            // An assembled piece is known only by its cells, and one with marks only by its orientation.
            let describe = |&piece| format!("{piece:?} {:?}", Vec::from_iter(puzzle.cells(piece)));
            pieces.iter().map(describe).collect()
        }
        Parts::Entries(_, entries) => entries.iter().map(|of| format!("{of:?}")).collect(),
        Parts::Cells(..) => unreachable!("the page reads no placements"),
    }
}
