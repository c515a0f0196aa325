//! Sends the events and the answer of a run where they belong: results to standard output, notes to standard error,
//! and records and pictures to their files.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anstream::{AutoStream, ColorChoice};
use dlx_query::{Answer, Error, Event, Record};
use dlx_render::{Printer, Style};

use crate::args::{Command, Shared};
use crate::checkpoint::{self, Checkpoint};
use crate::console;
use crate::failure::{Failure, no_solution};
use crate::{output, slow_sample, stop, svg_file};

pub struct Results {
    printer: Printer,
    checkpoint: Option<Checkpoint>,
    /// Whether it is a failure to have no solution, as it is unless the question was how many there are.
    wants_solutions: bool,
    /// Whether the picture leaves the answers out.
    is_unsolved: bool,
}

impl Results {
    pub fn new(command: &Command, shared: &Shared) -> Result<Self, Failure> {
        let style = match AutoStream::choice(&io::stdout()) {
            _ if shared.json => Style::Json,
            ColorChoice::Never => Style::Text,
            _ => Style::Colour,
        };
        let as_grid = matches!(command, Command::Sudoku(args) if args.grid);
        shared.svg.as_deref().map(svg_file::start).transpose()?;
        Ok(Self {
            printer: Printer::new(style).sudoku_as_grid(as_grid),
            checkpoint: shared.long.checkpoint.clone().map(Checkpoint::claim).transpose()?,
            wants_solutions: false,
            is_unsolved: shared.unsolved,
        })
    }

    /// What the checkpoint holds, if there is one.
    pub fn load_checkpoint(&mut self) -> Result<Option<Record>, Failure> {
        Ok(self.checkpoint.as_mut().map_or(Ok(None), Checkpoint::load)?)
    }

    pub fn receive(&mut self, event: Event<'_>) -> ControlFlow<()> {
        stop::wait_for_best(matches!(event, Event::Improved(..) | Event::Unproven(..)));
        // The picture comes first, as the output may find its pipe closed and end the run.
        if let Event::Solution(shown)
        | Event::Unproven(shown, _)
        | Event::Unsolved(shown)
        | Event::Generated { solution: shown, .. }
        | Event::Case { solution: Some(shown), .. } = event
        {
            svg_file::add(if self.is_unsolved { shown.unsolved() } else { shown });
        } else if let Event::Frequencies(frequencies) = event {
            svg_file::set_heat_map(frequencies);
        }
        output::record(|out| self.printer.event(event, out));
        match event {
            Event::Found(..) | Event::Note(_) => note_of(event).into_iter().for_each(console::note),
            Event::Solution(_) => slow_sample::finish(),
            Event::Difference { solution, line, .. } => {
                let place = line.map_or(String::new(), |line| format!("line {line}: "));
                console::note(format_args!(
                    "{place}two solutions differ in:\n{}",
                    dlx_render::difference(solution)
                ));
            }
            Event::Case { answer, obstacle, .. } => {
                self.wants_solutions = matches!(answer, Answer::Solutions(_));
                if let Some((line, reason)) = obstacle {
                    console::note(format_args!("line {line}: no solution: {reason}"));
                }
            }
            Event::Step(step) => {
                output::flush();
                let written = io::stderr().write_all(format!("{step}\n").as_bytes());
                written.unwrap_or_else(|error| Failure::Output(error).abort());
            }
            Event::Record(record, stage) => {
                self.checkpoint
                    .as_mut()
                    .map_or(ControlFlow::Continue(()), |of| of.keep(record, stage))?;
                checkpoint::warn_if_indivisible(record, stage, self.checkpoint.is_some());
            }
            _ => {}
        }
        if matches!(event, Event::Solution(_) | Event::Case { .. } | Event::Generated { .. }) {
            output::stream();
        }
        ControlFlow::Continue(())
    }

    /// Shows the answer, and saves the picture even if the run was stopped.
    pub fn finish(
        self,
        answer: Result<Answer, Error>,
        obstacle: Option<String>,
    ) -> Result<(), Failure> {
        if let Ok(answer) = &answer {
            output::record(|out| self.printer.answer(answer, out));
        }
        svg_file::save()?;
        self.checkpoint.map(|checkpoint| checkpoint.finish(answer.as_ref().err())).transpose()?;
        match answer? {
            Answer::Solutions(0) | Answer::Conflict(_) => {
                return Err(Failure::NoSolution(obstacle));
            }
            Answer::Cases { total, unsolved: unsolved @ 1.., .. } if self.wants_solutions => {
                return Err(Failure::NoSolution(Some(format!(
                    "{unsolved} of the {total} puzzles"
                ))));
            }
            Answer::Shard(record) => {
                let (shard, fingerprint) = (record.workload().shard(), record.fingerprint());
                output::flush();
                console::note(format_args!(
                    "this is the share of shard {shard} in run {fingerprint}"
                ));
            }
            _ if obstacle.is_some() => console::note(no_solution(obstacle)),
            _ => {}
        }
        Ok(())
    }
}

/// What an event has to say on standard error about the answer as a whole.
pub fn note_of(event: Event<'_>) -> Option<String> {
    Some(match event {
        Event::Found(Event::GROUP_ORDER, 1) => {
            "group order = 1: no motion of the board keeps the solutions, so each is a class of its own".into()
        }
        Event::Found(name, value) => format!("{} = {value}", name.replace('_', " ")),
        Event::Note(note) => note.into(),
        _ => return None,
    })
}
