use super::{Line, ReadError, lines};
use crate::{Board, Cell};

/// A whole number for each cell of a board, read from text.
///
/// ```
/// # use dlx_chessboard::{Board, Cell, Weights};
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
    pub fn read(text: &str, board: &Board) -> Result<Self, ReadError> {
        let (columns, rows) = (board.columns(), board.rows() * board.layers());
        let mut values = Vec::new();
        let mut margin = None;
        let mut last = Line::FIRST;
        for line in lines(text) {
            last = line;
            if line.is_layer_break() {
                if values.len().is_multiple_of(board.rows() * columns) {
                    continue;
                }
                return Err(
                    line.error(0, format!("a layer of the board has {} rows", board.rows()))
                );
            }
            if values.len() == board.cell_count() {
                return Err(line.error(0, format!("the board has only {rows} rows")));
            }
            let is_first = values.is_empty();
            for (offset, field) in line.fields().take(columns + 1) {
                values.push(field.parse().map_err(|_| {
                    let error = line.error(
                        offset,
                        format!("a weight is a whole number from 0 to {}", u64::MAX),
                    );
                    if is_first {
                        error.with_help("if this line is a title, remove it")
                    } else {
                        error
                    }
                })?);
            }
            line.check_no_gaps(&mut margin)?;
            let found = line.fields().count();
            if found != columns {
                let error = line.error_at_end(format!(
                    "this row has {found} weights, but the board has {columns} columns"
                ));
                return Err(if is_first {
                    error.with_help("weights have no size line")
                } else {
                    error
                });
            }
        }
        match values.len() / columns {
            found if found == rows => Ok(Self { board: board.clone(), values }),
            found => Err(last
                .error_at_end(format!("the weights have {found} rows, but the board has {rows}"))),
        }
    }

    /// The cell's weight; 0 outside the board.
    pub fn get(&self, cell: Cell) -> u64 {
        if self.board.contains(cell) { self.values[self.board.index(cell)] } else { 0 }
    }
}
