//! A picture with a label for each cell of the board, as for regions and givens.

use super::value::Value;
use crate::{Puzzle, ReadError};

pub(super) struct Label<'t> {
    pub text: &'t str,
    pub line: usize,
    pub column: usize,
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | ';' | '|' | '"')
}

/// A row's labels are its characters if they are as many as the columns, and otherwise its words.
fn split(row: &str, line: usize, columns: usize) -> Vec<Label<'_>> {
    let is_one_word = !row.trim_matches(is_separator).contains(is_separator);
    let is_packed =
        (is_one_word && columns > 1) || row.matches(|mark| !is_separator(mark)).count() == columns;
    let mut labels: Vec<Label> = Vec::new();
    let mut start = None;
    for (column, (offset, mark)) in (1..).zip(row.char_indices()) {
        if is_separator(mark) {
            start = None;
            continue;
        }
        let end = offset + mark.len_utf8();
        match (start.filter(|_| !is_packed), labels.last_mut()) {
            (Some(start), Some(last)) => last.text = &row[start..end],
            _ => {
                start = Some(offset);
                labels.push(Label { text: &row[offset..end], line, column });
            }
        }
    }
    labels
}

/// The labels in reading order.
pub(super) fn read<'t>(value: &Value<'t>, puzzle: &Puzzle) -> Result<Vec<Label<'t>>, ReadError> {
    let [rows, columns, layers] = puzzle.sides();
    let (mut labels, mut found) = (Vec::new(), 0);
    let lines = (1..).zip(value.text()?.lines()).filter(|(_, row)| !row.chars().all(is_separator));
    // On three columns `---` could also be a row, so the number of lines decides.
    let has_breaks = layers > 1 && lines.clone().count() != rows * layers;
    for (position, (line, row)) in (1..).zip(lines) {
        if has_breaks && position % (rows + 1) == 0 && row.trim() == "---" {
            continue;
        }
        let row = split(row, line, columns);
        if row.len() != columns {
            let column = row.get(columns).or(row.last()).map_or(1, |label| label.column);
            let message =
                format!("this row has {} cells, but the board has {columns} columns", row.len());
            return Err(value.error_inside(line, column, message));
        }
        labels.extend(row);
        found += 1;
    }
    if found != rows * layers {
        return Err(value
            .error(format!("the picture has {found} rows, but the board has {}", rows * layers)));
    }
    Ok(labels)
}
