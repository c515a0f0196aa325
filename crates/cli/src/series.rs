//! The same question about each size of a range, with a line for each answer.

use std::mem::ManuallyDrop;
use std::ops::ControlFlow;

use dlx::{Limits, Stats};
use dlx_render::{Printer, Style};

use crate::args::{Command, Shared, SizeRange};
use crate::console;
use crate::failure::{Failure, no_solution};
use crate::results::note_of;
use crate::{output, subject};

pub fn perform(
    range: &SizeRange,
    mut command: Command,
    shared: &Shared,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<(), Failure> {
    for size in range.sizes.clone() {
        *command.board_mut().expect("the range was its board") = range.board(size).into();
        answer(size, &command, shared, limits, stats).inspect_err(|_| {
            // A lower bound or an error may follow, which is about this size alone.
            console::say(format_args!("size {size} has no answer"));
        })?;
    }
    Ok(())
}

fn answer(
    size: usize,
    command: &Command,
    shared: &Shared,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<(), Failure> {
    limits.check()?;
    // Freeing a large problem would delay the report of a stop.
    let subject = ManuallyDrop::new(subject::read(command, limits)?);
    let mut printer = Printer::new(if shared.json { Style::Json } else { Style::Text }).size(size);
    let outcome = subject.ask(&shared.question(command), limits, &mut |event| {
        if let Some(note) = note_of(event) {
            output::record(|out| printer.event(event, out));
            console::note(format_args!("size {size}: {note}"));
        }
        ControlFlow::Continue(())
    });
    stats.absorb(&outcome.stats);
    let answer = outcome.answer?;
    output::record(|out| printer.answer(&answer, out));
    output::flush();
    if outcome.obstacle.is_some() {
        console::note(format_args!("size {size}: {}", no_solution(outcome.obstacle)));
    }
    drop(ManuallyDrop::into_inner(subject));
    Ok(())
}
