//! Readers for boards, weights and judge files, and the lines and fields that they share.

mod judge;
mod picture;
mod weights;

pub use judge::read_judge;
pub use picture::{BoardFormat, Picture};
pub use weights::Weights;

/// A fault in a text, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ReadError {
    line: usize,
    column: usize,
    message: String,
    help: Option<&'static str>,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1. A byte-order mark is not counted.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The way out, where the cause does not make it plain.
    pub fn help(&self) -> Option<&str> {
        self.help
    }

    fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }
}

/// What a spreadsheet puts between two cells, even empty ones.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == '"' || DELIMITERS.contains(&mark)
}

#[derive(Clone, Copy)]
struct Line<'t> {
    number: usize,
    text: &'t str,
}

/// The lines that hold more than separators. They may end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.trim_start_matches('\u{feff}')
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text })
        .filter(|line| !line.text.chars().all(is_separator))
}

impl<'t> Line<'t> {
    const FIRST: Self = Self { number: 1, text: "" };

    /// The runs of characters between separators, each with its offset in bytes.
    fn fields(self) -> impl Iterator<Item = (usize, &'t str)> + Clone {
        let mut next_offset = 0;
        self.text.split_inclusive(is_separator).filter_map(move |part| {
            let offset = next_offset;
            next_offset += part.len();
            Some((offset, part.trim_end_matches(is_separator)))
                .filter(|(_, field)| !field.is_empty())
        })
    }

    fn words(self) -> impl Iterator<Item = &'t str> + Clone {
        self.fields().map(|(_, field)| field)
    }

    /// The characters that are not separators, each with its offset in bytes.
    fn marks(self) -> impl Iterator<Item = (usize, char)> {
        self.text.char_indices().filter(|&(_, mark)| !is_separator(mark))
    }

    fn is_layer_break(self) -> bool {
        let dashes = self.text.trim_matches(is_separator);
        dashes.len() >= 3 && dashes.bytes().all(|byte| byte == b'-')
    }

    /// Refuses an empty spreadsheet cell, which would shift its neighbours. `margin` remembers the
    /// number of empty cells before the first row, which every row may have.
    fn check_no_gaps(self, margin: &mut Option<usize>) -> Result<(), ReadError> {
        let mut end = 0;
        for (offset, field) in self.fields() {
            let gap = &self.text[end..offset];
            let delimiters = match gap.matches([',', ';']).count() {
                0 => gap.matches('\t').count(),
                visible => visible,
            };
            let is_gap = match end {
                0 => {
                    self.text[offset..].trim_end().contains(DELIMITERS)
                        && delimiters != *margin.get_or_insert(delimiters)
                }
                _ => delimiters > 1,
            };
            if is_gap {
                return Err(self.error(end, "a cell is empty").with_help("fill in every cell"));
            }
            end = offset + field.len();
        }
        Ok(())
    }

    fn error(self, offset: usize, message: impl Into<String>) -> ReadError {
        let column = self.text[..offset].chars().count() + 1;
        ReadError { line: self.number, column, message: message.into(), help: None }
    }

    fn error_at_end(self, message: impl Into<String>) -> ReadError {
        self.error(self.text.trim_end_matches(is_separator).len(), message)
    }
}
