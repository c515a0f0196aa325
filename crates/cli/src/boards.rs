//! A board from its argument, which is a size, a name or a file.

use std::path::Path;

use dlx::text::Diagnostic;
use dlx::text::reading::Source;
use dlx_chessboard::{Board, BoardFormat, Cell, Error, Piece};

use crate::args::{RouteCells, Surface};
use crate::console::Message;
use crate::failure::Failure;
use crate::input::{Input, is_stdin};

/// A size or a picture, and the pieces that stand on it.
pub fn read_board(
    argument: &Path,
    surface: Surface,
    piece: Option<&Piece>,
    free: Option<char>,
) -> Result<(Board, Vec<Cell>), Failure> {
    read_checked(argument, surface, piece, free, |_| Ok(()))
}

/// A board to move on. Here `1` often marks an obstacle, so digits need `--free`.
pub fn read_route_board(
    argument: &Path,
    surface: Surface,
    cells: &RouteCells,
) -> Result<Board, Failure> {
    let check = |text: &str| if cells.free.is_none() { refuse_digits(text) } else { Ok(()) };
    let (mut board, _) = read_checked(argument, surface, None, cells.free, check)?;
    cells.forbid.iter().try_for_each(|&cell| board.block(cell))?;
    Ok(board)
}

fn refuse_digits(text: &str) -> Result<(), Diagnostic> {
    let is_a_cell = |digit| {
        let picture = BoardFormat::new().free(digit).read(text);
        picture.is_ok_and(|picture| picture.board().free_count() > 0)
    };
    // The first digits may be those of a size line.
    match text.rmatches(['0', '1']).next() {
        Some(last) if is_a_cell('0') || is_a_cell('1') => Err(Source(text)
            .at(last, "in a board of 0s and 1s, either may mark the obstacles")
            .with_help("say which mark is free")
            .suggesting("free", &[0, 1])),
        _ => Ok(()),
    }
}

fn read_checked(
    argument: &Path,
    surface: Surface,
    piece: Option<&Piece>,
    free: Option<char>,
    check: impl FnOnce(&str) -> Result<(), Diagnostic>,
) -> Result<(Board, Vec<Cell>), Failure> {
    let lattice = surface.lattice.unwrap_or_default();
    let wrapped = |board| surface.wrap.into_iter().try_fold(board, Board::wrap);
    match Board::on(lattice, &argument.to_string_lossy()) {
        Ok(_) if free.is_some() => {
            let message =
                Message::new("`--free` names a mark in a board file, but this board is a size");
            return Err(message
                .help("leave it out; to read a file with such a name, put `./` in front")
                .into());
        }
        Err(Error::Syntax { .. }) => {}
        Err(Error::Unfit(_)) if argument.exists() => {}
        sized => return Ok((wrapped(sized?)?, Vec::new())),
    }
    let input = Input::read_boards(argument).map_err(|message| {
        match argument.exists() || is_stdin(argument) {
            true => message,
            false => message.help(
                "a board is a size such as 8, 6x10 or 3x4x5, a name such as hexagon:3, a file, or `-` for standard input",
            ),
        }
    })?;
    input.parse(check)?;
    let format = piece.into_iter().fold(BoardFormat::new().lattice(lattice), BoardFormat::piece);
    let format = free.into_iter().fold(format, BoardFormat::free);
    let picture = input.parse(|text| format.read(text))?;
    Ok((wrapped(picture.board().clone())?, picture.placed().to_vec()))
}
