//! The reader of 0/1 matrices.

use super::document::Skipped;
use super::source::{Source, census, quoted};
use super::{Diagnostic, Document};
use crate::{BuildError, ItemId, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Problem};

/// Reads a matrix of 0s and 1s, one row a line. Rows are options, and columns are items named `1`, `2` and so on, of
/// which the last `secondary` are optional.
///
/// Cells are packed or separated by spaces, tabs, commas or semicolons. A size line `ROWS COLUMNS` may come first. A
/// title above the matrix and rows without a 1 in a primary column are skipped with a warning.
///
/// ```
/// let document = dlx::text::read_matrix("1,0,1\n0,1,0\n1,1,0\n0,0,1\n", 0)?;
/// assert_eq!(document.problem().count(), 2);
/// # Ok::<(), dlx::text::Diagnostic>(())
/// ```
///
/// # Errors
///
/// The first fault in the text. A text past [`MAX_ITEMS`], [`MAX_OPTIONS`] or [`MAX_ENTRIES`] is refused before
/// anything is built.
pub fn read_matrix(text: &str, secondary: usize) -> Result<Document, Diagnostic> {
    let source = Source(text);
    let mut rows = source.lines().filter(|line| !line.chars().all(is_filler)).peekable();
    let first_line = rows.peek().copied().unwrap_or(&text[..0]);
    let mut titles = Skipped::default();
    while let Some(title) = rows.next_if(|line| is_title(line)) {
        titles.add(title);
    }
    let second_row = rows.clone().nth(1);
    let size_line =
        rows.next_if(|line| second_row.is_some_and(|row| is_size_line(source, line, row)));
    let Some(&first_row) = rows.peek() else {
        return Err(source.at(
            first_line,
            "the input has no row of 0s and 1s",
            "write the matrix with one row a line",
        ));
    };
    let shape = read_row(source, first_row, |_, _| ())?;
    let body = source.rest(first_row);
    source.check_limit(first_row, shape.width, MAX_ITEMS, "columns")?;
    source.check_limit(first_row, census(body).0, MAX_OPTIONS, "rows")?;
    source.check_limit(
        first_row,
        body.bytes().filter(|&byte| byte == b'1').count(),
        MAX_ENTRIES,
        "ones",
    )?;
    if let Some(line) = size_line {
        check_size(source, line, rows.clone().count(), shape.width)?;
    }
    let Some(primary) = shape.width.checked_sub(secondary) else {
        let message =
            format!("the matrix has {} columns, so {secondary} cannot be secondary", shape.width);
        return Err(source.at(first_row, message, "ask for fewer secondary columns"));
    };

    let rejected =
        |row, error: BuildError| source.at(row, error.to_string(), "use a smaller model");
    let mut builder = Problem::builder();
    for column in 1..=shape.width {
        let name = column.to_string();
        let declared =
            if column <= primary { builder.primary(name) } else { builder.secondary(name) };
        declared.map_err(|error| rejected(first_row, error))?;
    }
    let (mut ones, mut skipped) = (Vec::new(), Skipped::default());
    for (index, row) in rows.enumerate() {
        let keep = |column, one| {
            ones.extend((one && column < shape.width).then(|| (ItemId::new(column), None)))
        };
        read_row(source, row, keep)?.check_against(shape, source, row)?;
        match builder.option_by_ids(index + 1, ones.drain(..)) {
            Ok(_) => {}
            Err(BuildError::NoPrimaryItem) => skipped.add(row),
            Err(error) => return Err(rejected(row, error)),
        }
    }
    let warnings = [
        titles.warning(
            source,
            "a line that looks like a title",
            "start it with `|` to make it a comment",
        ),
        skipped.warning(
            source,
            "a row that has no 1 in a primary column",
            "such a row is in no solution",
        ),
    ];
    let warnings = warnings.into_iter().flatten().collect();
    Ok(Document { problem: builder.build(), colour_names: Default::default(), warnings })
}

#[derive(Clone, Copy)]
struct Shape {
    /// Empty spreadsheet cells before the first value. Equal in all rows, or a blank may stand for a 0.
    margin: usize,
    width: usize,
}

const EMPTY_CELL_HELP: &str = "write 0 or 1 in every cell";

impl Shape {
    fn check_against(self, first: Shape, source: Source<'_>, row: &str) -> Result<(), Diagnostic> {
        if self.width != first.width {
            let message =
                format!("this row has {} cells, but the first row has {}", self.width, first.width);
            Err(source.at(row, message, "give every row the same number of 0s and 1s"))
        } else if self.margin != first.margin {
            Err(source.at(
                row,
                "this row and the first start with different numbers of empty cells",
                EMPTY_CELL_HELP,
            ))
        } else {
            Ok(())
        }
    }
}

/// Calls `cell` with each column's index and value.
fn read_row(
    source: Source<'_>,
    row: &str,
    mut cell: impl FnMut(usize, bool),
) -> Result<Shape, Diagnostic> {
    let not_a_cell = |word: &str| {
        let help = "a cell is 0 or 1; if this line is a title, start it with `|`";
        source.at(word, format!("{} is not 0 or 1", quoted(word)), help)
    };
    let delimiter =
        [';', ',', '\t'].into_iter().find(|&delimiter| row.contains(delimiter)).unwrap_or(',');
    let content = row.trim_matches(is_filler);
    let margin =
        row[..row.len() - row.trim_start_matches(is_filler).len()].matches(delimiter).count();
    let mut width = 0;
    let mut push = |one| {
        cell(width, one);
        width += 1;
    };
    if !content.contains(is_filler) && value(content).is_none() {
        for (at, character) in content.char_indices() {
            let word = &content[at..at + character.len_utf8()];
            push(value(word).ok_or_else(|| not_a_cell(word))?);
        }
    } else {
        for field in content.split(delimiter) {
            if field.chars().all(is_filler) {
                return Err(source.at(field, "this cell is empty", EMPTY_CELL_HELP));
            }
            for word in words(field) {
                push(value(word).ok_or_else(|| not_a_cell(word))?);
            }
        }
    }
    Ok(Shape { margin, width })
}

/// A cell as people, spreadsheets and numeric libraries write it.
fn value(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ if matches!(word.as_bytes(), [b'0' | b'1', b'.' | b'e' | b'E', ..]) => word
            .parse::<f64>()
            .ok()
            .filter(|&number| number == 0.0 || number == 1.0)
            .map(|number| number == 1.0),
        _ => None,
    }
}

fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_filler).filter(|word| !word.is_empty())
}

/// Words rather than digits. A row with a slip of the finger must not pass for one.
fn is_title(line: &str) -> bool {
    let length = |word: &str| word.chars().count();
    let like_cells = |word: &str| {
        if value(word).is_some() { length(word) } else { word.matches(['0', '1']).count() }
    };
    line.contains(char::is_alphabetic)
        && 3 * words(line).map(like_cells).sum::<usize>() < words(line).map(length).sum::<usize>()
}

fn stated_size(line: &str) -> Option<(usize, usize)> {
    match words(line).take(3).map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?[..] {
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}

/// Two numbers that cannot be a row like the next one.
fn is_size_line(source: Source<'_>, line: &str, next_row: &str) -> bool {
    let width = |row| read_row(source, row, |_, _| ()).ok().map(|shape| shape.width);
    stated_size(line)
        .is_some_and(|size| width(line).is_none() || (size == (1, 1) && width(next_row) == Some(1)))
}

fn check_size(
    source: Source<'_>,
    line: &str,
    rows: usize,
    columns: usize,
) -> Result<(), Diagnostic> {
    if stated_size(line) == Some((rows, columns)) {
        return Ok(());
    }
    let message =
        format!("this size line disagrees with the {rows} rows and {columns} columns that follow");
    Err(source.at(line, message, "write it as `ROWS COLUMNS`, or remove it"))
}
