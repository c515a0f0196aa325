//! The keys about the board and its cells: `board`, `wrap`, `regions`, `block`, `optional` and `marks`,
//! and pictures of numbers.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use dlx_grid::{Board, BoardFormat, Cell, Error, Lattice, Wrap};

use super::names::MARK_HELP;
use super::value::{Table, Value};
use crate::puzzle::Puzzle;

pub(super) fn read_board(
    table: &Table,
    value: Value,
    lattice: Lattice,
) -> Result<Board, Diagnostic> {
    let help =
        "a board is a size such as 6x10, or a picture in which `.` is free and `X` is blocked";
    let board = value.read(|text| {
        let picture =
            || BoardFormat::new().lattice(lattice).read(text).map(|of| of.board().clone());
        match Board::on(lattice, text) {
            Err(Error::Syntax { .. }) if lattice != Lattice::Square => picture(),
            Err(Error::Syntax { .. }) => picture().map_err(|error| error.with_help(help)),
            // On a line of its own, `111` is a row.
            _ if text.contains('\n') && picture().is_ok() => picture(),
            sized => sized.map_err(|error| Source(text).at(text, error)),
        }
    })?;
    let is_torus = table.flag("torus", false)?;
    match (table.get("wrap"), table.get("torus").filter(|_| is_torus)) {
        (Some(_), Some(torus)) => {
            let error = torus.error(r#"`torus` is short for wrap = "all""#);
            Err(error.with_help("leave `torus` or `wrap` out"))
        }
        (Some(wrap), _) => wrap.check(board.wrap(wrap.parse()?)),
        (_, Some(torus)) => torus.check(board.wrap(Wrap::All)),
        (None, None) => Ok(board),
    }
}

pub(super) fn read_cell_keys(puzzle: &mut Puzzle, table: &Table) -> Result<(), Diagnostic> {
    if let Some(picture) = table.get("regions") {
        for (cell, name) in picture.labels(&puzzle.board)? {
            puzzle.regions.insert(&puzzle.board, name, &[cell]);
        }
    }
    for cell in read_cells(puzzle, &table.list("block"))? {
        puzzle.block(cell).expect("the cell is on the board");
    }
    for cell in read_cells(puzzle, &table.list("optional"))? {
        puzzle.allow_gap(cell).expect("the cell is on the board");
    }
    let Some(picture) = table.get("marks") else { return Ok(()) };
    for (cell, mark) in picture.labels(&puzzle.board)? {
        if puzzle.board.is_free(cell) {
            let error = |error| picture.error_in(mark, error).with_help(MARK_HELP);
            puzzle.set_mark(cell, mark).map_err(error)?;
        }
    }
    Ok(())
}

/// The cells that a list of regions and single cells names.
fn read_cells(puzzle: &Puzzle, list: &[Value]) -> Result<Vec<Cell>, Diagnostic> {
    let (board, regions) = (&puzzle.board, &puzzle.regions);
    let (mut cells, mut is_listed) = (Vec::new(), vec![false; regions.names.len()]);
    for value in list {
        let text = value.text()?;
        match (regions.numbers.get(text), text.parse()) {
            (Some(&region), _) => is_listed[region] = true,
            (_, Ok(cell)) => value.check(board.check(cell)).map(|()| cells.push(cell))?,
            _ => {
                let error = value.error(format!("there is no region {}", quoted(text)));
                return Err(
                    error.with_help(r#"name a label of `regions`, or a cell such as "2,3""#)
                );
            }
        }
    }
    let in_regions = (0..regions.by_index.len()).map(|index| board.cell(index));
    cells.extend(in_regions.filter(|&cell| puzzle.region(cell).is_some_and(|of| is_listed[of])));
    Ok(cells)
}

/// The cells that have a number in a picture, in reading order.
pub(super) fn read_numbers<T>(
    board: &Board,
    picture: Value,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Vec<(Cell, T)>, Diagnostic> {
    let help =
        "write `.` where there is none, and part the cells by spaces if a number has two digits";
    let read = |(cell, label): (_, &str)| {
        let error = || picture.error_in(label, format!("{} is not a number", quoted(label)));
        parse(label).map(|number| (cell, number)).ok_or_else(|| error().with_help(help))
    };
    let labels = picture.labels(board)?.into_iter();
    labels.filter(|(_, label)| !matches!(*label, "-" | "X" | "x" | "#")).map(read).collect()
}
