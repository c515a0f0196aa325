//! The events and the answer of a run, as the page shows them. Counts leave as words, since a
//! JavaScript number would round them.

use std::fmt::Display;

use dlx_query::dlx::Uniqueness;
use dlx_query::dlx::text::Diagnostic;
use dlx_query::{Answer, Ask, Error, Event, Parts, Question, Solution};
use dlx_render::{Gallery, Printer, Style};
use serde::Serialize;

use crate::Message;

/// How many of the latest steps are shown.
const STEPS_SHOWN: usize = 5;

#[derive(Default, Serialize)]
pub struct Reply {
    headline: String,
    /// Whether the headline says why there is no answer.
    failed: bool,
    pub notes: Vec<String>,
    /// The members of a conflict, the latest steps of a search, or an estimate.
    lines: Vec<String>,
    figure: Option<Figure>,
    pub marks: Vec<Mark>,
    /// The text of a generated puzzle.
    generated: Option<String>,
}

#[derive(Serialize)]
pub struct Figure {
    caption: String,
    svg: Option<String>,
    text: String,
    /// Its place among the solutions or the steps, if the page can go on from it.
    position: Option<u32>,
}

/// A diagnostic, with its span in the UTF-16 units by which JavaScript counts.
#[derive(Serialize)]
pub struct Mark {
    from: usize,
    to: usize,
    severity: &'static str,
    message: String,
}

impl Reply {
    /// `position` is that of the event among the solutions or the steps.
    pub fn receive(&mut self, event: Event<'_>, ask: Ask, position: u32) {
        match (event, ask) {
            (Event::Found(Event::GROUP_ORDER, order), _) => {
                self.notes.push(format!("group order: {order}"))
            }
            (Event::Note(note), _) => self.notes.push(note.into()),
            (Event::Found(_, most), _) => self.notes.push(format!("the most that fit: {most}")),
            // These two questions end with a proven solution, which takes the place of the unproven one.
            (Event::Improved(solution, best), Ask::First | Ask::Cheapest { .. }) => {
                Message::Improved(Figure::new(best, Event::Solution(solution), None)).post();
            }
            (Event::Solution(_), Ask::Unsolved) => self.show("Unsolved", event, None),
            (Event::Solution(_), Ask::Random { .. }) => self.show("A random solution", event, None),
            (Event::Solution(_), Ask::Cheapest { .. }) => {
                self.show("A cheapest solution", event, None)
            }
            (Event::Solution(_), Ask::Forced) => self.show("What all solutions share", event, None),
            (Event::Solution(_), _) => {
                self.show(format!("Solution {position}"), event, Some(position))
            }
            (Event::Step(_, taken), _) => {
                let caption = format!("Taken after step {position}");
                let figure = Figure::new(caption, Event::Solution(taken), Some(position));
                self.figure = Some(Figure { text: matrix(taken).unwrap_or(figure.text), ..figure });
                self.headline = format!("Step {position}");
            }
            (Event::Difference { solution, .. }, _) => {
                let figure = Figure::new("Where two solutions differ", event, None);
                self.figure = Some(Figure { text: dlx_render::difference(solution), ..figure });
            }
            (Event::Generated { text, solution, .. }, _) => {
                let unsolved = Event::Solution(&solution.unsolved());
                self.show("A puzzle with exactly one solution", unsolved, None);
                self.generated = Some(text.into());
            }
            (Event::Frequencies(found), _) if !found.solutions.is_zero() => {
                self.show("Heat map", event, None)
            }
            _ => {}
        }
    }

    /// The indent of a deep step would push its words off a narrow screen, so it is left out.
    pub fn add_step(&mut self, step: &str) {
        self.lines.push(step.trim_start().into());
        self.lines.drain(..self.lines.len().saturating_sub(STEPS_SHOWN));
    }

    fn show(&mut self, title: impl Display, event: Event<'_>, position: Option<u32>) {
        let cost = event.solution().and_then(Solution::cost);
        self.notes.extend(cost.map(|cost| format!("cost: {cost}")));
        (self.headline, self.figure) =
            (title.to_string(), Some(Figure::new(title, event, position)));
    }

    pub fn conclude(&mut self, answer: Answer, question: &Question) {
        self.headline = match answer {
            Answer::Count(count) if question.trace => {
                format!("The search is over: {}", solutions(count))
            }
            Answer::Solutions(total) if matches!(question.ask, Ask::List { .. }) => {
                format!("That is all: {}", solutions(total))
            }
            Answer::Conflict(members) if !members.is_empty() => {
                self.lines = members;
                "No solution: these cannot hold together".into()
            }
            Answer::Estimate(..) => {
                let mut text = Vec::new();
                Printer::new(Style::Text).answer(&answer, &mut text);
                self.lines.push(String::from_utf8_lossy(&text).replace("\nthreads: 1\n", ""));
                "An estimate".into()
            }
            _ if answer.is_none() => "No solution".into(),
            Answer::Count(count) if question.up_to_symmetry => solutions(count) + " up to symmetry",
            Answer::Count(count) | Answer::Frequencies(count) => solutions(count),
            Answer::Uniqueness(Uniqueness::Unique) => "Exactly one solution".into(),
            Answer::Uniqueness(Uniqueness::Multiple) => "More than one solution".into(),
            Answer::Solvable => "There is a solution, so nothing conflicts".into(),
            _ => return,
        };
    }

    pub fn fail(&mut self, error: &Error, text: &str) {
        let headline = match error {
            Error::Text(mistake) => {
                let mistakes = [mistake].into_iter().chain(mistake.others());
                self.marks.extend(mistakes.map(|mistake| Mark::new(mistake, "error", text)));
                "There is a mistake"
            }
            Error::Stopped { .. } => "Stopped without an answer",
            _ => "This cannot be answered",
        };
        (self.headline, self.failed, self.notes) = (headline.into(), true, vec![error.to_string()]);
    }
}

impl Figure {
    fn new(caption: impl Display, event: Event<'_>, position: Option<u32>) -> Self {
        let (svg, text) = (Gallery::from(event).to_svg(), dlx_render::print(event, Style::Text));
        Self { caption: caption.to_string(), svg, text, position }
    }
}

impl Mark {
    pub fn new(diagnostic: &Diagnostic, severity: &'static str, text: &str) -> Self {
        let span = diagnostic.span();
        let [from, to] = [span.start, span.end].map(|end| text[..end].encode_utf16().count());
        Self { from, to, severity, message: diagnostic.to_string() }
    }
}

/// All the options of a bare exact cover, with a tick before each that is taken.
fn matrix(taken: &Solution) -> Option<String> {
    let Parts::Options(cover, taken) = taken.parts() else { return None };
    let row = |of| format!("{} {}\n", if taken.contains(&of) { '✓' } else { ' ' }, cover.line(of));
    Some(cover.options().map(row).collect())
}

fn solutions(count: impl Display) -> String {
    match &*count.to_string() {
        "1" => "1 solution".into(),
        count => format!("{count} solutions"),
    }
}
