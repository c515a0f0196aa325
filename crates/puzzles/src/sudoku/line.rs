//! One line of a text of sudokus: what kind it is, and its cells.

use dlx::text::Diagnostic;
use dlx::text::reading::{self, DELIMITERS, Source, quoted};

use super::LARGEST;

/// A cell as written: a digit or letter in base 36, a whole number, or `EMPTY`.
pub(super) type Mark = u8;
pub(super) const EMPTY: Mark = u8::MAX;

/// The dash comes first, since it also draws rules.
const EMPTY_MARKS: [char; 5] = ['-', '.', '_', '*', '·'];

fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '│' | '┃' | '║')
}

fn is_separator(mark: char) -> bool {
    reading::is_separator(mark) || is_bar(mark) || matches!(mark, '\'' | '[' | ']')
}

/// A value as numeric libraries write it, such as `5.0`.
fn decimal(word: &str) -> Option<Mark> {
    let number = reading::decimal(word)?;
    (number <= LARGEST as u64).then_some(number as Mark)
}

/// Whether a word can be a single cell.
fn is_one_cell(word: &str) -> bool {
    word.len() <= 2 || decimal(word).is_some()
}

pub(super) struct Line<'t> {
    source: Source<'t>,
    /// Without its comment.
    pub text: &'t str,
    /// Set if cells are the fields of a spreadsheet, in which an empty field is an empty cell.
    delimiter: Option<char>,
    /// Whether each word is a cell. Otherwise each character is.
    pub is_numbers: bool,
    /// Empty until the line is parsed.
    pub marks: Vec<Mark>,
    /// The cells of the text before the first of `marks`.
    margin: usize,
}

impl<'t> Line<'t> {
    pub fn new(source: Source<'t>, text: &'t str) -> Self {
        let text = text.split_once('#').map_or(text, |(before, _)| before);
        let mut line =
            Self { source, text, delimiter: None, is_numbers: false, marks: Vec::new(), margin: 0 };
        // `5.0` could be three cells of a box, but a row of 9×9 has only three boxes.
        let is_decimal = || {
            line.words().any(|word| decimal(word).is_some())
                && (line.words().nth(3).is_some() || text.matches(DELIMITERS).nth(2).is_some())
        };
        line.is_numbers = line.words().take(LARGEST * LARGEST).all(is_one_cell)
            && (line.words().nth(9).is_some() || is_decimal());
        line
    }

    pub fn words(&self) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    fn fields(&self, delimiter: char) -> impl Iterator<Item = &'t str> + use<'t> {
        self.text.split(delimiter).map(|field| field.trim_matches(is_separator))
    }

    /// Shows each cell's text, which is a part of the line's, until `visit` fails.
    fn try_cells<E>(&self, visit: impl FnMut(&'t str) -> Result<(), E>) -> Result<(), E> {
        match self.delimiter {
            Some(delimiter) => self.fields(delimiter).try_for_each(visit),
            None if self.is_numbers => self.words().try_for_each(visit),
            None => self.text.matches(|mark| !is_separator(mark)).try_for_each(visit),
        }
    }

    /// An error at the cell with this index, or else at the end of the line.
    pub fn error(&self, index: usize, message: impl ToString) -> Diagnostic {
        let mut before = 0..self.margin + index;
        match self.try_cells(|cell| before.next().map(drop).ok_or(cell)) {
            Err(cell) => self.source.at(cell, message),
            Ok(()) => self.source.after(self.text.trim_end(), message),
        }
    }

    /// The number of cells before the first bar that stands between two.
    pub fn box_columns(&self) -> Option<usize> {
        let (first, _) = self.text.trim_matches(is_separator).split_once(is_bar)?;
        let words = first.split(is_separator).filter(|word| !word.is_empty());
        Some(words.map(|word| if self.is_numbers { 1 } else { word.chars().count() }).sum())
    }

    pub fn parse(&mut self, delimiter: Option<char>) -> Result<(), Diagnostic> {
        self.delimiter = delimiter;
        let mut marks = Vec::with_capacity(self.text.len().min(LARGEST * LARGEST));
        self.try_cells(|cell| {
            let mark = match *cell.as_bytes() {
                _ if marks.len() == LARGEST * LARGEST => {
                    return Err(self.source.at(cell, "this line has more cells than the limit of 25 × 25"));
                }
                [symbol] if symbol.is_ascii_alphanumeric() => {
                    char::from(symbol).to_digit(36).map(|digit| digit as Mark)
                }
                [b'0'..=b'9', b'0'..=b'9'] => cell.parse().ok(),
                _ if cell.chars().all(|mark| EMPTY_MARKS.contains(&mark)) => Some(EMPTY),
                _ => decimal(cell),
            };
            let help = "write digits or letters, and `.`, `0` or `-` for an empty cell; a comment starts with `#`";
            let message = || format!("{} is not a cell of a sudoku", quoted(cell));
            marks.push(mark.ok_or_else(|| self.source.at(cell, message()).with_help(help))?);
            Ok(())
        })?;
        self.marks = marks;
        Ok(())
    }

    /// Keeps `size` cells, after the first `margin`.
    pub fn crop(&mut self, margin: usize, size: usize) {
        self.marks.drain(..margin);
        self.marks.truncate(size);
        self.margin = margin;
    }

    pub fn has_letters(&self) -> bool {
        let is_lettered = |word: &str| word.bytes().any(|byte| byte.is_ascii_alphabetic());
        self.words().any(|word| is_lettered(word) && decimal(word).is_none())
    }

    pub fn has_values(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    /// Whether it writes an empty cell with a mark other than a dash.
    pub fn marks_empty_cells(&self) -> bool {
        self.words().any(|word| match decimal(word).filter(|_| self.is_numbers) {
            Some(value) => value == 0,
            None => word == "0" || word.contains(&EMPTY_MARKS[1..]),
        })
    }

    /// Whether it is a spreadsheet's row of single cells, some of them empty.
    pub fn has_empty_fields(&self, delimiter: char) -> bool {
        self.fields(delimiter).all(is_one_cell) && self.fields(delimiter).any(str::is_empty)
    }

    /// Such as `Grid 01`, but neither a row of letters nor cells with a word among them.
    pub fn is_title(&self) -> bool {
        let is_text = |word: &str| {
            let letters = word.chars().filter(|mark| mark.is_alphabetic()).count();
            let others = word.chars().count() - letters;
            (letters >= 3 && others <= 1) || (others == 0 && !word.is_ascii())
        };
        self.text.contains(char::is_alphabetic)
            && self.words().any(is_text)
            && !(self.is_like_letters() || self.holds_cells())
    }

    /// A row of letters has groups of one length, at least ten cells, and no word like `Grid`.
    fn is_like_letters(&self) -> bool {
        let lengths = self.words().map(str::len);
        let is_capitalised =
            |word: &str| matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
        (lengths.clone().min() == lengths.clone().max() && lengths.sum::<usize>() >= 10)
            && !self.text.contains([',', ';'])
            && !self.words().any(|word| is_capitalised(word) || !word.is_ascii())
    }

    fn holds_cells(&self) -> bool {
        let is_cells = |word: &&str| {
            // Without a digit, other marks than dots may only adorn a title.
            let has_digit = word.contains(|mark: char| mark.is_ascii_digit());
            let empty_marks = if has_digit { &EMPTY_MARKS[..] } else { &['.'] };
            word.chars().all(|mark| mark.is_ascii_digit() || empty_marks.contains(&mark))
        };
        let lengths = self.words().filter(is_cells).map(str::len);
        let (cells, words) = (lengths.clone().count(), self.words().count());
        lengths.clone().any(|length| length >= 16) || 4 * cells >= 3 * words
    }

    /// Such as `---+---+---` or `├───┼───┤`.
    pub fn is_rule(&self) -> bool {
        let is_drawn = |mark| matches!(mark, '+' | '=' | '\u{2500}'..='\u{257f}') && !is_bar(mark);
        let has_corners = || self.text.contains('-') && self.text.contains(['.', '*', ':']);
        !self.has_values() && (has_corners() || self.text.contains(is_drawn))
    }
}
