//! The reader of 0/1 matrices.

use super::document::{Halt, unless_stopped};
use super::rows::{RowReader, characters, fields, is_separator, whole_number};
use super::source::{Skipped, Source, content_lines, quoted};
use super::{Diagnostic, Document, prescan};
use crate::{BuildError, ItemId, Limits, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, Problem, StopReason};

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
    read_matrix_within(text, secondary, &Limits::default())
        .expect("the default limits never stop a reader")
}

/// As [`read_matrix`], but the time limit or the cancel token can stop it.
pub fn read_matrix_within(
    text: &str,
    secondary: usize,
    limits: &Limits,
) -> Result<Result<Document, Diagnostic>, StopReason> {
    unless_stopped(read_document(text, secondary, &limits.started()))
}

fn read_document(text: &str, secondary: usize, limits: &Limits) -> Result<Document, Halt> {
    limits.check().map_err(Halt::Stop)?;
    let source = Source(text);
    let mut rows = content_lines(text).filter(|line| !line.chars().all(is_separator)).peekable();
    let mut titles = Skipped::default();
    while let Some(title) = rows.next_if(|line| is_title(line)) {
        limits.check().map_err(Halt::Stop)?;
        titles.add(title);
    }
    let below = rows.clone().skip(1);
    let size_line = rows.next_if(|line| is_size_line(source, line, below));
    let Some(&first_row) = rows.peek() else {
        let error = source.at_start("the input has no row of 0s and 1s");
        return Err(error.with_help("write the matrix with one row a line").into());
    };
    let columns = width(source, first_row)?;
    let entries = check_limits(source, source.between(first_row, text))?;
    let most_rows = prescan::line_ends(text).min(entries);
    limits.check_model(columns, most_rows, entries).map_err(Halt::Stop)?;
    if let Some(line) = size_line {
        let rows = rows.clone().count();
        if stated_size(line) != Some([rows, columns]) {
            let message = format!(
                "this size line disagrees with the {rows} rows and {columns} columns that follow"
            );
            source.refuse(line, message, "write it as `ROWS COLUMNS`, or remove it")?
        }
    }
    if secondary > columns {
        let message =
            format!("the matrix has {columns} columns, so {secondary} cannot be secondary");
        source.refuse(first_row, message, "ask for fewer secondary columns")?
    }
    let primary = columns - secondary;

    let mut builder = Problem::builder();
    for column in 1..=columns {
        limits.poll(column).map_err(Halt::Stop)?;
        let name = column.to_string();
        let declared =
            if column <= primary { builder.primary(name) } else { builder.secondary(name) };
        declared.map_err(|error| source.at(first_row, error))?;
    }
    let (mut row_reader, mut ones, mut skipped) =
        (RowReader::new(source), Vec::new(), Skipped::default());
    for (number, row) in (1..).zip(rows) {
        limits.check().map_err(Halt::Stop)?;
        let found =
            read_row(source, &mut row_reader, row, |column| ones.push(ItemId::new(column)))?;
        if found != columns {
            let message = format!("this row has {found} cells, but the first row has {columns}");
            source.refuse(row, message, "give every row the same number of 0s and 1s")?
        }
        match builder.option_by_ids(number, ones.drain(..).map(|item| (item, None))) {
            Ok(_) => {}
            Err(BuildError::NoPrimaryItem) => skipped.add(row),
            Err(error) => return Err(source.at(row, error).into()),
        }
    }
    let help = "start it with `|` to make it a comment";
    let of_titles = titles.warning(source, "a line that looks like a title", help);
    let help = "such a row is in no solution";
    let of_rows = skipped.warning(source, "a row that has no 1 in a primary column", help);
    Ok(Document {
        problem: builder.build(),
        colour_names: Default::default(),
        skipped_options: skipped.count,
        warnings: of_titles.into_iter().chain(of_rows).collect(),
    })
}

/// Refuses a matrix with too many ones or rows, and otherwise returns the number of ones.
fn check_limits(source: Source<'_>, rows: &str) -> Result<usize, Diagnostic> {
    let ones = prescan::count_pairs(rows, |_, byte| byte == b'1');
    if ones > MAX_ENTRIES {
        return Err(source.past_limit(rows, MAX_ENTRIES, "ones"));
    }
    if prescan::has_more_lines(rows, MAX_OPTIONS) {
        return Err(source.past_limit(rows, MAX_OPTIONS, "rows"));
    }
    Ok(ones)
}

/// Reports the column of each 1 in a row, and returns the number of the row's cells.
fn read_row(
    source: Source<'_>,
    row_reader: &mut RowReader<'_>,
    row: &str,
    mut visit: impl FnMut(usize),
) -> Result<usize, Diagnostic> {
    let mut columns = 0;
    let mut read_cell = |cell: &str| {
        match value(cell) {
            _ if columns == MAX_ITEMS => return Err(source.past_limit(cell, MAX_ITEMS, "columns")),
            Some(true) => visit(columns),
            Some(false) => {}
            None => {
                let help = "a cell is 0 or 1, so lists of numbers, as in OR-Library's files, are \
                            no matrix; if this line is a title, start it with `|`";
                return source.refuse(cell, format!("{} is not 0 or 1", quoted(cell)), help);
            }
        }
        columns += 1;
        Ok(())
    };
    row_reader.read_row(row, |field, is_alone| match is_alone && value(field).is_none() {
        true => characters(field).try_for_each(|(_, cell)| read_cell(cell)),
        false => read_cell(field),
    })?;
    Ok(columns)
}

fn width(source: Source<'_>, row: &str) -> Result<usize, Diagnostic> {
    read_row(source, &mut RowReader::new(source), row, drop)
}

/// A cell as people, spreadsheets and numeric libraries write it.
#[inline]
fn value(cell: &str) -> Option<bool> {
    match cell.as_bytes() {
        b"0" => Some(false),
        b"1" => Some(true),
        [b'0' | b'1', b'.' | b'e' | b'E', ..] => {
            whole_number(cell).filter(|&number| number <= 1).map(|number| number == 1)
        }
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ => cell.eq_ignore_ascii_case("true").then_some(true),
    }
}

/// The start of a line, which is enough to tell what kind it is.
fn opening(line: &str) -> &str {
    line.char_indices().nth(1000).map_or(line, |(end, _)| &line[..end])
}

/// Whether a line is a title, with words rather than digits. A mistyped row must not pass for one.
fn is_title(line: &str) -> bool {
    let length = |word: &str| word.chars().count();
    let like_cells = |word: &str| {
        if value(word).is_some() { length(word) } else { word.matches(['0', '1']).count() }
    };
    let words = fields(opening(line));
    (opening(line).contains(char::is_alphabetic) && stated_size(line).is_none())
        && 3 * words.clone().map(like_cells).sum::<usize>() < words.map(length).sum()
}

fn stated_size(line: &str) -> Option<[usize; 2]> {
    let words = fields(opening(line)).flat_map(|word| word.split(['x', 'X', '×']));
    let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A size line has two numbers, which cannot be a row of the same kind as the next line.
fn is_size_line<'t>(
    source: Source<'_>,
    line: &str,
    mut below: impl Iterator<Item = &'t str>,
) -> bool {
    let Some(size) = stated_size(line) else { return false };
    below.next().is_some_and(|row| {
        width(source, line).is_err() || (size == [1, 1] && width(source, row) == Ok(1))
    })
}
