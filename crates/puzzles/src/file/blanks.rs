//! The *blanks* of a puzzle file: each `?` that stands for a clue which a generator is to choose.
//!
//! To see what a blank is about, the file is read with a number of its own in the place of each. The
//! constraints that then have a blank's number are its groups.

use std::mem::replace;
use std::ops::Range;

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, fields, is_separator};
use dlx_grid::text::{read_labels, write_labels};
use dlx_grid::{Board, Cell};
use itertools::Itertools;
use toml::de::DeTable;

use super::value::{PUZZLE_KEYS, Table, Value};
use crate::constraint::{Constraint, UNKNOWN_CLUE};
use crate::puzzle::Puzzle;
use crate::rule::Condition;

/// TOML allows no such character, so it can mark the blanks of a text.
const HOLE: &str = "\0";
/// The numbers of the blanks start here, far past any clue of an author's.
const FIRST_NUMBER: i64 = 1 << 30;

#[derive(Default)]
pub(crate) struct Blank {
    /// The key of the condition that the clue states, or `sizes`.
    pub key: &'static str,
    /// What the clue is about. A size is about its own cell.
    pub groups: Vec<Constraint>,
    /// Whether the blank is a key's whole value, and so stands for a list with a clue for each group.
    pub is_list: bool,
    /// For a label of a picture: a number that it shares only with its image under a half turn.
    pub pair: Option<usize>,
    pub is_optional: bool,
}

/// A puzzle file with its blanks, in the order of the text.
#[derive(Default)]
pub(crate) struct Template {
    text: String,
    pub blanks: Vec<Blank>,
}

/// The cells that have a clue where a whole picture of `around` or `degree` is `"?"`.
pub(super) fn clue_cells(board: &Board, table: &Table) -> Vec<Cell> {
    let is_of_sides = table.get("moves").is_some_and(|moves| moves.keyword() == "sides");
    let has_walls = board.free_count() < board.cell_count();
    let is_on_walls = has_walls && table.get("around").is_some() && !is_of_sides;
    board.cells().filter(|&cell| board.is_free(cell) != is_on_walls).collect()
}

impl Template {
    /// Reads a valid puzzle file. Where a whole picture of sizes is blank, they stand on the cells `numbered`.
    pub fn read(text: &str, board: &Board, numbered: &[Cell]) -> Result<Self, Diagnostic> {
        let text = &super::with_toml_line_ends(text);
        let document = DeTable::parse(text).map(|table| table.into_inner()).unwrap_or_default();
        let file = Table::new(Source(text), &document, PUZZLE_KEYS)?;
        let mut tables: Vec<_> = file.tables().try_collect()?;
        tables.push(file);
        let values = tables.iter().flat_map(|table| table.0.iter().map(move |&of| (table, of)));
        let parts = values.flat_map(|(table, value)| {
            let entries = value.entries().into_iter().flatten().map(|(_, entry)| entry);
            let parts = value.elements().into_iter().flatten().chain(entries).chain([value]);
            parts.map(move |part| (part, table, value.is_blank()))
        });
        let (mut template, mut copied) = (Self::default(), 0);
        let mut skip = |span: Range<usize>| &text[replace(&mut copied, span.end)..span.start];
        for (part, table, is_list) in parts.sorted_by_key(|(part, ..)| part.span().start) {
            let is_picture = ["around", "degree", "sizes"].contains(&part.key);
            let has_blanks = part.text().is_ok_and(|text| text.contains(UNKNOWN_CLUE));
            if is_picture && has_blanks && !table.has_label(UNKNOWN_CLUE) {
                let own = if part.key == "sizes" { numbered } else { &clue_cells(board, table) };
                template.text += skip(part.span());
                template.add_picture(part, board, own)?;
            } else if part.is_blank() {
                template.text.extend([skip(part.span()), HOLE]);
                template.blanks.push(Blank { is_list, ..Blank::default() });
            }
        }
        template.text += skip(text.len()..text.len());
        template.find_groups().map(|()| template)
    }

    /// Adds a picture with a word for each label, as numbers need. If it is all blank, the `own` cells have clues.
    fn add_picture(&mut self, value: Value, board: &Board, own: &[Cell]) -> Result<(), Diagnostic> {
        let is_of_sizes = value.key == "sizes";
        let label = |cell| if own.contains(&cell) { UNKNOWN_CLUE } else { "." };
        let is_spaced = |row: &str| row.trim().contains(is_separator) || row.contains("---");
        let spaced = |row: &str| if is_spaced(row) { row.into() } else { row.chars().join(" ") };
        let picture = match value.is_blank() {
            true => write_labels(board, 1 + usize::from(is_of_sizes), label),
            false => value.text()?.split('\n').map(spaced).join("\n"),
        };
        let sizes = if is_of_sizes { read_labels(&picture, board)? } else { Vec::new() };
        let sized = board.cells().zip(sizes).filter(|&(_, label)| label == UNKNOWN_CLUE);
        let mut groups = sized.map(|of| Constraint { cells: vec![of.0], ..Constraint::default() });
        let words = Vec::from_iter(picture.lines().flat_map(fields));
        for (at, word) in words.iter().enumerate() {
            let pair = Some(self.text.len() + at.min(words.len() - 1 - at));
            let is_optional = value.key == "around" && *word == UNKNOWN_CLUE;
            let blank = |groups| Blank { key: "sizes", groups, is_list: false, pair, is_optional };
            let marks = word.matches(UNKNOWN_CLUE);
            self.blanks.extend(marks.map(|_| blank(Vec::from_iter(groups.next()))));
        }
        self.text += &format!("\"\"\"\n{}\"\"\"", picture.replace(UNKNOWN_CLUE, HOLE));
        Ok(())
    }

    fn find_groups(&mut self) -> Result<(), Diagnostic> {
        let number = |(of, number): (&Blank, i64)| if of.groups.is_empty() { number } else { 1 };
        let numbered = self.fill(self.blanks.iter().zip(FIRST_NUMBER..).map(number));
        let constraints = Puzzle::read(&numbered)?.constraints().unwrap_or_default();
        for group in constraints.iter().filter(|group| group.guards.is_empty()) {
            for condition in &group.conditions {
                if let Some(blank) = blank_of(condition).and_then(|at| self.blanks.get_mut(at)) {
                    blank.key = condition.key();
                    blank.groups.push(group.clone());
                }
            }
        }
        let message = "each `?` must stand for a number about one fixed group of cells";
        let is_stray = |of: &Blank| of.groups.is_empty() || (of.groups.len() > 1 && !of.is_list);
        if self.blanks.iter().any(is_stray) { Err(Source("").at_start(message)) } else { Ok(()) }
    }

    /// The file with a value for each blank.
    pub fn fill(&self, values: impl Iterator<Item = impl ToString>) -> String {
        let (mut filled, values) = (String::new(), values.map(|value| value.to_string()));
        for (before, value) in self.text.split(HOLE).zip(values.chain([String::new()])) {
            // A longer number keeps its column if there is a space to spare.
            let has_space = value.len() == 2 && (before.ends_with("  ") || before.ends_with("\n "));
            filled.extend([&before[..before.len() - usize::from(has_space)], &value]);
        }
        filled
    }
}

/// The position of the blank whose number a condition has, if that number is large enough.
fn blank_of(condition: &Condition) -> Option<usize> {
    let number = match condition {
        Condition::Count(range) => (*range.start()).into(),
        Condition::Maxima(counts) => counts.as_bounds()?.0.into(),
        Condition::Runs(runs) => (*runs.first()?).into(),
        Condition::Arithmetic(_, Some(number), _) | Condition::Quotient(number) => *number,
        _ => return None,
    };
    number.checked_sub(FIRST_NUMBER)?.try_into().ok()
}
