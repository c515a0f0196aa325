use bitvec::vec::BitVec;

use super::{Line, ReadError, lines};
use crate::board::parse_sides;
use crate::{Board, Cell, Error, MAX_CELLS, Piece};

/// How to read a picture of a board.
///
/// A picture has one row a line, its cells packed or separated by spaces, commas, semicolons or
/// tabs; a line `---` starts the next layer. `.` and `1` are free; `X`, `x`, `*` and `0` are
/// blocked. The first line is a size (`3`, `3 4` or `3 4 2`) if it matches the rows that follow.
/// Empty lines, line ends and letter case do not matter.
///
/// ```
/// # use dlx_chessboard::{BoardFormat, Cell, Piece};
/// let picture = BoardFormat::new().piece(&Piece::rook()).read("R.X\n...\n")?;
/// assert_eq!(picture.board().free_count(), 5);
/// assert_eq!(picture.placed(), [Cell::new(0, 0)]);
/// # Ok::<(), dlx_chessboard::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BoardFormat {
    free: Option<char>,
    piece: Option<char>,
}

/// A board that was read, and the pieces that already stand on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    board: Board,
    placed: Vec<Cell>,
}

impl Picture {
    /// The board. The cells of placed pieces are free.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that were marked with the piece's letter, in reading order.
    pub fn placed(&self) -> &[Cell] {
        &self.placed
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    Blocked,
    Placed,
}

impl BoardFormat {
    /// The usual marks, and no placed pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this the only mark of a free cell; the other usual marks and `#` are then blocked.
    /// A picture that contains `#` needs it, since conventions differ on that mark.
    pub fn free(self, mark: char) -> Self {
        Self { free: Some(mark), ..self }
    }

    /// Reads the piece's letter as a piece that is already placed.
    pub fn piece(self, piece: &Piece) -> Self {
        Self { piece: Some(piece.letter()), ..self }
    }

    /// Reads a picture.
    pub fn read(&self, text: &str) -> Result<Picture, ReadError> {
        let mut rest = lines(text);
        let first = rest.next().ok_or_else(|| Line::FIRST.error(0, "the board has no rows"))?;
        let stated = parse_sides(first.words().flat_map(|word| word.split(['x', 'X', '×'])));
        let Some(stated) = stated else { return self.read_rows(lines(text), true) };

        let below = self.read_rows(rest.clone(), false);
        if below.as_ref().is_ok_and(|picture| picture.board.sides() == stated) {
            return below;
        }
        // Zeros and ones are a row, unless they fail as one and half fit as a size.
        if self.check_marks(first, true).is_ok() {
            let as_row = self.read_rows(lines(text), true);
            let width = rest.clone().next().map(|next| next.marks().count());
            let half_fits = width == Some(stated[1]) || rest.count() == stated[0];
            if as_row.is_ok() || !half_fits || width == Some(first.marks().count()) {
                return as_row;
            }
        }
        match below {
            Ok(picture) => {
                let (stated, found) = (describe(stated), describe(picture.board.sides()));
                let message =
                    format!("the size line says {stated}, but the rows below it make {found}");
                Err(first.error(0, message).with_help("correct this line or remove it"))
            }
            Err(_) if lines(text).nth(1).is_none() => {
                Err(first.error(0, "no rows follow the size line"))
            }
            Err(error) => Err(error),
        }
    }

    fn read_rows<'t>(
        &self,
        rows: impl Iterator<Item = Line<'t>>,
        may_have_title: bool,
    ) -> Result<Picture, ReadError> {
        let mut grid = Grid::default();
        let mut last = Line::FIRST;
        for line in rows {
            let is_dashed_row =
                self.free == Some('-') && grid.columns.is_none_or(|n| n == line.marks().count());
            if line.is_layer_break() && !is_dashed_row {
                grid.end_layer(line)?;
            } else {
                self.check_marks(line, may_have_title && grid.free.is_empty())?;
                grid.add_row(line, line.marks().filter_map(|(_, mark)| self.meaning(mark)))?;
            }
            last = line;
        }
        grid.end_layer(last)?;
        let (Some(rows), Some(columns)) = (grid.rows, grid.columns) else {
            return Err(last.error(0, "the board has no rows"));
        };
        let board = Board::from_bits([rows, columns, grid.layers], grid.free);
        let placed = grid.placed.into_iter().map(|index| board.cell(index)).collect();
        Ok(Picture { board, placed })
    }

    fn check_marks(&self, line: Line<'_>, may_be_title: bool) -> Result<(), ReadError> {
        let mut unknown =
            line.marks().take(MAX_CELLS + 1).filter(|&(_, mark)| self.meaning(mark).is_none());
        let Some(first_unknown) = unknown.next() else { return Ok(()) };
        // A line such as "# my board" is a title, not a clash of conventions.
        let other_than_hash =
            [first_unknown].into_iter().chain(unknown).find(|&(_, mark)| mark != '#');
        Err(match other_than_hash {
            None => line
                .error(first_unknown.0, "`#` marks a free cell on POJ, and a blocked one almost everywhere else")
                .with_help("say which mark is free: --free '#' or --free '.'"),
            Some((offset, mark)) if may_be_title => line
                .error(offset, format!("{mark:?} is not a board mark; this line may be a title"))
                .with_help("remove a title; in a row, `.` and `1` are free, and `X`, `*` and `0` are blocked"),
            Some((offset, mark)) => line
                .error(offset, format!("{mark:?} is not a board mark"))
                .with_help("`.` and `1` are free, and `X`, `*` and `0` are blocked, unless --free names the free mark"),
        })
    }

    fn meaning(&self, mark: char) -> Option<Mark> {
        let is = |wanted: Option<char>| {
            wanted.is_some_and(|wanted| wanted.to_lowercase().eq(mark.to_lowercase()))
        };
        match mark {
            _ if is(self.free) => Some(Mark::Free),
            '.' | '1' if self.free.is_none() => Some(Mark::Free),
            '#' if self.free.is_none() => None,
            '.' | '1' | '#' | 'X' | 'x' | '*' | '0' => Some(Mark::Blocked),
            _ if is(self.piece) => Some(Mark::Placed),
            _ => None,
        }
    }
}

fn describe([rows, columns, layers]: [usize; 3]) -> String {
    if layers == 1 { format!("{rows}x{columns}") } else { format!("{rows}x{columns}x{layers}") }
}

/// The rows read so far. The first row fixes the columns, and the first layer the rows.
#[derive(Default)]
struct Grid {
    free: BitVec,
    placed: Vec<usize>,
    columns: Option<usize>,
    rows: Option<usize>,
    layers: usize,
    rows_in_layer: usize,
    margin: Option<usize>,
}

impl Grid {
    fn add_row(
        &mut self,
        line: Line<'_>,
        marks: impl Iterator<Item = Mark>,
    ) -> Result<(), ReadError> {
        let start = self.free.len();
        for mark in marks {
            if self.free.len() == MAX_CELLS {
                return Err(line.error(0, Error::BoardTooLarge.to_string()));
            }
            if mark == Mark::Placed {
                self.placed.push(self.free.len());
            }
            self.free.push(mark != Mark::Blocked);
        }
        line.check_no_gaps(&mut self.margin)?;
        if line.fields().nth(1).is_some()
            && let Some((offset, field)) =
                line.fields().find(|(_, field)| field.chars().nth(1).is_some())
        {
            let message = format!(
                "{} marks stand together in a row of separated cells",
                field.chars().count()
            );
            return Err(line
                .error(offset, message)
                .with_help("separate all of a row's cells, or none"));
        }
        let found = self.free.len() - start;
        let columns = *self.columns.get_or_insert(found);
        if found != columns {
            let message = format!("this row has {found} cells, but the first has {columns}");
            return Err(match line.marks().nth(columns) {
                Some((offset, _)) => line.error(offset, message),
                None => line.error_at_end(message),
            });
        }
        self.rows_in_layer += 1;
        Ok(())
    }

    fn end_layer(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let found = std::mem::take(&mut self.rows_in_layer);
        if found == 0 {
            return Ok(());
        }
        self.layers += 1;
        match *self.rows.get_or_insert(found) {
            rows if rows == found => Ok(()),
            rows => Err(line.error(
                0,
                format!("layer {} has {found} rows, but the first has {rows}", self.layers),
            )),
        }
    }
}
