//! Sudoku of any size up to 25 × 25.

mod bitboards;
mod generate;
mod model;
mod read;
mod symmetry;
mod why;
mod write;

use std::fmt;

use dlx_grid::Cell;

use crate::error::Error;
pub use model::Requirement;
pub use read::{SudokuFile, SudokuFormat};

/// The values that a row lacks are bits of a `u32`, and this is the largest square size that fits.
const LARGEST: usize = 25;

/// The box that is nearest to a square, and no taller than wide.
fn usual_box(size: usize) -> Option<(usize, usize)> {
    let rows = (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    (size <= LARGEST).then_some((rows, size / rows))
}

/// A square grid in which each row, column and box must hold each value once.
///
/// `Display` writes its values on one line, in the symbols in which it was read.
///
/// ```
/// let file = dlx_puzzles::SudokuFormat::new().read("1... ..2. .3.. ...4")?;
/// let sudoku = &file.puzzles()[0];
/// let problem = sudoku.problem();
/// let solution = problem.first().expect("it has a solution");
/// assert_eq!(sudoku.with(solution.payloads().copied()).to_string(), "1243342143122134");
/// # Ok::<(), dlx::text::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    box_rows: u8,
    box_columns: u8,
    /// Row by row, from 1; 0 is an empty cell.
    values: Vec<u8>,
    /// For each cell, a bit for each value that its pencil marks rule out, or nothing without such marks.
    excluded: Vec<u32>,
    notation: Notation,
}

/// How the values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    /// 1 to 9, then A.
    Digits,
    /// 0 to 9, then A.
    FromZero,
    Letters,
    /// 1 to 25, with spaces between.
    Numbers,
}

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    row: u8,
    column: u8,
    value: u8,
}

impl Entry {
    /// The cell.
    pub fn cell(self) -> Cell {
        Cell::new(self.row.into(), self.column.into())
    }

    /// The value, from 1.
    pub fn value(self) -> u8 {
        self.value
    }
}

impl Sudoku {
    /// A sudoku with boxes of this many rows and columns. Its values come row by row, 0 for empty.
    ///
    /// # Errors
    ///
    /// If a box has no cells or more than 25, or if the values do not fit the grid.
    pub fn new(box_rows: usize, box_columns: usize, values: Vec<u8>) -> Result<Self, Error> {
        let size = box_rows.saturating_mul(box_columns);
        if !(1..=LARGEST).contains(&size) {
            return Err(Error::Invalid("a box must have from 1 to 25 cells".into()));
        }
        if values.len() != size * size || values.iter().any(|&value| usize::from(value) > size) {
            let message = "each cell needs a value from 0 to the size of a box";
            return Err(Error::Invalid(message.into()));
        }
        let (box_rows, box_columns) = (box_rows as u8, box_columns as u8);
        Ok(Self { box_rows, box_columns, values, excluded: Vec::new(), notation: Notation::Digits })
    }

    /// The number of rows, of columns and of values.
    pub fn size(&self) -> usize {
        usize::from(self.box_rows * self.box_columns)
    }

    /// The rows and the columns of a box.
    pub fn box_sides(&self) -> (usize, usize) {
        (self.box_rows.into(), self.box_columns.into())
    }

    /// The values row by row, 0 for empty.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Whether pencil marks rule out a value for some cell.
    pub fn has_pencil_marks(&self) -> bool {
        !self.excluded.is_empty()
    }

    /// The given of the cell with this index in [`values`](Self::values), or else all the values that
    /// its pencil marks allow.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn candidates(&self, cell: usize) -> impl Iterator<Item = u8> + use<> {
        let (given, excluded) = (self.values[cell], self.excluded.get(cell).map_or(0, |&set| set));
        (1..=self.size() as u8)
            .filter(move |&of| [0, of].contains(&given) && excluded >> of & 1 == 0)
    }

    /// The sudoku with these entries of its [`problem`](Self::problem) filled in.
    ///
    /// # Panics
    ///
    /// This may panic if an entry is from a larger sudoku.
    pub fn with(&self, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut filled = self.clone();
        for entry in entries {
            filled.values[self.index(entry)] = entry.value;
        }
        filled
    }

    /// How a value is written; `.` for 0.
    pub fn symbol(&self, value: u8) -> impl fmt::Display + use<> {
        Symbol(self.notation, value)
    }

    /// Why there is no solution, if two givens in one row, column or box are equal.
    pub fn obstacle(&self) -> Option<String> {
        let mut seen = [[[None; LARGEST + 1]; LARGEST]; 3];
        for entry in self.entries().filter(|entry| entry.value > 0) {
            for (kind, unit) in self.units(entry).into_iter().enumerate() {
                if let Some(rival) = seen[kind][unit][usize::from(entry.value)].replace(entry) {
                    let (first, second) = (rival.cell(), entry.cell());
                    let (symbol, unit) = (self.symbol(entry.value), ["row", "column", "box"][kind]);
                    return Some(format!(
                        "the givens on {first} and {second} clash: both are {symbol}, in the same {unit}"
                    ));
                }
            }
        }
        None
    }

    /// Every cell, the empty ones with the value 0.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..).zip(self.values.chunks(self.size())).flat_map(|(row, values)| {
            (0..).zip(values).map(move |(column, &value)| Entry { row, column, value })
        })
    }

    fn index(&self, entry: Entry) -> usize {
        usize::from(entry.row) * self.size() + usize::from(entry.column)
    }

    /// Whether the pencil marks of the entry's cell rule out its value.
    fn excludes(&self, entry: Entry) -> bool {
        self.excluded.get(self.index(entry)).is_some_and(|set| set >> entry.value & 1 == 1)
    }

    /// The numbers of the entry's row, column and box.
    fn units(&self, Entry { row, column, .. }: Entry) -> [usize; 3] {
        [row, column, row / self.box_rows * self.box_rows + column / self.box_columns]
            .map(usize::from)
    }
}

struct Symbol(Notation, u8);

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = match *self {
            Self(_, 0) => return '.'.fmt(f),
            Self(Notation::Numbers, value) => return value.fmt(f),
            Self(Notation::Digits, value) => u32::from(value),
            Self(Notation::FromZero, value) => u32::from(value) - 1,
            Self(Notation::Letters, value) => u32::from(value) + 9,
        };
        char::from_digit(digit, 36).unwrap_or('?').to_ascii_uppercase().fmt(f)
    }
}

impl fmt::Display for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &value) in self.values.iter().enumerate() {
            if index > 0 && self.notation == Notation::Numbers {
                f.write_str(" ")?;
            }
            Symbol(self.notation, value).fmt(f)?;
        }
        Ok(())
    }
}
