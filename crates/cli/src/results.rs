//! Sends the events and the answer of a run where they belong: results to standard output, notes to standard error,
//! and records and pictures to their files.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use anstream::{AutoStream, ColorChoice};
use dlx_query::{Answer, Error, Event, Solution};
use dlx_render::{Printer, Style};

use crate::args::Invocation;
use crate::checkpoint::{self, Checkpoint};
use crate::failure::Failure;
use crate::{console, output, stop, svg_file};

pub struct Results {
    printer: Printer,
    pub checkpoint: Option<Checkpoint>,
    /// Whether a sample was asked for, and none has come yet.
    awaits_sample: bool,
    /// The size of the board, if it is one of a range.
    size: Option<usize>,
    /// Whether the picture leaves the answers out.
    is_unsolved: bool,
    is_json: bool,
}

impl Results {
    pub fn new(invocation: &Invocation, size: Option<usize>) -> Result<Self, Failure> {
        let has = |flag| invocation.request.has(flag);
        let style = match AutoStream::choice(&io::stdout()) {
            _ if has("json") => Style::Json,
            ColorChoice::Never => Style::Text,
            _ => Style::Colour,
        };
        invocation.setting("svg").map(svg_file::start).transpose()?;
        Ok(Self {
            printer: Printer::new(style).sudoku_as_grid(has("grid")).size(size),
            checkpoint: invocation.setting("checkpoint").map(Checkpoint::claim).transpose()?,
            awaits_sample: has("sample"),
            size,
            is_unsolved: has("unsolved"),
            is_json: style == Style::Json,
        })
    }

    pub fn receive(&mut self, event: Event<'_>) -> ControlFlow<()> {
        stop::observe(event, self.checkpoint.is_some());
        // The picture comes first, as the output may find its pipe closed and end the run.
        match (event, event.solution()) {
            (Event::Improved(..) | Event::Difference { .. }, _) => {}
            (_, Some(shown)) if self.is_unsolved => {
                svg_file::add(Event::Solution(&shown.unsolved()))
            }
            (Event::Frequencies(_), _) | (_, Some(_)) => svg_file::add(event),
            _ => {}
        }
        // In JSON, an unsolved puzzle would pass for a solution without pieces.
        if !(self.is_json && event.solution().is_some_and(Solution::is_unsolved)) {
            output::record(|out| self.printer.event(event, out));
        }
        match event {
            Event::Found(Event::GROUP_ORDER, 1) => {
                self.note("group order = 1: no motion of the board keeps the solutions, so each is a class of its own");
            }
            Event::Found(name, value) => {
                self.note(format_args!("{} = {value}", name.replace('_', " ")))
            }
            Event::Note(note) => self.note(note),
            Event::Solution(_) => self.awaits_sample = false,
            Event::Difference { solution, line, .. } => {
                let place = line.map_or(String::new(), |line| format!("line {line}: "));
                self.note(place + "two solutions differ in:\n" + &dlx_render::difference(solution));
            }
            Event::Case { obstacle: Some((line, reason)), .. } => {
                self.note(format_args!("line {line}: no solution: {reason}"));
            }
            Event::Step(step, _) => {
                output::flush();
                let written = io::stderr().write_all(format!("{step}\n").as_bytes());
                written.unwrap_or_else(|error| Failure::of_output(error).abort());
            }
            Event::Record(record, stage) => {
                self.checkpoint.iter_mut().try_for_each(|file| file.keep(record, stage))?;
                checkpoint::warn_if_indivisible(record, stage, self.checkpoint.is_some());
            }
            _ => {}
        }
        if event.solution().is_some() || matches!(event, Event::Case { .. }) {
            output::stream();
        }
        ControlFlow::Continue(())
    }

    /// Shows the answer, and saves the picture even if the run was stopped.
    pub fn finish(
        mut self,
        answer: Result<Answer, Error>,
        obstacle: Option<String>,
    ) -> Result<(), Failure> {
        answer.iter().for_each(|answer| output::record(|out| self.printer.answer(answer, out)));
        svg_file::save()?;
        self.checkpoint.take().map(|file| file.finish(answer.as_ref().err())).transpose()?;
        output::flush();
        if self.awaits_sample && matches!(answer, Err(Error::Stopped { .. })) {
            console::note("a uniform sample may need a count; `--random` is fast, but not uniform");
        }
        let verdict =
            obstacle.as_ref().map_or("no solution".into(), |why| format!("no solution: {why}"));
        match answer? {
            Answer::Solutions(0) | Answer::Conflict(_) => {
                return Err(Failure::no_solution(verdict));
            }
            Answer::Cases { total, unsolved: unsolved @ 1.., .. } => {
                return Err(Failure::no_solution(format!(
                    "{verdict}: {unsolved} of the {total} puzzles"
                )));
            }
            Answer::Shard(record) => {
                let (shard, fingerprint) = (record.workload().shard(), record.fingerprint());
                self.note(format_args!("this is the share of shard {shard} in run {fingerprint}"));
            }
            _ if obstacle.is_some() => self.note(verdict),
            _ => {}
        }
        Ok(())
    }

    fn note(&self, text: impl Display) {
        let size = self.size.map_or(String::new(), |size| format!("size {size}: "));
        console::note(format_args!("{size}{text}"));
    }
}
