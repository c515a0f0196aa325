//! A picture with a label for each cell of the board, as for regions and givens.

use dlx::text::Diagnostic;
use dlx::text::reading::{RowReader, Source, characters, fields};

/// The labels in reading order, for a board of these rows, columns and layers.
pub(super) fn read(text: &str, sides: [usize; 3]) -> Result<Vec<&str>, Diagnostic> {
    read_for("board", text, sides)
}

/// The same for a board or a shape, as `what` says.
pub(super) fn read_for<'t>(
    what: &str,
    text: &'t str,
    [rows, columns, layers]: [usize; 3],
) -> Result<Vec<&'t str>, Diagnostic> {
    let (source, lines) = (Source(text), RowReader::rows(text));
    // On three columns `---` could also be a row, so the number of lines decides.
    let has_breaks = layers > 1 && lines.clone().count() != rows * layers;
    let is_break = |position: usize, line| {
        has_breaks && position.is_multiple_of(rows + 1) && fields(line).eq(["---"])
    };
    let lines = (1..).zip(lines).filter(|&(position, line)| !is_break(position, line));
    let lines = lines.map(|(_, line)| line);

    // Where one row has a word for each cell, `n1 n2` is a short row and not four labels.
    let are_words = lines.clone().any(|line| words(line).count() == columns);
    let (mut row_reader, mut labels) = (RowReader::new(source), Vec::new());
    for line in lines {
        row_reader.read_row(line, |_, _| Ok(()))?;
        let start = labels.len();
        let is_separated = (are_words || line.contains([',', ';'])) && words(line).nth(1).is_some();
        for word in words(line) {
            match is_separated || columns == 1 {
                true => labels.push(word),
                false => labels.extend(characters(word).map(|(_, label)| label)),
            }
        }
        let row = &labels[start..];
        if row.len() != columns {
            let message =
                format!("this row has {} cells, but the {what} has {columns} columns", row.len());
            return Err(source.at(row.get(columns).or(row.last()).unwrap_or(&line), message));
        }
    }
    match (labels.len() / columns, rows * layers) {
        (found, rows) if found == rows => Ok(labels),
        (found, rows) => {
            Err(source.at_start(format!("the picture has {found} rows, but the {what} has {rows}")))
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('|').flat_map(fields)
}
