//! The lines of a text of sudokus, as cells: without rules, titles, comments or separators.

use super::LARGEST;
use crate::ReadError;

/// A cell as written: a digit or letter in base 36, a whole number, or `EMPTY`.
pub(super) type Mark = u8;
pub(super) const EMPTY: Mark = u8::MAX;

const EMPTY_MARKS: [char; 5] = ['.', '-', '_', '*', '·'];

fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '│' | '┃' | '║')
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || is_bar(mark) || matches!(mark, ',' | ';' | '"' | '\'' | '[' | ']')
}

pub(super) struct Line<'t> {
    pub number: usize,
    text: &'t str,
    /// Set if cells are the fields of a spreadsheet, in which an empty field is an empty cell.
    delimiter: Option<char>,
    pub marks: Vec<Mark>,
    pub is_numbers: bool,
}

impl<'t> Line<'t> {
    fn words(&self) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Shows each cell's text, which is a part of the line's, until `visit` fails.
    fn try_cells<E>(&self, mut visit: impl FnMut(&'t str) -> Result<(), E>) -> Result<(), E> {
        match self.delimiter {
            Some(delimiter) => self
                .text
                .split(delimiter)
                .try_for_each(|field| visit(field.trim_matches(is_separator))),
            None if self.is_numbers => self.words().try_for_each(visit),
            None => self.text.matches(|mark| !is_separator(mark)).try_for_each(visit),
        }
    }

    fn error_at(&self, cell: &str, message: impl ToString) -> ReadError {
        let offset = cell.as_ptr() as usize - self.text.as_ptr() as usize;
        ReadError::new(self.number, self.text[..offset].chars().count() + 1, message)
    }

    /// An error at the cell with this index, or else at the end of the line.
    pub fn error(&self, index: usize, message: impl ToString) -> ReadError {
        let mut before = 0..index;
        let found = self.try_cells(|cell| before.next().map(drop).ok_or(cell)).err();
        self.error_at(found.unwrap_or(&self.text[self.text.trim_end().len()..]), message)
    }

    /// The number of cells before the first bar that stands between two.
    pub fn box_columns(&self) -> Option<usize> {
        let (first, _) = self.text.trim_matches(is_separator).split_once(is_bar)?;
        let words = first.split(is_separator).filter(|word| !word.is_empty());
        Some(words.map(|word| if self.is_numbers { 1 } else { word.chars().count() }).sum())
    }

    fn parse(&mut self) -> Result<(), ReadError> {
        let is_short = |word: &str| word.len() <= 2;
        let is_number =
            |word: &str| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_digit());
        self.is_numbers = self.words().all(is_short) && self.words().nth(9).is_some();
        let mut marks = Vec::with_capacity(self.text.len().min(LARGEST * LARGEST));
        self.try_cells(|cell| {
            let mark = match cell.as_bytes() {
                _ if marks.len() == LARGEST * LARGEST => {
                    return Err(self.error_at(cell, "this line has more cells than the limit of 25 × 25"));
                }
                &[symbol] if symbol.is_ascii_alphanumeric() => char::from(symbol).to_digit(36).map(|digit| digit as u8),
                _ if is_number(cell) => cell.parse().ok(),
                _ => cell.chars().all(|mark| EMPTY_MARKS.contains(&mark)).then_some(EMPTY),
            };
            marks.push(mark.ok_or_else(|| {
                self.error_at(cell, format!("{cell:?} is not a cell of a sudoku"))
                    .with_help("write digits or letters, and `.`, `0` or `-` for an empty cell; a comment starts with `#`")
            })?);
            Ok(())
        })?;
        self.marks = marks;
        Ok(())
    }

    pub fn has_letters(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    /// Such as `Grid 01`. A row of letters has words of one length, and at least ten cells.
    fn is_title(&self) -> bool {
        let letters = |word: &str| word.chars().filter(|mark| mark.is_alphabetic()).count();
        let lengths = self.words().map(|word| word.chars().count());
        let is_like_row =
            lengths.clone().min() == lengths.clone().max() && lengths.sum::<usize>() >= 10;
        !is_like_row
            && self
                .words()
                .any(|word| letters(word) >= 3 && letters(word) + 1 >= word.chars().count())
    }

    fn has_values(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    /// Such as `---+---+---` or `├───┼───┤`.
    fn is_rule(&self) -> bool {
        let is_drawn = |mark| matches!(mark, '+' | '=' | '\u{2500}'..='\u{257f}') && !is_bar(mark);
        let has_corners = self.text.contains('-') && self.text.contains(['.', '*', ':']);
        !self.has_values() && (has_corners || self.text.contains(is_drawn))
    }
}

/// The lines that hold cells, and the numbers of those that were skipped as titles.
pub(super) fn read(text: &str) -> Result<(Vec<Line<'_>>, Vec<usize>), ReadError> {
    let texts = text.trim_start_matches('\u{feff}').split('\n');
    let texts = texts.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let (mut lines, mut titles) = (Vec::new(), Vec::new());
    for (number, text) in (1..).zip(texts) {
        let text = text.split_once('#').map_or(text, |(before, _)| before);
        let line = Line { number, text, delimiter: None, marks: Vec::new(), is_numbers: false };
        if text.contains(char::is_alphabetic) && line.is_title() {
            titles.push(number);
        } else if !text.trim_matches(' ').is_empty() && !line.is_rule() {
            lines.push(line);
        }
    }

    // Dashes alone are a rule and delimiters alone are nothing, unless that is how cells are left empty.
    let with_values = || lines.iter().filter(|line| line.has_values());
    let marks_empty_cells = lines.iter().any(|line| {
        line.text.contains(['.', '_', '*', '·']) || line.words().any(|word| word == "0")
    });
    let uses_dashes = with_values().any(|line| line.text.contains('-'))
        || (with_values().next().is_none() && !marks_empty_cells);
    let has_empty_field = |delimiter: char| {
        let is_sparse = |line: &Line| {
            let fields = line.text.split(delimiter).map(|field| field.trim_matches(is_separator));
            fields.clone().all(|field| field.len() <= 2) && fields.clone().any(str::is_empty)
        };
        !marks_empty_cells && !uses_dashes && with_values().any(is_sparse) && !text.contains(']')
    };
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| has_empty_field(delimiter));
    let is_dashes = |line: &Line| !line.has_values() && line.text.contains('-');
    lines.retain(|line| match delimiter {
        _ if is_dashes(line) => uses_dashes,
        Some(delimiter) if line.text.contains(delimiter) => true,
        _ => line.words().next().is_some(),
    });
    for line in &mut lines {
        line.delimiter = delimiter;
        line.parse()?;
    }
    let widths: foldhash::HashSet<_> =
        lines.iter().filter(|line| !is_dashes(line)).map(|line| line.marks.len()).collect();
    lines.retain(|line| widths.is_empty() || widths.contains(&line.marks.len()));
    Ok((lines, titles))
}
