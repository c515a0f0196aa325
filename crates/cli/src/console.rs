//! Standard error: errors, warnings and notes, in colour on a terminal.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::progress;

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

/// What to tell the user about an input or an argument.
#[derive(Debug)]
pub struct Message {
    pub text: String,
    pub help: Option<String>,
    pub excerpt: Option<Box<Excerpt>>,
}

/// The place that a message is about, with the part of its line around it.
#[derive(Debug)]
pub struct Excerpt {
    pub file: String,
    pub line: usize,
    pub column: usize,
    /// The text before the place, at it, and after it.
    pub parts: [String; 3],
}

impl Message {
    pub fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), help: None, excerpt: None }
    }

    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    fn render(&self, level: Level<'_>) -> String {
        let mut group = annotate_snippets::Group::with_title(level.primary_title(&self.text));
        if let Some(Excerpt { file, line, column, parts }) = self.excerpt.as_deref() {
            let [before, marked, _] = parts;
            let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
            let snippet = Snippet::source(parts.concat()).line_start(*line).annotation(mark);
            // The library counts the column itself, which is right only if no part of the line was cut.
            group = if before.chars().count() + 1 == *column {
                group.element(snippet.path(file))
            } else {
                group.element(Origin::path(file).line(*line).char_column(*column)).element(snippet)
            };
        }
        Renderer::styled()
            .render(&[group.elements(self.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

/// Prints even under `--quiet`. A failed write has nowhere to be reported.
pub fn say(text: impl Display) {
    let _ = progress::suspend(|| writeln!(anstream::stderr(), "{text}"));
}

pub fn error(message: &Message) {
    say(message.render(Level::ERROR));
}

pub fn warning(message: &Message) {
    note(message.render(Level::WARNING));
}

pub fn note(text: impl Display) {
    if !QUIET.load(Ordering::Relaxed) {
        say(text);
    }
}
