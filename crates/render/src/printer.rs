//! Writes the events and the answer of one run as text or JSON.

use dlx::Goal;
use dlx_query::{Answer, Best, Event, Parts, Solution};

use crate::json::Object;
use crate::solution::Templates;
use crate::text::{self, line};

/// The form of a [`Printer`]'s output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Plain text.
    #[default]
    Text,
    /// Text with the escape codes of a terminal's colours.
    Colour,
    /// One JSON object a line.
    Json,
}

/// Turns the results of one run into UTF-8. Give it every event in order, and then the answer.
#[derive(Clone, Debug, Default)]
pub struct Printer {
    style: Style,
    sudoku_as_grid: bool,
    size: Option<usize>,
    /// The numbers that the run has found, which every JSON object carries.
    found: Vec<(String, u128)>,
    has_shown: bool,
    templates: Templates,
    /// The checksum of the solutions that a shard has written so far.
    checksum: Option<crc32fast::Hasher>,
}

/// One event on its own, without a final line end. A sudoku is written as a grid.
pub fn print(event: Event<'_>, style: Style) -> String {
    let mut out = Vec::new();
    Printer::new(style).sudoku_as_grid(true).event(event, &mut out);
    String::from_utf8_lossy(&out).trim_end_matches('\n').into()
}

/// A solution as plain text, without a final line end.
pub fn text(solution: &Solution) -> String {
    print(Event::Solution(solution), Style::Text)
}

/// Where the solutions that this one stands for differ, as plain text: a drawing with `?`, or the
/// undecided options of a bare exact cover.
pub fn difference(solution: &Solution) -> String {
    let Some(Parts::Options(cover, options)) = solution.undecided() else { return text(solution) };
    Vec::from_iter(options.iter().map(|&option| cover.line(option))).join("\n")
}

impl Printer {
    /// A printer that writes a sudoku on one line.
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// Whether text shows a sudoku as a grid.
    pub fn sudoku_as_grid(self, sudoku_as_grid: bool) -> Self {
        Self { sudoku_as_grid, ..self }
    }

    /// Puts a board's size, if there is one, before the answer, which makes it a line of a series.
    pub fn size(self, size: Option<usize>) -> Self {
        Self { size, ..self }
    }

    /// Appends what an event adds to the results, which may be nothing.
    pub fn event(&mut self, event: Event<'_>, out: &mut Vec<u8>) {
        let start = out.len();
        match event {
            Event::Found(name, value) => {
                // Each case of a file reports its own value, which replaces that of the case before.
                self.found.retain(|(known, _)| known != name);
                self.found.push((name.into(), value));
            }
            Event::Case { answer, .. } if !matches!(answer, Answer::Solutions(_)) => {
                self.answer(answer, out)
            }
            Event::Exported(bytes) => out.extend(bytes),
            Event::Record(record, _) if record.workload().goal() == Goal::Listing => {
                self.checksum = Some(crc32fast::Hasher::new());
            }
            Event::Improved(..) | Event::Difference { .. } => {}
            _ if self.style == Style::Json => self.json_event(event, out),
            _ => self.text_event(event, out),
        }
        self.checksum.iter_mut().for_each(|checksum| checksum.update(&out[start..]));
    }

    /// Appends the answer, unless its events were all of it.
    pub fn answer(&self, answer: &Answer, out: &mut Vec<u8>) {
        match answer {
            Answer::Solutions(_)
            | Answer::Frequencies(_)
            | Answer::Cases { .. }
            | Answer::Exported => {}
            // The record follows a listing's solutions, to show that they are all there.
            Answer::Shard(record) if self.style == Style::Json => {
                let checksum = self.checksum.clone().map(|of| of.finalize());
                line(record.clone().after_lines(checksum).to_json(), out);
            }
            Answer::Shard(record) => {
                record.answer().iter().for_each(|share| self.answer(share, out))
            }
            _ if self.style == Style::Json => self.object(out, |object| object.answer(answer)),
            _ => {
                self.size.inspect(|size| out.extend(format!("{size} ").bytes()));
                text::answer(answer, out);
            }
        }
    }

    fn object(&self, out: &mut Vec<u8>, fill: impl FnOnce(&mut Object<'_>)) {
        Object::write(out, |object| {
            self.size.inspect(|size| object.field("size", size));
            fill(object);
            self.found.iter().for_each(|(name, value)| object.field(name, value));
        });
    }

    fn json_event(&self, event: Event<'_>, out: &mut Vec<u8>) {
        match (event, event.solution()) {
            (Event::Frequencies(found), _) => self.object(out, |object| object.frequencies(found)),
            (Event::Case { .. }, None) => {
                self.object(out, |object| object.field("solution", "none"))
            }
            (_, None) => {}
            (_, Some(solution)) => self.object(out, |object| {
                if let Event::Generated { text, .. } = event {
                    object.field("puzzle", text);
                }
                object.solution(solution);
                if let Event::Unproven(_, Best { name, value, bound, .. }) = event {
                    // A solution has a field for its cost already.
                    if name != Best::COST {
                        object.field(name, value);
                    }
                    object.field("optimal", value == bound);
                    object.field("bound", bound);
                }
            }),
        }
    }

    fn text_event(&mut self, event: Event<'_>, out: &mut Vec<u8>) {
        let (as_grid, in_colour) = (self.sudoku_as_grid, self.style == Style::Colour);
        let mut start = |is_spaced: bool| {
            out.extend(
                (std::mem::replace(&mut self.has_shown, true) && is_spaced).then_some(b'\n'),
            );
        };
        match (event, event.solution()) {
            (Event::Frequencies(found), _) => text::frequencies(found, out),
            (Event::Generated { text, solution, .. }, _) => {
                let text = match solution.parts() {
                    Parts::Entries(sudoku, _) if as_grid => &sudoku.to_input(true),
                    _ => text,
                };
                start(text.lines().nth(1).is_some());
                out.extend(text.bytes());
            }
            // A case without a solution keeps its place among those that have one.
            (Event::Case { .. }, None) => {
                start(as_grid);
                line("none", out);
            }
            (_, Some(solution)) => {
                start(as_grid || !matches!(event, Event::Case { .. }));
                text::solution(solution, in_colour, as_grid, &mut self.templates, out);
            }
            (_, None) => {}
        }
    }
}
