//! From lines of cells to sudokus.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, line_ends};

use super::line::{EMPTY, Line, Mark};
use super::{LARGEST, Notation, Sudoku, lines};

/// How to read sudokus: one a line, or as grids of one row a line.
///
/// `.`, `0` and `-` are empty cells. Separators, rules between boxes, titles and `#` comments are
/// skipped. Past 9, values are whole numbers with separators, or the characters `1`–`9` and on from
/// `A`, or `0`–`9` and on from `A`, or letters alone.
#[derive(Clone, Debug, Default)]
pub struct SudokuFormat {
    size: Option<usize>,
    box_sides: Option<(usize, usize)>,
}

/// The sudokus of one text.
#[derive(Clone, Debug)]
pub struct SudokuFile {
    puzzles: Vec<Sudoku>,
    lines: Vec<usize>,
    warnings: Vec<Diagnostic>,
}

impl SudokuFile {
    /// The puzzles; there is at least one.
    pub fn puzzles(&self) -> &[Sudoku] {
        &self.puzzles
    }

    /// For each puzzle, the line on which it starts, from 1.
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }

    /// What the reader skipped. All titles share one warning.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The box that is nearest to a square, and no taller than wide.
fn usual_box(size: usize) -> Option<(usize, usize)> {
    let rows = (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    (size <= LARGEST).then_some((rows, size / rows))
}

impl SudokuFormat {
    /// Takes the size and the boxes from the text, and refuses one that has two readings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every puzzle has this many rows. Sixteen lines of sixteen cells may need it.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), box_sides: None }
    }

    /// Every puzzle has boxes of this many rows and columns, which also sets the size.
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self { size: Some(rows.saturating_mul(columns)), box_sides: Some((rows, columns)) }
    }

    /// Reads all the puzzles of a text.
    ///
    /// # Errors
    ///
    /// The first fault in the text, or the first place that has two readings.
    pub fn read(&self, text: &str) -> Result<SudokuFile, Diagnostic> {
        let source = Source(text);
        let (lines, warning) = lines::read(source, self.size)?;
        if lines.is_empty() {
            let place = warning.map_or(0..0, |title| title.span());
            let help =
                "write a puzzle as one line or as a grid, with `.`, `0` or `-` for an empty cell";
            return Err(source.at(&text[place], "the input has no sudoku").with_help(help));
        }
        let warnings = warning.into_iter().collect();
        let mut file = SudokuFile { puzzles: Vec::new(), lines: Vec::new(), warnings };
        let (mut done, mut number, mut counted_to) = (0, 1, &text[..0]);
        for run in lines.chunk_by(|a, b| a.marks.len() == b.marks.len()) {
            done += run.len();
            let size = self.size_of(run)?;
            let grids = run.chunks_exact(size * size / run[0].marks.len());
            check_complete(grids.remainder(), lines.get(done), size)?;
            let known = file.puzzles.len();
            for grid in grids {
                file.puzzles.push(self.read_grid(grid, size)?);
                number += line_ends(source.between(counted_to, &grid[0].text[..0]));
                counted_to = grid[0].text;
                file.lines.push(number);
            }
            self.check_boxes(&run[0], &file.puzzles[known..])?;
        }
        Ok(file)
    }

    /// The size of the puzzles in some lines of equal length.
    fn size_of(&self, run: &[Line]) -> Result<usize, Diagnostic> {
        let cells = run[0].marks.len();
        let readings = [cells, cells.isqrt()].into_iter().filter(|&size| {
            let has_boxes =
                usual_box(size).is_some() || (self.box_sides.is_some() && size <= LARGEST);
            has_boxes
                && (size == cells || size * size == cells)
                && self.size.is_none_or(|given| given == size)
        });
        let is_large =
            || run.iter().flat_map(|line| &line.marks).any(|&mark| mark > 4 && mark != EMPTY);
        match readings.collect::<Vec<_>>()[..] {
            [] => {
                let error = run[0].error(
                    0,
                    format!(
                        "this line has {cells} cells, which is neither a row nor a whole sudoku"
                    ),
                );
                Err(error.with_help(match self.size {
                    Some(size) => format!("at size {size}, a line has {size} cells or {}", size.saturating_mul(size)),
                    None => "a 9×9 sudoku is a line of 81 cells or 9 lines of 9, with `.` for an empty one; a comment starts with `#`".into(),
                }))
            }
            [large, small] if large == small || is_large() && run.len() >= large => Ok(large),
            [large, _] if run.len().is_multiple_of(large) => Err(run[0]
                .error(0, "these lines could be 4×4 sudokus, or the rows of a 16×16 one")
                .with_help("say which")
                .suggesting("size", &[4, 16])),
            [large, _] if is_large() && run.len() > 1 => Ok(large),
            [.., size] => Ok(size),
        }
    }

    fn drawn_box(first: &Line, size: usize) -> Option<(usize, usize)> {
        let columns = first.box_columns().filter(|&columns| 1 < columns && columns < size)?;
        size.is_multiple_of(columns).then_some((size / columns, columns))
    }

    fn read_grid(&self, grid: &[Line], size: usize) -> Result<Sudoku, Diagnostic> {
        let sides = self.box_sides.or_else(|| Self::drawn_box(&grid[0], size)).or(usual_box(size));
        let (box_rows, box_columns) = sides.expect("the size was chosen to have boxes");
        let notation = notation(grid, size);
        let mut values = Vec::with_capacity(size * size);
        for line in grid {
            for (index, &mark) in line.marks.iter().enumerate() {
                let value = match notation {
                    _ if mark == EMPTY => 0,
                    Notation::FromZero => mark + 1,
                    Notation::Letters => mark.saturating_sub(9),
                    Notation::Digits | Notation::Numbers => mark,
                };
                if usize::from(value) > size {
                    let error =
                        line.error(index, format!("this is not a value of a {size}×{size} sudoku"));
                    return Err(error.with_help("an empty cell is `.`, `0` or `-`"));
                }
                values.push(value);
            }
        }
        Ok(Sudoku { box_rows: box_rows as u8, box_columns: box_columns as u8, values, notation })
    }

    /// Oblong boxes lie flat only if the givens rule out that they stand, or if that changes nothing.
    fn check_boxes(&self, first: &Line, puzzles: &[Sudoku]) -> Result<(), Diagnostic> {
        let (rows, columns) = puzzles[0].box_sides();
        let clashes_standing = |puzzle: &Sudoku| {
            Sudoku { box_rows: puzzle.box_columns, box_columns: puzzle.box_rows, ..puzzle.clone() }
                .obstacle()
                .is_some()
        };
        let is_settled = rows == columns
            || self.box_sides.or_else(|| Self::drawn_box(first, rows * columns)).is_some()
            || puzzles.iter().any(clashes_standing)
            || puzzles.iter().flat_map(Sudoku::values).all(|&value| value == 0);
        if is_settled {
            return Ok(());
        }
        Err(first
            .error(0, format!("the boxes could have {rows} rows and {columns} columns, or {columns} and {rows}"))
            .with_help("say which (the first is the usual way)")
            .suggesting("box", &[format!("{rows}x{columns}"), format!("{columns}x{rows}")]))
    }
}

/// Refuses the `rows` that are left over after whole grids.
fn check_complete(rows: &[Line], next: Option<&Line>, size: usize) -> Result<(), Diagnostic> {
    match (rows, next) {
        ([], _) => Ok(()),
        (_, Some(next)) => {
            let found = next.marks.len();
            Err(next
                .error(size, format!("this row has {found} cells, but those above have {size}")))
        }
        ([first, ..], None) => {
            let found = rows.len();
            let message =
                format!("this grid has {size} columns, but only {found} of its {size} rows");
            let help =
                "add the others, or remove headings and empty spreadsheet rows around a grid";
            Err(first.error(0, message).with_help(help))
        }
    }
}

fn notation(grid: &[Line], size: usize) -> Notation {
    let marks = || grid.iter().flat_map(|line| line.marks.iter().copied());
    let has = |wanted: Mark| marks().any(|mark| mark == wanted);
    if size <= 9 {
        Notation::Digits
    } else if !grid.iter().any(Line::has_letters) && grid.iter().any(|line| line.is_numbers) {
        Notation::Numbers
    } else if has(0) && !has(size as Mark) && marks().filter(|&mark| mark == 0).count() <= size {
        Notation::FromZero
    } else if marks().any(|mark| (1..=9).contains(&mark)) || !grid.iter().any(Line::has_letters) {
        Notation::Digits
    } else {
        Notation::Letters
    }
}
