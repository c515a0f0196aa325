//! The reader of boards.

use dlx::text::Diagnostic;
use dlx::text::reading::{RowReader, Source, is_separator, quoted};

use super::marks::{Legend, Mark};
use super::squares;
use super::staggered::Marks;
use crate::transform::{cell, corners};
use crate::{Board, Cell, Lattice};

/// How to read a picture of a board.
///
/// A picture has one row a line, its cells packed or separated by spaces, commas, semicolons or
/// tabs; a line `---` starts the next layer. `.` and `1` are free; `X`, `x`, `*` and `0` are
/// blocked. The first line is a size (`3`, `3 4` or `3 4 2`) if it matches the rows that follow.
/// Empty lines, line ends and letter case do not matter.
///
/// ```
/// # use dlx_grid::{BoardFormat, Cell};
/// let picture = BoardFormat::new().piece('R').read("R.X\n...\n")?;
/// assert_eq!(picture.board().free_count(), 5);
/// assert_eq!(picture.placed(), [Cell::new(0, 0)]);
/// # Ok::<(), dlx::text::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BoardFormat {
    legend: Legend,
    lattice: Lattice,
}

/// A board that was read, and the pieces that already stand on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(super) board: Board,
    pub(super) placed: Vec<Cell>,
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

impl BoardFormat {
    /// The usual marks, and no placed pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this the only mark of a free cell; the other usual marks and `#` are then blocked.
    /// A picture that contains `#` needs it, since conventions differ on that mark.
    pub fn free(self, mark: char) -> Self {
        Self { legend: Legend { free: Some(mark), ..self.legend }, ..self }
    }

    /// Reads this letter as a piece that is already placed. A chess piece stands for its letter.
    pub fn piece(self, letter: impl Into<char>) -> Self {
        Self { legend: Legend { piece: Some(letter.into()), ..self.legend }, ..self }
    }

    /// Reads boards on this lattice. Beyond the square one, a picture has no size line, its rows are
    /// staggered as the cells are, and `^` and `v` are free triangles that point up and down. Without
    /// a [`piece`](Self::piece), the letters of a printed tiling are free cells too.
    ///
    /// ```
    /// # use dlx_grid::{Board, BoardFormat, Lattice};
    /// let picture = BoardFormat::new().lattice(Lattice::Hex).read(" . .\n. . .\n . .")?;
    /// assert_eq!(*picture.board(), Board::on(Lattice::Hex, "hexagon:2")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lattice(self, lattice: Lattice) -> Self {
        Self { lattice, ..self }
    }

    /// Reads a picture.
    ///
    /// # Errors
    ///
    /// The first fault in the text, such as a title, a ragged row, an empty cell or an unknown mark.
    pub fn read(&self, text: &str) -> Result<Picture, Diagnostic> {
        let (source, first) = (Source(text), RowReader::rows(text).next());
        let first = first.ok_or_else(|| source.at_start("the board has no rows"))?;
        if self.legend.free.is_some_and(is_separator) {
            let error =
                source.at(first, "the mark of a free cell cannot be a space or another separator");
            return Err(error.with_help("write `.` for each free cell"));
        }
        if self.lattice != Lattice::Square {
            return self.read_staggered(source, first);
        }
        squares::read(self.legend, source, first)
    }

    /// Refuses a picture with digits for cells, unless the free mark is named: where routes are
    /// sought, `1` marks an obstacle as often as `0` does.
    ///
    /// # Errors
    ///
    /// The doubt, at the last digit of the text.
    pub fn check_for_routes(&self, text: &str) -> Result<(), Diagnostic> {
        let is_a_cell = |digit| {
            let picture = self.clone().free(digit).read(text);
            picture.is_ok_and(|picture| picture.board.free_count() > picture.placed.len())
        };
        // The first digits may be those of a size line.
        let last = text.rmatches(['0', '1']).next().filter(|_| self.legend.free.is_none());
        let Some(last) = last.filter(|_| is_a_cell('0') || is_a_cell('1')) else { return Ok(()) };
        let error = Source(text).at(last, "in a board of 0s and 1s, either may mark the obstacles");
        Err(error.with_help("say which mark is free").suggesting("free", &[0, 1]))
    }

    fn read_staggered(&self, source: Source<'_>, first: &str) -> Result<Picture, Diagnostic> {
        let marks = Marks::read(source.0)?;
        if let Some(size) = marks.size_line() {
            let message = format!("a picture on the {} lattice has no size line", self.lattice);
            return Err(source.at(size, message).with_help("remove this line"));
        }
        let is_tiling = !marks.is_packed && self.legend.piece.or(self.legend.free).is_none();
        let meaning = |mark: &str| {
            let Ok(letter) = mark.parse::<char>() else {
                let is_label = is_tiling && mark.contains(char::is_alphanumeric);
                let unknown = || source.at(mark, format!("{} is not a board mark", quoted(mark)));
                return is_label.then_some(Mark::Free).ok_or_else(unknown);
            };
            let is_triangle = self.lattice == Lattice::Triangle && "^vV".contains(letter);
            let is_free = is_triangle || (is_tiling && letter.is_ascii_alphanumeric());
            self.legend.meaning(letter).or(is_free.then_some(Mark::Free)).ok_or_else(|| {
                self.legend.bad_cell(source, mark, mark, Source(first).span(mark).is_some())
            })
        };
        let meanings = marks.iter().map(meaning).collect::<Result<Vec<_>, _>>()?;
        let (layout, points) = marks.cells(self.lattice, false)?;
        let (_, last) = corners(points.iter().copied()).expect("there is a mark");
        let [rows, columns, layers] = last.map(|axis| axis as usize + 1);
        let whole = Board::whole(layout, [rows, columns.next_multiple_of(layout.kinds()), layers]);
        let mut drawn = points.iter().map(|&point| cell(point)).peekable();
        let whole = whole.map_err(|error| source.at(first, error))?;
        let (mut board, mut placed) = (whole.cut(|at| drawn.next_if_eq(&at).is_some()), Vec::new());
        for (point, meaning) in points.into_iter().zip(meanings) {
            match meaning {
                Mark::Free => {}
                Mark::Blocked => board.block(cell(point)).expect("the cell was drawn"),
                Mark::Placed => placed.push(cell(point)),
            }
        }
        Ok(Picture { board, placed })
    }
}
