//! One line of a text of sudokus, and its cells.

use dlx::text::Diagnostic;
use dlx::text::reading::{self, DELIMITERS, Source, quoted};

use crate::sudoku::LARGEST;

/// A cell as written: a digit or letter in base 36, a whole number, `EMPTY`, or `CANDIDATES` together
/// with a bit for each candidate.
pub(super) type Mark = u16;
pub(super) const EMPTY: Mark = 255;
pub(super) const CANDIDATES: Mark = 1 << 15;
pub(super) const BARS: [char; 5] = ['|', '!', '│', '┃', '║'];
pub(super) const CELL_HELP: &str = "an empty cell is `.`, `0` or `-`; a comment starts with `#`";

pub(super) fn is_empty_mark(mark: char) -> bool {
    matches!(mark, '-' | '.' | '_' | '*' | '·')
}

pub(super) fn is_separator(mark: char) -> bool {
    let is_drawn = || BARS.contains(&mark) || matches!(mark, '\'' | '[' | ']');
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

/// The cell with these candidates, which is a given if there is only one. The result is `None` if a
/// value is repeated or above 9.
pub(super) fn cell_with(mut values: impl Iterator<Item = Mark>) -> Option<Mark> {
    let add =
        |set: Mark, value: Mark| (value <= 9 && set >> value & 1 == 0).then(|| set | 1 << value);
    let set = values.try_fold(0, add)?;
    Some(if set.is_power_of_two() { set.ilog2() as Mark } else { CANDIDATES | set })
}

/// Whether the words of a line are the candidates of a row's cells, or of all 81. Such a line repeats
/// a digit, which a row of givens does not.
pub(super) fn is_word_row(text: &str) -> bool {
    if text.bytes().any(|byte| matches!(byte, b'.' | b'0')) {
        return false;
    }
    let is_label = |word: &&str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    let mut cells = words(text).peekable();
    cells.next_if(is_label);
    let (count, digits) =
        (cells.clone().count(), Vec::from_iter(cells.clone().flat_map(str::bytes)));
    let largest = digits.iter().max().map_or(0, |digit| usize::from(digit.wrapping_sub(b'0')));
    let is_solution =
        digits.len() == largest * largest && cells.all(|word| word.len() * count == digits.len());
    matches!(count, 4..=10 | 81)
        && digits.iter().all(u8::is_ascii_digit)
        && digits.len() > count.max(largest)
        && !is_solution
}

/// How a line is cut into cells.
#[derive(Default)]
pub(super) enum Cut<'t> {
    /// Each cell has a mark, which is a word or a character.
    #[default]
    Marks,
    /// The cells are the fields of a spreadsheet, and an empty field is an empty cell.
    Fields(char),
    /// The cells are these parts of a drawing, and a blank one is an empty cell.
    Drawn(Box<[&'t str]>),
    /// Each word lists the candidates of a cell.
    Candidates,
    /// Each group of this many marks lists the candidates of a cell.
    Groups(usize),
}

#[derive(Default)]
pub(super) struct Line<'t> {
    /// The line without its comment, and without any fields beside the puzzle.
    pub text: &'t str,
    pub cut: Cut<'t>,
    /// Whether each word is a cell. Otherwise each character is.
    pub is_numbers: bool,
    /// The mark of each cell, once the line is parsed.
    pub marks: Vec<Mark>,
    /// How many cells of the text come before the first of `marks`.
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

    /// Whether an empty cell is written as nothing.
    pub fn has_blanks(&self) -> bool {
        matches!(self.cut, Cut::Fields(_) | Cut::Drawn(_))
    }

    /// Whether the line writes an empty cell with a mark other than a dash. Its first `labels` words are
    /// not looked at.
    pub fn marks_empty_cells(&self, labels: usize) -> bool {
        words(self.text).skip(labels).any(|word| match decimal(word).filter(|_| self.is_numbers) {
            Some(value) => value == 0,
            None => word == "0" || word.contains(['.', '_', '*', '·']),
        })
    }

    /// Shows each cell's text, which is a part of the line's, until `visit` fails.
    fn try_cells<E>(&self, visit: impl FnMut(&'t str) -> Result<(), E>) -> Result<(), E> {
        let characters = || self.text.matches(|mark| !is_separator(mark));
        match self.cut {
            Cut::Fields(delimiter) => self.fields(delimiter).try_for_each(visit),
            Cut::Drawn(ref cells) => cells.iter().copied().try_for_each(visit),
            Cut::Groups(size) => characters().step_by(size).try_for_each(visit),
            Cut::Marks if !self.is_numbers => characters().try_for_each(visit),
            Cut::Marks | Cut::Candidates => words(self.text).try_for_each(visit),
        }
    }

    /// The text of the cell with this index, or else the end of the line.
    pub fn cell(&self, index: usize) -> &'t str {
        let mut before = 0..self.margin + index;
        let cell = self.try_cells(|cell| before.next().map(drop).ok_or(cell)).err();
        cell.unwrap_or(&self.text[self.text.trim_end().len()..][..0])
    }

    /// The sides of a box, if the bars show them: a box ends at the first cell that is followed by other
    /// bars than the row's first cell is.
    pub fn drawn_box(&self, source: Source, size: usize) -> Option<(usize, usize)> {
        self.text.contains(BARS).then_some(())?;
        let bars = |cell| source.between(self.cell(cell), self.cell(cell + 1)).matches(BARS);
        let columns = (2..size).find(|&columns| !bars(columns - 1).eq(bars(0)))?;
        size.is_multiple_of(columns).then_some((size / columns, columns))
    }

    pub fn parse(&mut self, source: Source) -> Result<(), Diagnostic> {
        if !self.has_blanks() && is_word_row(self.text) {
            self.cut = Cut::Candidates;
        }
        let mut marks = Vec::with_capacity(self.text.len().min(LARGEST * LARGEST));
        let parsed = self.try_cells(|cell| {
            let mark = match *cell.as_bytes() {
                [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
                [b'A'..=b'Z' | b'a'..=b'z'] => Mark::from_str_radix(cell, 36).ok(),
                _ if matches!(self.cut, Cut::Candidates) => {
                    cell_with(cell.bytes().map(|digit| (digit - b'0').into()))
                }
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
