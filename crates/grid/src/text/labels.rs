//! A picture with a label for each cell of the board, as for regions and givens.

use std::fmt::Display;

use dlx::text::Diagnostic;
use dlx::text::reading::{RowReader, Source, characters, fields};

use super::LAYER_BREAK;
use super::staggered::OUTLINES;
use crate::{Board, Cell, Lattice};

/// Indents are cut to this width, because no screen is wider and those of a long board would
/// outgrow its labels.
const DEEPEST_INDENT: usize = 1000;

/// Writes a line for each row, indented as the cells are staggered. Each label is padded to `width`.
pub fn write_labels<T: Display>(
    board: &Board,
    width: usize,
    mut label: impl FnMut(Cell) -> T,
) -> String {
    let (layout, mut picture, mut layer) = (board.layout(), String::new(), 0);
    let margin = board.cells().map(|cell| layout.place(cell)).min().unwrap_or(0);
    for row in board.picture_rows() {
        if std::mem::replace(&mut layer, row[0].layer()) < layer {
            picture += LAYER_BREAK;
        }
        let indent = (layout.place(row[0]) - margin) * (width + 1) / 2;
        picture += &" ".repeat(indent.min(DEEPEST_INDENT));
        let labels = Vec::from_iter(row.iter().map(|&cell| format!("{:>width$}", label(cell))));
        picture += &(labels.join(" ") + "\n");
    }
    picture
}

/// Reads a label for each of the board's [cells](Board::cells), free or blocked, in reading order.
///
/// # Errors
///
/// If the picture's rows are not those of the board.
pub fn read_labels<'t>(text: &'t str, board: &Board) -> Result<Vec<&'t str>, Diagnostic> {
    if board.lattice() == Lattice::Square {
        return read_squares("board", text, board.sides());
    }
    let widths = Vec::from_iter(board.picture_rows().map(|row| row.len()));
    let (source, lines) = (Source(text), staggered_lines(text, widths.len()));
    check_rows(source, "board", lines.len(), widths.len())?;
    let (rows, mut labels) = (lines.into_iter().zip(widths), Vec::new());
    let are_packed =
        rows.clone().all(|(line, width)| width < 2 || outlined_words(line).count() < 2);
    for (line, width) in rows {
        let row = staggered_row(line, are_packed && width > 1);
        if row.len() != width {
            let message = format!("this row has {} cells, but the board's has {width}", row.len());
            return Err(source.at(row.get(width).or(row.last()).unwrap_or(&line), message));
        }
        labels.extend(row);
    }
    Ok(labels)
}

/// The lines that hold labels. A line `---` is a row only if the picture would otherwise have too few `rows`.
pub(crate) fn staggered_lines(text: &str, rows: usize) -> Vec<&str> {
    let mut lines =
        Vec::from_iter(RowReader::rows(text).filter(|of| outlined_words(of).next().is_some()));
    if lines.len() > rows {
        lines.retain(|line| !outlined_words(line).eq(["---"]));
    }
    lines
}

/// The labels of a line, without its indent and its outlines.
pub(crate) fn staggered_row(line: &str, is_packed: bool) -> Vec<&str> {
    match is_packed {
        true => outlined_words(line).flat_map(characters).map(|(_, label)| label).collect(),
        false => outlined_words(line).collect(),
    }
}

fn outlined_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(OUTLINES).flat_map(fields)
}

pub(crate) fn check_rows(
    source: Source,
    what: &str,
    found: usize,
    rows: usize,
) -> Result<(), Diagnostic> {
    let error =
        || source.at_start(format!("the picture has {found} rows, but the {what} has {rows}"));
    (found == rows).then_some(()).ok_or_else(error)
}

/// The labels of a box of squares with these sides. `what` is the box's name in messages.
pub(crate) fn read_squares<'t>(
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
    check_rows(source, what, labels.len() / columns, rows * layers)?;
    Ok(labels)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('|').flat_map(fields)
}
