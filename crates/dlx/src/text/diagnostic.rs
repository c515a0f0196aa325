//! A message about one place in a text.

use std::fmt;
use std::ops::Range;

/// An error or a warning about a text, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    line: usize,
    column: usize,
    span: Range<usize>,
    message: String,
    help: Option<Box<str>>,
    suggestions: Vec<(&'static str, String)>,
    others: Box<[Self]>,
}

impl Diagnostic {
    /// Takes time linear in the text before `span`, so readers make only a few.
    pub(super) fn new(text: &str, span: Range<usize>, message: String) -> Self {
        let before = &text[..span.start];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = 1 + super::prescan::line_ends(before);
        let column = 1 + before[line_start..].trim_start_matches('\u{feff}').chars().count();
        let (help, suggestions, others) = Default::default();
        Self { line, column, span, message, help, suggestions, others }
    }

    /// Sets the [`help`](Self::help), for a program that knows better what its user should do.
    pub fn with_help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string().into()), ..self }
    }

    /// Adds each of `values` for one of the reader's settings to the [`suggestions`](Self::suggestions).
    pub fn suggesting(mut self, setting: &'static str, values: &[impl ToString]) -> Self {
        self.suggestions.extend(values.iter().map(|value| (setting, value.to_string())));
        self
    }

    /// Sets the [`others`](Self::others).
    pub fn with_others(self, others: impl IntoIterator<Item = Self>) -> Self {
        Self { others: others.into_iter().collect(), ..self }
    }

    /// Further mistakes in the same text, for an editor to mark. There may be yet more.
    pub fn others(&self) -> &[Self] {
        &self.others
    }

    /// Settings of the reader, such as `free`, each with a value that would settle the matter.
    /// They complete the [`help`](Self::help), and each program spells them in its own way.
    pub fn suggestions(&self) -> &[(&'static str, String)] {
        &self.suggestions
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

    /// What to do about it, where the message does not make that plain.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))?;
        let mut separators = std::iter::once(":").chain(std::iter::repeat(" or"));
        self.suggestions.iter().try_for_each(|(setting, value)| {
            write!(f, "{} {setting} `{value}`", separators.next().unwrap_or_default())
        })
    }
}

impl std::error::Error for Diagnostic {}
