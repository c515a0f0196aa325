//! A message about one place in a text.

use std::ops::Range;

/// An error or a warning about a text, with its place and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}; {help}")]
pub struct Diagnostic {
    line: usize,
    column: usize,
    span: Range<usize>,
    message: String,
    help: String,
}

impl Diagnostic {
    /// Takes time linear in the text before `span`, so readers make only a few.
    pub(super) fn new(text: &str, span: Range<usize>, message: String, help: String) -> Self {
        let before = &text[..span.start];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let bytes = before.as_bytes();
        let ends_line = |at: usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let line = 1 + (0..line_start).filter(|&at| ends_line(at)).count();
        let column = 1 + before[line_start..].trim_start_matches('\u{feff}').chars().count();
        Self { line, column, span, message, help }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The bytes of the text that the message is about.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }
}
