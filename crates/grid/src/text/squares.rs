//! The reader of pictures of squares: rows of equal length, in layers of equal height.

use dlx::text::Diagnostic;
use dlx::text::reading::{DELIMITERS, RowReader, Source, characters, decimal, fields};
use dlx::text::reading::{is_separator, mark_places, misaligned_row};

use super::is_layer_break;
use super::marks::{Legend, Mark, marks};
use crate::board::parse_sides;
use crate::{Board, Error, MAX_CELLS, Picture};

/// Reads a picture whose `first` row may be a size line.
pub(super) fn read(legend: Legend, source: Source, first: &str) -> Result<Picture, Diagnostic> {
    let (text, rest) = (source.0, RowReader::rows(source.0).skip(1));
    let as_rows = || read_rows(legend, source, RowReader::rows(text));
    let words = fields(first).flat_map(|word| word.split(['x', 'X', '×']));
    let Some(stated) = parse_sides(words.filter(|word| !word.is_empty())) else {
        return as_rows();
    };

    let below = read_rows(legend, source, rest.clone());
    if below.as_ref().is_ok_and(|picture| picture.board.sides() == stated) {
        return below;
    }
    // Zeros and ones are a row, unless they fail as one and half fit as a size.
    let next_width = rest.clone().next().map(width);
    if marks(first).all(|(mark, _)| legend.meaning(mark).is_some()) {
        let whole = as_rows();
        let is_row = whole.is_ok() || next_width == Some(width(first));
        if is_row || (next_width != Some(stated[1]) && rest.count() != stated[0]) {
            return whole;
        }
    }
    if stated.into_iter().fold(1, usize::saturating_mul) > MAX_CELLS {
        return Err(source.at(first, Error::BoardTooLarge));
    }
    if next_width.is_none() {
        return Err(source.at(first, "no rows follow the size line"));
    }
    let (stated, found) = (describe(stated), describe(below?.board.sides()));
    let message = format!("the size line says {stated}, but the rows below it make {found}");
    Err(source.at(first, message).with_help("correct this line or remove it"))
}

fn read_rows<'t>(
    legend: Legend,
    source: Source<'t>,
    rows: impl Iterator<Item = &'t str>,
) -> Result<Picture, Diagnostic> {
    let (mut row_reader, mut cells) = (RowReader::new(source), Vec::new());
    let (mut first, mut last, mut columns, mut heights) = (None, &source.0[..0], None, vec![0]);
    for row in rows {
        last = row;
        let is_dashed_row = || legend.free == Some('-') && columns.is_none_or(|n| n == width(row));
        if is_layer_break(row) && !is_dashed_row() {
            end_layer(source, row, &mut heights)?;
            continue;
        }
        let (start, mut excess) = (cells.len(), None);
        let mut push = |cell, mark: Option<char>| {
            let meaning = mark.and_then(|mark| legend.meaning(mark));
            let meaning =
                meaning.ok_or_else(|| legend.bad_cell(source, row, cell, first.is_none()))?;
            if cells.len() == MAX_CELLS {
                return Err(source.at(cell, Error::BoardTooLarge));
            } else if Some(cells.len() - start) == columns {
                excess = Some(cell);
            }
            cells.push(meaning);
            Ok(())
        };
        row_reader.read_row(row, |field, is_packed| match is_packed {
            true => characters(field).try_for_each(|(mark, cell)| push(cell, Some(mark))),
            false => push(field, sole_mark(field)),
        })?;
        let found = cells.len() - start;
        let wanted = *columns.get_or_insert(found);
        if found != wanted {
            let place = excess.unwrap_or(&row[row.trim_end_matches(is_separator).len()..][..0]);
            return Err(
                source.at(place, format!("this row has {found} cells, but the first has {wanted}"))
            );
        }
        first.get_or_insert(row);
        *heights.last_mut().expect("a layer has begun") += 1;
    }
    end_layer(source, last, &mut heights)?;
    let (first, columns) =
        first.zip(columns).ok_or_else(|| source.at(last, "the board has no rows"))?;
    let (found, text) =
        (picture_of([heights[0], columns, heights.len() - 1], &cells), source.between(first, last));
    if let Some(row) = space_that_may_be_a_mark(&found, text) {
        let error =
            source.at(row, "this row is not in line with the first, so its spaces may be cells");
        return Err(error.with_help("write `.` for each free cell and `X` for each blocked one"));
    }
    blank_that_may_be_a_mark(&found, text).map_or(Ok(found), |row| Err(row_reader.empty_cell(row)))
}

/// Ends the last of the layers with these `heights` at a line, and begins another, unless it has no row.
fn end_layer(source: Source, line: &str, heights: &mut Vec<usize>) -> Result<(), Diagnostic> {
    let (layer, rows, found) = (heights.len(), heights[0], heights[heights.len() - 1]);
    if found > 0 && found != rows {
        let message = format!("layer {layer} has {found} rows, but the first has {rows}");
        return Err(source.at(line, message).with_help("give every layer the same number of rows"));
    }
    heights.extend((found > 0).then_some(0));
    Ok(())
}

fn picture_of(sides: [usize; 3], cells: &[Mark]) -> Picture {
    let board = Board::from_bits(sides, cells.iter().map(|&mark| mark != Mark::Blocked).collect());
    let placed = (0..cells.len()).filter(|&index| cells[index] == Mark::Placed);
    let placed = placed.map(|index| board.cell(index)).collect();
    Picture { board, placed }
}

fn width(row: &str) -> usize {
    marks(row).take(MAX_CELLS + 1).count()
}

/// The mark in a separated cell, which numeric libraries may write as `1.0` or `0.0`.
fn sole_mark(field: &str) -> Option<char> {
    let digit = || char::from_digit(decimal(field)?.try_into().ok()?, 2);
    field.parse().ok().or_else(digit)
}

/// Empty rows and margins of a spreadsheet are skipped. But an author who wrote only free cells, or
/// only the others, may have meant them as cells. The result is a row that raises this doubt.
fn blank_that_may_be_a_mark<'t>(picture: &Picture, rows: &'t str) -> Option<&'t str> {
    let (Picture { board, placed }, lines) = (picture, Source(rows).lines());
    let mut delimited = lines.clone().filter(|line| line.contains(DELIMITERS));
    if board.free_count() == placed.len() {
        let has_margin = |line: &str| line.starts_with(DELIMITERS) || line.ends_with(DELIMITERS);
        delimited
            .find(|line| has_margin(line) && fields(line).all(|field| sole_mark(field).is_some()))
    } else if board.free_count() == board.cell_count()
        && lines.take(1).eq(delimited.clone().take(1))
    {
        delimited.find(|line| line.chars().all(is_separator))
    } else {
        None
    }
}

/// Spaces are only layout, unless the author wrote only free cells, or only the others, and the
/// rows do not line up. The result is a row that raises this doubt.
fn space_that_may_be_a_mark<'t>(picture: &Picture, rows: &'t str) -> Option<&'t str> {
    let Picture { board, placed } = picture;
    let has_one_kind = [placed.len(), board.cell_count()].contains(&board.free_count());
    let has_space = |row: &str| row.trim_end_matches(is_separator).contains(' ');
    if !has_one_kind || !RowReader::rows(rows).any(has_space) {
        return None;
    }
    let typed = RowReader::rows(rows)
        .filter(|row| !is_layer_break(row) && !row.trim().contains(DELIMITERS));
    misaligned_row(typed, |row| mark_places(row.chars().filter(|&mark| mark != '"')))
}

fn describe([rows, columns, layers]: [usize; 3]) -> String {
    if layers == 1 { format!("{rows}x{columns}") } else { format!("{rows}x{columns}x{layers}") }
}
