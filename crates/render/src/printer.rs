//! Writes the events and the answer of one run as text or JSON.

use std::fmt::Display;

use dlx::{Count, Goal};
use dlx_query::{Answer, Best, Event, Parts, Solution};

use super::json::push_cells;
use crate::solution::{write_fields, write_text};
use crate::{estimate, frequencies};

/// The form of a [`Printer`]'s output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Plain text.
    Text,
    /// Text with the escape codes of a terminal's colours.
    Colour,
    /// One JSON object a line.
    Json,
}

/// Turns the results of one run into UTF-8. Give it every event in order, and then the answer.
#[derive(Clone, Debug)]
pub struct Printer {
    style: Style,
    sudoku_as_grid: bool,
    /// What goes before a count or a polynomial, in the line of text or in the JSON object.
    lead: String,
    /// The fields that every JSON object of the run carries, each after a comma.
    shared_fields: String,
    has_shown: bool,
    /// Takes in the solutions of a shard as they are written.
    checksum: Option<crc32fast::Hasher>,
}

impl Printer {
    /// A printer that writes a sudoku on one line.
    pub fn new(style: Style) -> Self {
        let (lead, shared_fields) = Default::default();
        Self { style, sudoku_as_grid: false, lead, shared_fields, has_shown: false, checksum: None }
    }

    /// Whether text shows a sudoku as a grid.
    pub fn sudoku_as_grid(self, sudoku_as_grid: bool) -> Self {
        Self { sudoku_as_grid, ..self }
    }

    /// Puts a board's size before a count or a polynomial, which makes it a line of a series.
    pub fn size(self, size: usize) -> Self {
        let is_json = self.style == Style::Json;
        Self {
            lead: if is_json { format!(r#""size":{size},"#) } else { format!("{size} ") },
            ..self
        }
    }

    /// Appends what an event adds to the results, which may be nothing.
    pub fn event(&mut self, event: Event<'_>, out: &mut Vec<u8>) {
        match event {
            Event::Found(name, value) => self.add_field(name, value),
            Event::Solution(solution) => self.solution(Some(solution), true, out),
            Event::Unproven(solution, Best { name, value, bound, .. }) => {
                // A solution has a field for its cost already.
                if name != Best::COST {
                    self.add_field(name, value);
                }
                self.add_field("optimal", value == bound);
                self.add_field("bound", bound);
                self.solution(Some(solution), true, out);
            }
            Event::Case { answer: Answer::Solutions(_), solution, .. } => {
                self.solution(solution, self.sudoku_as_grid, out);
            }
            Event::Case { answer, .. } => self.answer(answer, out),
            Event::Frequencies(found) if self.style == Style::Json => {
                out.push(b'{');
                frequencies::write_fields(found, out);
                line(format_args!("{}}}", self.shared_fields), out);
            }
            Event::Frequencies(found) => frequencies::write_text(found, out),
            Event::Generated { text, solution, .. } => match solution.parts() {
                Parts::Entries(sudoku, _) if self.sudoku_as_grid => {
                    self.generated(&sudoku.to_input(true), solution, out);
                }
                _ => self.generated(text, solution, out),
            },
            Event::Exported(bytes) => out.extend_from_slice(bytes),
            Event::Record(record, _) if record.workload().goal() == Goal::Listing => {
                self.checksum = Some(crc32fast::Hasher::new());
            }
            _ => {}
        }
    }

    /// Appends the answer, unless its events were all of it.
    pub fn answer(&self, answer: &Answer, out: &mut Vec<u8>) {
        let is_json = self.style == Style::Json;
        match answer {
            Answer::Count(count) => self.value("count", count, out),
            Answer::Uniqueness(uniqueness) => self.value("uniqueness", uniqueness, out),
            Answer::Polynomial(counts) => {
                let counts: Vec<_> = counts.iter().map(Count::to_string).collect();
                let (Self { lead, shared_fields, .. }, array) = (self, serde_json::Value::from);
                match is_json {
                    true => line(
                        format_args!(
                            r#"{{{lead}"coefficients":{}{shared_fields}}}"#,
                            array(counts)
                        ),
                        out,
                    ),
                    false => line(format_args!("{lead}{}", counts.join(" ")), out),
                }
            }
            Answer::Conflict(members) if is_json => {
                let members = serde_json::Value::from(&members[..]);
                line(format_args!(r#"{{"solvable":false,"conflict":{members}}}"#), out);
            }
            Answer::Conflict(members) => members.iter().for_each(|member| line(member, out)),
            Answer::Solvable if is_json => line(r#"{"solvable":true}"#, out),
            Answer::Solvable => line("there is a solution", out),
            Answer::Estimate(of, threads) if is_json => line(estimate::to_json(of, *threads), out),
            Answer::Estimate(of, threads) => line(estimate::to_text(of, *threads), out),
            // The record follows a listing's solutions, to show that they are all there.
            Answer::Shard(record) if is_json => {
                let record = match self.checksum.clone() {
                    Some(checksum) => record.clone().after_lines(checksum.finalize()),
                    None => record.clone(),
                };
                line(record.to_json(), out);
            }
            Answer::Shard(record) => {
                record.answer().iter().for_each(|share| self.answer(share, out))
            }
            Answer::Route(cells, layers) if is_json => {
                out.extend(format!(r#"{{"distance":{},"#, cells.len().saturating_sub(1)).bytes());
                push_cells(out, cells, *layers);
                line("}", out);
            }
            Answer::Route(cells, _) => line(cells.len().saturating_sub(1), out),
            _ => {}
        }
    }

    fn add_field(&mut self, name: &str, value: impl Display) {
        let key = format!(",{}:", serde_json::Value::from(name));
        // Each case of a file reports its own value, which replaces that of the case before.
        self.shared_fields.truncate(self.shared_fields.find(&key).unwrap_or(usize::MAX));
        self.shared_fields += &format!("{key}{value}");
    }

    /// `value` is a word or a number, so it needs no escapes.
    fn value(&self, name: &str, value: impl Display, out: &mut Vec<u8>) {
        let Self { lead, shared_fields, .. } = self;
        match self.style {
            Style::Json => {
                line(format_args!(r#"{{{lead}"{name}":"{value}"{shared_fields}}}"#), out)
            }
            _ => line(format_args!("{lead}{value}"), out),
        }
    }

    fn generated(&mut self, text: &str, solution: Solution<'_>, out: &mut Vec<u8>) {
        if self.style == Style::Json {
            out.extend(format!(r#"{{"puzzle":{},"#, serde_json::Value::from(text)).bytes());
            write_fields(solution, out);
            return line("}", out);
        }
        if std::mem::replace(&mut self.has_shown, true) && text.lines().nth(1).is_some() {
            out.push(b'\n');
        }
        out.extend_from_slice(text.as_bytes());
    }

    /// A case without a solution keeps its place among those that have one.
    fn solution(&mut self, solution: Option<Solution<'_>>, is_spaced: bool, out: &mut Vec<u8>) {
        if std::mem::replace(&mut self.has_shown, true) && is_spaced && self.style != Style::Json {
            out.push(b'\n');
        }
        let start = out.len();
        match (solution, self.style) {
            (None, _) => self.value("solution", "none", out),
            (Some(solution), Style::Json) => {
                out.push(b'{');
                write_fields(solution, out);
                out.extend_from_slice(self.shared_fields.as_bytes());
                out.extend_from_slice(b"}\n");
            }
            (Some(solution), style) => {
                write_text(solution, style == Style::Colour, self.sudoku_as_grid, out);
            }
        }
        if let Some(checksum) = &mut self.checksum {
            checksum.update(&out[start..]);
        }
    }
}

fn line(text: impl Display, out: &mut Vec<u8>) {
    out.extend(format!("{text}\n").bytes());
}
