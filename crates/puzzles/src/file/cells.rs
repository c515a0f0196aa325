//! The keys about the board and its cells: `board`, `wrap`, `regions`, `block`, `optional` and `marks`.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use dlx_grid::{Board, BoardFormat, Cell, Error, Lattice, Wrap};

use super::value::{Table, Value};
use crate::puzzle::Puzzle;

pub(super) fn read_board(
    table: &Table,
    value: Value,
    lattice: Lattice,
    size: Option<&str>,
) -> Result<Board, Diagnostic> {
    let help =
        "a board is a size such as 6x10, or a picture in which `.` is free and `X` is blocked";
    let board = value.read(|text| {
        let drawn = || BoardFormat::new().lattice(lattice).read(text).map(|of| of.board().clone());
        match Board::on(lattice, text) {
            Err(Error::Syntax { .. }) if lattice != Lattice::Square => drawn(),
            Err(Error::Syntax { .. }) => drawn().map_err(|error| error.with_help(help)),
            // On a line of its own, `111` is a row.
            _ if text.contains('\n') && drawn().is_ok() => drawn(),
            sized => sized.map_err(|error| Source(text).at(text, error)),
        }
    })?;
    let board = match size {
        None => board,
        Some(size) if Board::on(lattice, value.text()?).is_ok() => value.check(
            Board::on(lattice, size)
                .map_err(|why| format!("the size in place of this one is refused: {why}")),
        )?,
        Some(_) => {
            return Err(value.error("this board is a picture, so it cannot take another size"));
        }
    };
    let is_torus = table.flag("torus", false)?;
    if let Some(torus) = table.get("torus").filter(|_| is_torus) {
        let help = "leave `torus` or `wrap` out";
        table.refuse("wrap", r#"`torus` is short for wrap = "all""#, help)?;
        return torus.check(board.wrap(Wrap::All));
    }
    let Some(wrap) = table.get("wrap") else { return Ok(board) };
    wrap.check(board.wrap(wrap.parse()?))
}

pub(super) fn read_cell_keys(puzzle: &mut Puzzle, table: &Table) -> Result<(), Diagnostic> {
    if let Some(picture) = table.get("regions") {
        puzzle.regions = picture.regions(&puzzle.board)?;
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
            picture.at(mark).check(puzzle.set_mark(cell, mark))?;
        }
    }
    Ok(())
}

/// The cells that a list of regions and single cells names.
fn read_cells(puzzle: &Puzzle, list: &[Value]) -> Result<Vec<Cell>, Diagnostic> {
    let (board, regions) = (&puzzle.board, &puzzle.regions);
    let (mut members, mut cells) = (regions.members(board, board.cells()), Vec::new());
    for value in list {
        let text = value.text()?;
        match (regions.names.get_index_of(text), text.contains(',')) {
            (Some(region), _) => cells.append(&mut members[region]),
            (_, true) => cells.push(value.cell(board)?),
            _ => {
                let error = value.error(format!("there is no region {}", quoted(text)));
                return Err(
                    error.with_help(r#"name a label of `regions`, or a cell such as "2,3""#)
                );
            }
        }
    }
    Ok(cells)
}

/// Whether a label of a picture only fills its place.
pub(super) fn is_no_clue(label: &str) -> bool {
    matches!(label, "-" | "X" | "x" | "#")
}

/// Whether a label is a seed or an end. `X` is a label among many there, so only a blocked cell can have
/// it as a filler.
pub(super) fn is_label(board: &Board, &(cell, label): &(Cell, &str)) -> bool {
    label != "-" && (board.is_free(cell) || !is_no_clue(label))
}

/// The error for a label of a picture that should be a number.
pub(super) fn not_a_number(picture: Value, label: &str) -> Diagnostic {
    let help =
        "write `.` where there is none, and part the cells by spaces if a number has two digits";
    picture.error_in(label, format!("{} is not a number", quoted(label))).with_help(help)
}
