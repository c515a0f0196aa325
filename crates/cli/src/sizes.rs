//! Answers a question for each size of a range.

use std::cell::LazyCell;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;

use dlx::{Limits, Stats};

use crate::args::{Invocation, range};
use crate::failure::Failure;
use crate::results::Results;
use crate::{ask, console, fresh_seed, subject};

pub fn ask_each(
    invocation: &Invocation,
    range: &str,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<(), Failure> {
    let Invocation { request, inputs, .. } = invocation;
    let is_puzzle = request.command() == "puzzle";
    let puzzle = is_puzzle.then(|| subject::puzzle_file(&inputs[0])).transpose()?;
    let read = |board: &str| match &puzzle {
        Some(file) => subject::of_file(&request.clone().on_board(board), file, limits),
        None => subject::read(invocation, board.as_ref(), limits),
    };
    // Only its file knows the lattice of a puzzle.
    let mut sizes = range::boards(range, (!is_puzzle).then(|| request.lattice()).transpose()?)?;
    let last = sizes.clone().next_back();
    let mut longest = Some(LazyCell::new(|| read(&last?.1).ok()));
    while let Some((size, board)) = sizes.next() {
        let own = &mut Stats::default();
        let outcome = ask(invocation, || read(&board), Some(size), limits, own);
        stats.absorb(own);
        // A lower bound or an error follows the note, and is about this size alone.
        let name_size = |_: &_| console::say(format_args!("size {size} has no answer"));
        let shorter = ManuallyDrop::into_inner(outcome.inspect_err(name_size)?);

        // Once a sweep is the best method for one length, one more can pass through all the others.
        let was_swept = own.methods().contains(&"sweep") && !own.methods().contains(&"components");
        let wanted = longest.as_ref().filter(|_| was_swept && sizes.clone().next().is_some());
        let Some(Some(longer)) = wanted.map(LazyCell::force) else { continue };
        let (question, mut shown) = (request.question(longer, fresh_seed)?, Ok(()));
        let swept = longer.ask_lengths(&shorter, &question, limits, &mut |answer| {
            let results = Results::new(invocation, sizes.next().map(|(size, _)| size));
            shown = results.and_then(|results| results.finish(Ok(answer), None));
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        shown?;
        // If that sweep was stopped, the next size meets the same limit or does without it.
        if let Some(outcome) = swept {
            stats.absorb(&outcome.stats);
            longest = None;
        }
    }
    Ok(())
}
