//! The reader of sudokus as people paste them.
//!
//! [`text`] tells cells from titles and other fields, and [`lines`] picks the lines that hold cells.
//! A [`line`](mod@line) is cut into cells, with the help of [`drawn`] for blank cells and of [`pencil`]
//! for candidates. This module then makes sudokus of the lines.

mod drawn;
mod line;
mod lines;
mod pencil;
mod text;

use dlx::text::Diagnostic;
use dlx::text::reading::{Skipped, Source, line_ends};

use super::{LARGEST, Notation, Sudoku, usual_box};
use line::{CANDIDATES, CELL_HELP, EMPTY, Line, Mark, decimal, words};

/// The letter X, which is an empty cell up to 9×9.
const CROSS: Mark = 33;
const SHAPE_HELP: &str = "a 9×9 sudoku is a line of 81 cells or 9 lines of 9; `.` is an empty cell, and a \
                          blank is one only between bars; pencil marks give every cell's candidates";

/// How to read sudokus: one a line, or as grids of one row a line.
///
/// `.`, `0` and `-` are empty cells. Rules, titles, headings, `#` comments and the fields beside a
/// puzzle are skipped. Past 9, values are whole numbers with separators, or the characters `1`–`9`
/// and on from `A`, or `0`–`9` and on from `A`, or letters alone. Up to 9×9, the cells may be pencil
/// marks, and a cell then takes only one of its candidates.
#[derive(Clone, Debug, Default)]
pub struct SudokuFormat {
    size: Option<usize>,
    box_sides: Option<(usize, usize)>,
}

/// The sudokus of one text.
#[derive(Clone, Debug)]
pub struct SudokuFile {
    puzzles: Vec<Sudoku>,
    /// For each puzzle, the line on which it starts, from 1.
    pub lines: Vec<usize>,
    /// For each puzzle, whether it has a line for each row.
    pub are_grids: Vec<bool>,
    warnings: Vec<Diagnostic>,
}

impl SudokuFile {
    /// The puzzles; there is at least one.
    pub fn puzzles(&self) -> &[Sudoku] {
        &self.puzzles
    }

    /// What the reader skipped or assumed, in one warning at most.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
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
        let (source, mut skipped) = (Source(text), Skipped::default());
        let (mut rows, heading) = lines::read(source, &mut skipped)?;
        lines::crop(&mut rows, self.size, heading);
        let mut note = skipped.warning(source, "text outside the puzzles", "only cells are read");
        if rows.is_empty() {
            let place = &text[note.map_or(0..0, |title| title.span())];
            let fault = match place.contains("://") {
                true => "this address has no sudoku as plain digits",
                false => "the input has no sudoku",
            };
            return Err(source.at(place, fault).with_help(SHAPE_HELP));
        }
        let (mut puzzles, mut starts, mut are_grids) = (Vec::new(), Vec::new(), Vec::new());
        let (mut done, mut number, mut counted_to) = (0, 1, &text[..0]);
        let mut first_rows = Vec::new();
        for run in rows.chunk_by(|a, b| a.marks.len() == b.marks.len()) {
            done += run.len();
            let size = self.size_of(source, run)?;
            let grids = run.chunks_exact(size * size / run[0].marks.len());
            check_complete(source, grids.remainder(), rows.get(done))?;
            for grid in grids {
                puzzles.push(self.read_grid(source, grid, size)?);
                number += line_ends(source.between(counted_to, &grid[0].text[..0]));
                counted_to = grid[0].text;
                starts.push(number);
                are_grids.push(grid.len() > 1);
                first_rows.push(&grid[0]);
            }
        }
        if self.box_sides.is_none() {
            check_boxes(source, &first_rows, &puzzles)?;
        }
        let (total, size) = (puzzles.len(), puzzles[0].size());
        if let Some(count) = lines::count(heading).filter(|&count| count != total) {
            note = Some(source.at(heading, format!("the puzzles number {total}, not {count}")));
        }
        let crossed = rows.iter().find(|row| size <= 9 && row.marks.contains(&CROSS));
        let note = note.or(crossed.map(|row| source.at(row.text, "read `X` as an empty cell")));
        Ok(SudokuFile { puzzles, lines: starts, are_grids, warnings: Vec::from_iter(note) })
    }

    /// The size of the puzzles in some lines of equal length.
    fn size_of(&self, source: Source, run: &[Line]) -> Result<usize, Diagnostic> {
        let (cells, error) = (run[0].marks.len(), |text: &str| source.at(run[0].cell(0), text));
        let readings = [cells, cells.isqrt()].into_iter().filter(|&size| {
            (usual_box(size).is_some() || (self.box_sides.is_some() && size <= LARGEST))
                && (size == cells || size * size == cells)
                && self.size.is_none_or(|given| given == size)
        });
        let is_large = || run.iter().flat_map(|of| &of.marks).any(|of| (5..EMPTY).contains(of));
        match readings.collect::<Vec<_>>()[..] {
            [] => {
                let size = self.size.map_or("4 to 25".into(), |size| size.to_string());
                let fault = format!("this line has {cells} cells: no row or sudoku of size {size}");
                Err(error(&fault).with_help(SHAPE_HELP))
            }
            [large, _] if run.len() > 1 && is_large() => Ok(large),
            [large, small] if large != small && run.len().is_multiple_of(large) => {
                let error = error("these lines could be 4×4 sudokus, or the rows of a 16×16 one");
                Err(error.with_help("say which").suggesting("size", &[4, 16]))
            }
            [.., size] => Ok(size),
        }
    }

    fn read_grid(&self, source: Source, grid: &[Line], size: usize) -> Result<Sudoku, Diagnostic> {
        let sides = self.box_sides.or_else(|| grid[0].drawn_box(source, size)).or(usual_box(size));
        let (box_rows, box_columns) = sides.expect("the size was chosen to have boxes");
        let (notation, mut values) = (notation(grid, size), Vec::with_capacity(size * size));
        let (all, mut excluded) = ((2 << size) - 2, Vec::new());
        for line in grid {
            for (index, &mark) in line.marks.iter().enumerate() {
                let candidates = (mark >= CANDIDATES).then(|| u32::from(mark - CANDIDATES));
                let value = match notation {
                    _ if candidates.is_some() => 0,
                    _ if mark == EMPTY || (mark == CROSS && size <= 9) => 0,
                    Notation::FromZero => mark + 1,
                    Notation::Letters => mark.saturating_sub(9),
                    Notation::Digits | Notation::Numbers => mark,
                };
                if usize::from(value) > size || candidates.is_some_and(|set| set > all || size > 9)
                {
                    let message = format!("this is not a value of a {size}×{size} sudoku");
                    return Err(source.at(line.cell(index), message).with_help(CELL_HELP));
                }
                if let Some(set) = candidates.filter(|&set| set != all) {
                    excluded.resize(size * size, 0);
                    excluded[values.len()] = all & !set;
                }
                values.push(value as u8);
            }
        }
        let (box_rows, box_columns) = (box_rows as u8, box_columns as u8);
        Ok(Sudoku { box_rows, box_columns, values, excluded, notation })
    }
}

/// Oblong boxes that no bars show are taken to be wide only if all the puzzles agree: the bars of the
/// others show wide ones, or else each puzzle rules out tall ones or has no clue.
fn check_boxes(source: Source, first_rows: &[&Line], all: &[Sudoku]) -> Result<(), Diagnostic> {
    let oblong = first_rows.iter().zip(all).filter(|(_, of)| of.box_rows != of.box_columns);
    let (drawn, undrawn): (Vec<_>, Vec<_>) =
        oblong.partition(|(row, puzzle)| row.drawn_box(source, puzzle.size()).is_some());
    let shown = foldhash::HashSet::from_iter(drawn.iter().map(|(_, puzzle)| puzzle.box_sides()));
    for (row, puzzle) in undrawn {
        let (rows, columns) = puzzle.box_sides();
        let tall = Sudoku { box_rows: columns as u8, box_columns: rows as u8, ..puzzle.clone() };
        let is_blank = puzzle.values.iter().all(|&value| value == 0) && !puzzle.has_pencil_marks();
        let is_wide = shown.contains(&(rows, columns)) || tall.obstacle().is_some() || is_blank;
        if !is_wide || shown.contains(&(columns, rows)) {
            let sides = [format!("{rows}x{columns}"), format!("{columns}x{rows}")];
            let help = "give their rows and columns (the first is the usual way)";
            let error = source.at(row.cell(0), "the boxes could be wide or tall");
            return Err(error.with_help(help).suggesting("box", &sides));
        }
    }
    Ok(())
}

/// Refuses the `rows` that are left over after whole grids.
fn check_complete(source: Source, rows: &[Line], next: Option<&Line>) -> Result<(), Diagnostic> {
    let Some(first) = rows.first() else { return Ok(()) };
    let (size, found) = (first.marks.len(), next.map_or(rows.len(), |next| next.marks.len()));
    let short = format!("this grid has {size} columns, but only {found} of its {size} rows");
    let uneven = format!("this row has {found} cells, but those above have {size}");
    let help = "add the others, or remove headings and empty spreadsheet rows around a grid";
    let error = next.map(|next| source.at(next.cell(size), uneven));
    Err(error.unwrap_or_else(|| source.at(first.cell(0), short).with_help(help)))
}

fn notation(grid: &[Line], size: usize) -> Notation {
    let marks = || grid.iter().flat_map(|line| line.marks.iter().copied());
    let count = |wanted: Mark| marks().filter(|&mark| mark == wanted).count();
    let is_lettered = |word: &str| word.contains(char::is_alphabetic) && decimal(word).is_none();
    let has_letters = || grid.iter().any(|line| words(line.text).any(is_lettered));
    match size {
        ..=9 => Notation::Digits,
        _ if !has_letters() && grid.iter().any(|line| line.is_numbers) => Notation::Numbers,
        _ if (1..=size).contains(&count(0)) && count(size as Mark) == 0 => Notation::FromZero,
        _ if marks().any(|mark| (1..=9).contains(&mark)) || !has_letters() => Notation::Digits,
        _ => Notation::Letters,
    }
}
