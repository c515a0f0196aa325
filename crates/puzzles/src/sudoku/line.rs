//! One line of a text of sudokus, and its cells.

use dlx::text::Diagnostic;
use dlx::text::reading::{self, DELIMITERS, Source, quoted};

use super::LARGEST;

/// A cell as written: a digit or letter in base 36, a whole number, or `EMPTY`.
pub(super) type Mark = u8;
pub(super) const EMPTY: Mark = u8::MAX;
pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
pub(super) const CELL_HELP: &str = "an empty cell is `.`, `0` or `-`; a comment starts with `#`";

pub(super) fn is_empty_mark(mark: char) -> bool {
    matches!(mark, '-' | '.' | '_' | '*' | '·')
}

pub(super) fn is_separator(mark: char) -> bool {
    let is_drawn = || matches!(mark, '|' | '│' | '┃' | '║' | '\'' | '[' | ']');
    !matches!(mark, '.'..='9') && (reading::is_separator(mark) || is_drawn())
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A value as numeric libraries write it, such as `5.0`.
pub(super) fn decimal(word: &str) -> Option<Mark> {
    reading::decimal(word).filter(|&number| number <= LARGEST as u64).map(|number| number as Mark)
}

pub(super) fn is_one_cell(word: &str) -> bool {
    word.len() <= 2 || (word.len() < 64 && decimal(word).is_some())
}

#[derive(Default)]
pub(super) struct Line<'t> {
    /// Without its comment, and without any fields beside the puzzle.
    pub text: &'t str,
    /// Set if cells are the fields of a spreadsheet, in which an empty field is an empty cell.
    pub delimiter: Option<char>,
    /// Whether each word is a cell. Otherwise each character is.
    pub is_numbers: bool,
    /// Empty until the line is parsed.
    pub marks: Vec<Mark>,
    /// The cells of the text before the first of `marks`.
    pub margin: usize,
}

impl<'t> Line<'t> {
    pub fn new(text: &'t str) -> Self {
        // `5.0` could be three cells of a box, but a row of 9×9 has only three boxes.
        let is_row = || words(text).nth(3).is_some() || text.matches(DELIMITERS).nth(2).is_some();
        let is_decimal = || words(text).any(|word| word.len() > 2 && decimal(word).is_some());
        let is_numbers = words(text).take(LARGEST * LARGEST).all(is_one_cell)
            && (words(text).nth(9).is_some() || is_decimal() && is_row());
        Self { text, is_numbers, ..Self::default() }
    }

    pub fn fields(&self, delimiter: char) -> impl Iterator<Item = &'t str> + use<'t> {
        self.text.split(delimiter).map(|field| field.trim_matches(is_separator))
    }

    /// Whether it writes an empty cell with a mark other than a dash, after so many labels.
    pub fn marks_empty_cells(&self, labels: usize) -> bool {
        words(self.text).skip(labels).any(|word| match decimal(word).filter(|_| self.is_numbers) {
            Some(value) => value == 0,
            None => word == "0" || word.contains(['.', '_', '*', '·']),
        })
    }

    /// Shows each cell's text, which is a part of the line's, until `visit` fails.
    fn try_cells<E>(&self, visit: impl FnMut(&'t str) -> Result<(), E>) -> Result<(), E> {
        match self.delimiter {
            Some(delimiter) => self.fields(delimiter).try_for_each(visit),
            None if self.is_numbers => words(self.text).try_for_each(visit),
            None => self.text.matches(|mark| !is_separator(mark)).try_for_each(visit),
        }
    }

    /// The text of the cell with this index, or else the end of the line.
    pub fn cell(&self, index: usize) -> &'t str {
        let mut before = 0..self.margin + index;
        let cell = self.try_cells(|cell| before.next().map(drop).ok_or(cell)).err();
        cell.unwrap_or(&self.text[self.text.trim_end().len()..][..0])
    }

    /// The sides of a box, if the first bar between two cells shows them.
    pub fn drawn_box(&self, size: usize) -> Option<(usize, usize)> {
        let (first, _) = self.text.trim_matches(is_separator).split_once(BARS)?;
        let cells = words(first).map(|word| if self.is_numbers { 1 } else { word.chars().count() });
        let columns = cells.sum::<usize>().saturating_sub(self.margin);
        (2..size).find(|rows| rows * columns == size).map(|rows| (rows, columns))
    }

    pub fn parse(&mut self, source: Source, delimiter: Option<char>) -> Result<(), Diagnostic> {
        self.delimiter = delimiter;
        let mut marks = Vec::with_capacity(self.text.len().min(LARGEST * LARGEST));
        let parsed = self.try_cells(|cell| {
            let mark = match *cell.as_bytes() {
                [digit @ b'0'..=b'9'] => Some(digit - b'0'),
                [b'A'..=b'Z' | b'a'..=b'z'] => Mark::from_str_radix(cell, 36).ok(),
                [b'0'..=b'9', b'0'..=b'9'] => cell.parse().ok(),
                _ if cell.chars().all(is_empty_mark) => Some(EMPTY),
                _ => decimal(cell),
            };
            mark.map(|mark| marks.push(mark)).ok_or(cell)
        });
        self.marks = marks;
        let error = |cell| source.at(cell, format!("{} is not a cell of a sudoku", quoted(cell)));
        parsed.map_err(|cell| error(cell).with_help(CELL_HELP))
    }
}
