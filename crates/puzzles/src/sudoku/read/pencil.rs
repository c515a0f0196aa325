//! Pencil marks: the candidates of each cell as a word, or in a group with a place for each value.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};

use super::line::{Cut, EMPTY, Line, Mark, cell_with, words};

const HELP: &str = "pencil marks are a grid with a word of candidates for each cell, or up to 9×9 a \
                    character for each value of each cell: 9 lines of 81, or one of 729";

/// Refuses a row of a grid of words that has anything but candidates in a cell.
pub(super) fn check_word_rows(source: Source, lines: &[Line]) -> Result<(), Diagnostic> {
    let Some(row) = lines.iter().find(|line| matches!(line.cut, Cut::Candidates)) else {
        return Ok(());
    };
    let count = row.marks.len();
    let is_broken = |line: &&Line| {
        words(line.text).count() == count && ![count, count * count].contains(&line.marks.len())
    };
    let mut cells = lines.iter().filter(is_broken).flat_map(|line| words(line.text));
    let Some(cell) = cells.find(|word| word.contains(|mark| !matches!(mark, '1'..='9'))) else {
        return Ok(());
    };
    let error = source.at(cell, format!("{} is not a list of candidates", quoted(cell)));
    Err(error.with_help("in pencil marks, write all of each cell's candidates as digits alone"))
}

/// Joins each cell's group of characters into one mark, in the lines that have such groups.
pub(super) fn join_groups(source: Source, lines: &mut [Line]) -> Result<(), Diagnostic> {
    for run in lines.chunk_by_mut(|a, b| a.marks.len() == b.marks.len()) {
        let (width, height, side) = (run[0].marks.len(), run.len(), run[0].marks.len().isqrt());
        let has_groups = |size: usize| {
            let marks = |grid: &[Line]| Vec::from_iter(grid.iter().map(|of| &*of.marks)).concat();
            run.chunks(size.pow(3) / width).any(|grid| are_groups(&marks(grid), size))
        };
        // Sixteen cells are also a row of 16×16, and nine cells a row of 9×9.
        let are_rows =
            side * side == width && (side > 5 || (side, height) == (4, 4)) && has_groups(side);
        let are_cells = width == 9 && height.is_multiple_of(81) && has_groups(9);
        if are_cells || (are_rows && side > 9) {
            let error =
                source.at(run[0].text, "these lines look like pencil marks in another layout");
            return Err(error.with_help(HELP));
        }
        let whole = [6_usize, 8, 9].into_iter().find(|size| size.pow(3) == width);
        for line in run {
            // In a grid of words, a row with all its candidates looks like a full sudoku.
            let is_open_row = || {
                (4..=9).contains(&side)
                    && line.marks.iter().copied().eq((1..=side as Mark).cycle().take(side * side))
                    && words(line.text).count() == side
            };
            let is_row = are_rows && line.marks.chunks(side).all(|group| values(group).is_sorted());
            if let Some(size) = whole.or((is_row || is_open_row()).then_some(side)) {
                join(source, line, size)?;
            }
        }
    }
    Ok(())
}

fn join(source: Source, line: &mut Line, size: usize) -> Result<(), Diagnostic> {
    let fault =
        |cell| source.at(line.cell(cell * size), "these are not the candidates of one cell");
    let groups = line.marks.chunks(size).enumerate();
    let cells = groups.map(|(cell, group)| {
        cell_with(values(group)).filter(|_| values(group).is_sorted()).ok_or(cell)
    });
    line.marks = cells.collect::<Result<_, _>>().map_err(|cell| fault(cell).with_help(HELP))?;
    line.cut = Cut::Groups(size);
    Ok(())
}

fn values(marks: &[Mark]) -> impl Iterator<Item = Mark> + Clone {
    marks.iter().copied().filter(|&mark| mark != 0 && mark != EMPTY)
}

/// Whether the marks are one sudoku's rows of candidates, and not a sudoku for each row. Most rows must
/// list their candidates in order, and as sudokus they must clash, unless they show a solved grid.
fn are_groups(marks: &[Mark], size: usize) -> bool {
    let is_in_place = |row: &[Mark]| {
        let mut places = (1..=size as Mark).cycle().zip(row);
        places.all(|(place, &mark)| [place, 0, EMPTY].contains(&mark))
    };
    let is_list = |group: &[Mark]| values(group).next().is_some() && values(group).is_sorted();
    let is_ordered =
        |row: &&[Mark]| is_in_place(row) || (size > 4 && row.chunks(size).all(is_list));
    let rows = Vec::from_iter(marks.chunks(size * size).filter(is_ordered));
    let clashes = |row: &&[Mark]| {
        let is_repeated =
            |at: usize| row[at..].iter().step_by(size).skip(1).any(|&of| of == row[at]);
        values(row).count() > size
            && (0..row.len()).any(|at| ![0, EMPTY].contains(&row[at]) && is_repeated(at))
    };
    let is_solved = |row: &&[Mark]| is_in_place(row) && row.chunks(size).all(is_list);
    2 * rows.len() > size
        && (rows.iter().any(clashes) || (rows[0] != rows[1] && rows.iter().all(is_solved)))
}
