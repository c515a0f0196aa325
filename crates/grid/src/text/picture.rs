//! The reader of boards.

use dlx::text::Diagnostic;
use dlx::text::reading::{
    DELIMITERS, RowReader, Source, characters, count_pairs, decimal, fields, is_separator,
    mark_places, misaligned_row, quoted,
};

use super::is_layer_break;
use super::rows::{Grid, Mark};
use super::staggered::Marks;
use crate::board::parse_sides;
use crate::transform::{cell, corners};
use crate::{Board, Cell, Error, Lattice, MAX_CELLS};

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
    pub(super) free: Option<char>,
    piece: Option<char>,
    lattice: Lattice,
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

    /// Reads this letter as a piece that is already placed. A chess piece stands for its letter.
    pub fn piece(self, letter: impl Into<char>) -> Self {
        Self { piece: Some(letter.into()), ..self }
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
        let (source, mut rest) = (Source(text), RowReader::rows(text));
        let first = rest.next().ok_or_else(|| source.at_start("the board has no rows"))?;
        if self.free.is_some_and(is_separator) {
            let error =
                source.at(first, "the mark of a free cell cannot be a space or another separator");
            return Err(error.with_help("write `.` for each free cell"));
        }
        if self.lattice != Lattice::Square {
            return self.read_staggered(source, first);
        }
        // A short first line may be a size.
        if least_cells(if first.len() < 100 {
            &source.between(first, text)[first.len()..]
        } else {
            text
        }) > MAX_CELLS
        {
            return Err(source.at(first, Error::BoardTooLarge));
        }
        let as_rows = || self.read_rows(source, RowReader::rows(text));
        let words = fields(first).flat_map(|word| word.split(['x', 'X', '×']));
        let Some(stated) = parse_sides(words.filter(|word| !word.is_empty())) else {
            return as_rows();
        };

        let below = self.read_rows(source, rest.clone());
        if below.as_ref().is_ok_and(|picture| picture.board.sides() == stated) {
            return below;
        }
        // Zeros and ones are a row, unless they fail as one and half fit as a size.
        let next_width = rest.clone().next().map(width);
        if marks(first).all(|(mark, _)| self.meaning(mark).is_some()) {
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

    fn read_staggered(&self, source: Source<'_>, first: &str) -> Result<Picture, Diagnostic> {
        let marks = Marks::read(source.0)?;
        if let Some(size) = marks.size_line() {
            let message = format!("a picture on the {} lattice has no size line", self.lattice);
            return Err(source.at(size, message).with_help("remove this line"));
        }
        let is_tiling = !marks.is_packed && self.piece.is_none() && self.free.is_none();
        let meaning = |mark: &str| {
            let Ok(letter) = mark.parse::<char>() else {
                let is_label = is_tiling && mark.contains(char::is_alphanumeric);
                let unknown = || source.at(mark, format!("{} is not a board mark", quoted(mark)));
                return is_label.then_some(Mark::Free).ok_or_else(unknown);
            };
            let is_triangle = self.lattice == Lattice::Triangle && "^vV".contains(letter);
            let is_free = is_triangle || (is_tiling && letter.is_ascii_alphanumeric());
            self.meaning(letter).or(is_free.then_some(Mark::Free)).ok_or_else(|| {
                self.bad_cell(source, mark, mark, Source(first).span(mark).is_some())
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

    fn read_rows<'t>(
        &self,
        source: Source<'t>,
        rows: impl Iterator<Item = &'t str>,
    ) -> Result<Picture, Diagnostic> {
        let (mut row_reader, mut grid) = (RowReader::new(source), Grid::new(source));
        let (mut first, mut last) = (None, &source.0[..0]);
        for row in rows {
            let is_dashed_row =
                || self.free == Some('-') && grid.columns().is_none_or(|n| n == width(row));
            if is_layer_break(row) && !is_dashed_row() {
                grid.end_layer(row)?;
            } else {
                let may_be_title = grid.columns().is_none();
                let mut push =
                    |cell, mark: Option<char>| match mark.and_then(|mark| self.meaning(mark)) {
                        Some(meaning) => grid.push(cell, meaning),
                        None => Err(self.bad_cell(source, row, cell, may_be_title)),
                    };
                row_reader.read_row(row, |field, is_packed| match is_packed {
                    true => characters(field).try_for_each(|(mark, cell)| push(cell, Some(mark))),
                    false => push(field, sole_mark(field)),
                })?;
                grid.end_row(row)?;
                first.get_or_insert(row);
            }
            last = row;
        }
        grid.end_layer(last)?;
        let ((board, placed), first) =
            grid.finish().zip(first).ok_or_else(|| source.at(last, "the board has no rows"))?;
        let picture = Picture { board, placed };
        if let Some(row) = space_that_may_be_a_mark(&picture, source.between(first, last)) {
            let error = source
                .at(row, "this row is not in line with the first, so its spaces may be cells");
            return Err(
                error.with_help("write `.` for each free cell and `X` for each blocked one")
            );
        }
        match blank_that_may_be_a_mark(&picture, source.between(first, last)) {
            Some(row) => Err(row_reader.empty_cell(row)),
            None => Ok(picture),
        }
    }

    fn bad_cell(
        &self,
        source: Source<'_>,
        row: &str,
        cell: &str,
        may_be_title: bool,
    ) -> Diagnostic {
        let unknown = marks(source.between(cell, row)).take(MAX_CELLS);
        let mut unknown = unknown.filter(|&(mark, _)| self.meaning(mark).is_none());
        // A line such as "# my board" is a title, not a clash of conventions.
        match (unknown.clone().find(|&(mark, _)| mark != '#'), unknown.next()) {
            (Some((_, mark)), _) if may_be_title => source
                .at(mark, format!("{} is not a board mark; this line may be a title", quoted(mark)))
                .with_help("remove a title; in a row, `.` and `1` are free, and `X`, `*` and `0` are blocked"),
            (Some((letter, mark)), _) => {
                let is_typable = letter.is_alphanumeric() || letter.is_ascii_graphic();
                source
                    .at(mark, format!("{} is not a board mark", quoted(mark)))
                    .with_help("`.` and `1` are free, and `X`, `*` and `0` are blocked, unless you name the free mark")
                    .suggesting("free", is_typable.then_some(mark).as_slice())
            }
            (None, Some((_, hash))) => source
                .at(hash, "`#` marks a free cell on POJ, and a blocked one almost everywhere else")
                .with_help("say which mark is free")
                .suggesting("free", &["#", "."]),
            (None, None) => source
                .at(cell, "these marks stand together in a row of separated cells")
                .with_help("separate all of a row's cells, or none"),
        }
    }

    fn meaning(&self, mark: char) -> Option<Mark> {
        let is = |wanted: Option<char>| match wanted {
            Some(wanted) if wanted.is_ascii() => wanted.eq_ignore_ascii_case(&mark),
            Some(wanted) => wanted.to_lowercase().eq(mark.to_lowercase()),
            None => false,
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

/// A lower bound on the number of cells, which is far quicker to find than reading them is.
fn least_cells(rows: &str) -> usize {
    let is_mark =
        |byte: u8| (byte > b'"') & (byte < 128) & (byte != b',') & (byte != b';') & (byte != b'-');
    let may_be_decimal = |before, byte| ((before == b'.') & (byte == b'0')) | (byte == b'+');
    match count_pairs(rows, may_be_decimal) {
        0 => count_pairs(rows, |_, byte| is_mark(byte)),
        _ => count_pairs(rows, |before, byte| !is_mark(before) & is_mark(byte)),
    }
}

fn marks(row: &str) -> impl Iterator<Item = (char, &str)> + Clone {
    characters(row).filter(|&(mark, _)| !is_separator(mark))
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
/// only the others, may have meant them as cells. This gives such a row.
fn blank_that_may_be_a_mark<'t>(picture: &Picture, rows: &'t str) -> Option<&'t str> {
    let Picture { board, placed } = picture;
    let lines = Source(rows).lines();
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
/// rows do not line up. This gives such a row.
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
