//! From a button of the page to a question.

use std::ops::ControlFlow;

use dlx_query::{Ask, Error, Limits, Notation, Question, Subject};
use serde::Deserialize;

use crate::reply::{Mark, Reply};
use crate::{progress, sequence};

/// This leaves room for the model within the memory that `web/build.sh` gives the worker.
const TABLE_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
pub struct Request {
    action: Action,
    format: Format,
    /// The position of a solution or a step, counted from 1, or the seed of a draw.
    number: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Read,
    Solve,
    Step,
    Random,
    Cheapest,
    Count,
    Classes,
    Unique,
    Forced,
    Frequencies,
    Why,
    Generate,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Toml,
    Dlx,
}

impl Request {
    pub fn answer(self, text: &str, reply: &mut Reply) -> Result<(), Error> {
        let Self { action, format, number } = self;
        let limits = &Limits::default().memory_limit(TABLE_BYTES).on_progress(progress::observer());
        let notation = if format == Format::Dlx { Notation::Dlx } else { Notation::Puzzle };
        let subject = &Subject::read(text, &notation, limits)?;
        reply.marks.extend(subject.warnings().iter().map(|of| Mark::new(of, "warning", text)));

        let mut question = Question::new(match action {
            // A bare exact cover has no picture.
            Action::Read if format == Format::Dlx => return Ok(()),
            Action::Read => Ask::Unsolved,
            Action::Step => return sequence::step(subject, number, limits, reply),
            Action::Solve if number > 1 => {
                return sequence::solution(subject, number, limits, reply);
            }
            Action::Solve => Ask::First,
            Action::Random => Ask::Random { size: 1, seed: number.into() },
            Action::Cheapest => Ask::Cheapest { size: 1 },
            Action::Count | Action::Classes => Ask::Count,
            Action::Unique => Ask::Uniqueness,
            Action::Forced => Ask::Forced,
            Action::Frequencies => Ask::Frequencies,
            Action::Why => Ask::Why,
            Action::Generate => Ask::Generate { seed: number.into() },
        });
        question.up_to_symmetry = action == Action::Classes;
        question.difference = action == Action::Unique;
        let outcome = subject.ask(&question, limits, &mut |event| {
            reply.receive(event, action);
            ControlFlow::Continue(())
        });
        reply.conclude(outcome.answer?, action);
        reply.notes.extend(outcome.obstacle);
        Ok(())
    }
}
