//! Answers a question for each size of a range.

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
    let mut may_sweep = true;
    while let Some((size, board)) = sizes.next() {
        let own = &mut Stats::default();
        let outcome = ask(invocation, || read(&board), Some(size), limits, own);
        stats.absorb(own);
        // A lower bound or an error follows the note, and is about this size alone.
        outcome.inspect_err(|_| console::say(format_args!("size {size} has no answer")))?;

        // Once a sweep is the best method for one length, one more can pass through all the others.
        let was_swept = own.methods().contains(&"sweep") && !own.methods().contains(&"components");
        let last = sizes.clone().next_back().filter(|_| may_sweep && was_swept);
        let Some(Ok(longest)) = last.map(|(_, board)| read(&board)) else { continue };
        let (question, mut shown) = (request.question(&longest, fresh_seed)?, Ok(()));
        let swept = longest.ask_lengths(&read(&board)?, &question, limits, &mut |answer| {
            let results = Results::new(invocation, sizes.next().map(|(size, _)| size));
            shown = results.and_then(|results| results.finish(Ok(answer), None));
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        shown?;
        // If that sweep was stopped, the next size meets the same limit or does without it.
        may_sweep = swept.inspect(|outcome| stats.absorb(&outcome.stats)).is_none();
    }
    Ok(())
}
