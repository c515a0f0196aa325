//! The reader of weights.

use dlx::text::Diagnostic;
use dlx::text::reading::{RowReader, Source, is_separator, quoted, whole_number};

use super::is_layer_break;
use crate::{Board, Cell};

/// A whole number for each cell of a board, read from text.
///
/// ```
/// # use dlx_grid::{Board, Cell, Weights};
/// let weights = Weights::read("1 2\n3 4\n", &Board::new(2, 2)?)?;
/// assert_eq!(weights.get(Cell::new(1, 0)), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    board: Board,
    values: Vec<u64>,
}

impl Weights {
    /// Reads one row a line, with no size line. Blocked cells have a number too, and a line `---`
    /// may stand between layers.
    ///
    /// # Errors
    ///
    /// The first fault in the text, such as a negative number or a row that does not fit the board.
    pub fn read(text: &str, board: &Board) -> Result<Self, Diagnostic> {
        let (rows, mut row_reader) = (board.picture_rows().count(), RowReader::new(Source(text)));
        let (source, mut values) = (Source(text), vec![0; board.cell_count()]);
        let (mut wanted, mut done, mut last) = (board.picture_rows().peekable(), 0, &text[..0]);
        let mut layer = None;
        for row in RowReader::rows(text) {
            last = row.trim_end_matches(is_separator);
            if is_layer_break(row) {
                if wanted.peek().is_none_or(|cells| Some(cells[0].layer()) != layer) {
                    continue;
                }
                let rows = board.picture_rows().filter(|of| Some(of[0].layer()) == layer).count();
                return Err(source.at(row, format!("a layer of the board has {rows} rows")));
            }
            let Some(cells) = wanted.next() else {
                return Err(source.at(row, format!("the board has only {rows} rows")));
            };
            let mut found = 0;
            row_reader.read_row(row, |field, _| {
                let value = read_number(source, field, done == 0)?;
                cells.get(found).inspect(|&&cell| values[board.index(cell)] = value);
                found += 1;
                Ok(())
            })?;
            if found != cells.len() {
                let columns = cells.len();
                let message =
                    format!("this row has {found} numbers, but the board has {columns} columns");
                let help =
                    "write one number for each cell, with no size line and no comma inside it";
                return Err(source.after(last, message).with_help(help));
            }
            (done, layer) = (done + 1, Some(cells[0].layer()));
        }
        if done < rows {
            let message = format!("the numbers have {done} rows, but the board has {rows}");
            return Err(source.after(last, message));
        }
        Ok(Self { board: board.clone(), values })
    }

    /// The cell's weight; 0 outside the board.
    pub fn get(&self, cell: Cell) -> u64 {
        if self.board.contains(cell) { self.values[self.board.index(cell)] } else { 0 }
    }
}

fn read_number(source: Source<'_>, field: &str, may_be_title: bool) -> Result<u64, Diagnostic> {
    // In much of the world, `2.000` is two thousand.
    whole_number(field).filter(|&number| number == 0 || !field.ends_with(".000")).ok_or_else(|| {
        let message =
            format!("{} is not a plain whole number from 0 to {}", quoted(field), u64::MAX);
        source.at(field, message).with_help(match may_be_title {
            true => "write digits alone; if this line is a title, remove it",
            false => "write digits alone",
        })
    })
}
