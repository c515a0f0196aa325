//! A board from its argument, which is a size, a name or a file.

use std::path::Path;

use dlx::text::Diagnostic;
use dlx_chessboard::{Board, BoardFormat, Cell, Piece};
use dlx_grid::Error;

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
    read_checked(argument, surface, piece, free, |_, _| Ok(()))
}

/// A board to move on. Here `1` often marks an obstacle, so digits need `--free`.
pub fn read_route_board(
    argument: &Path,
    surface: Surface,
    cells: &RouteCells,
) -> Result<Board, Failure> {
    let check = BoardFormat::check_for_routes;
    let (mut board, _) = read_checked(argument, surface, None, cells.free, check)?;
    cells.forbid.iter().try_for_each(|&cell| board.block(cell))?;
    Ok(board)
}

fn read_checked(
    argument: &Path,
    surface: Surface,
    piece: Option<&Piece>,
    free: Option<char>,
    check: impl FnOnce(&BoardFormat, &str) -> Result<(), Diagnostic>,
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
    let format = piece.into_iter().fold(BoardFormat::new().lattice(lattice), BoardFormat::piece);
    let format = free.into_iter().fold(format, BoardFormat::free);
    input.parse(|text| check(&format, text))?;
    let picture = input.parse(|text| format.read(text))?;
    Ok((wrapped(picture.board().clone())?, picture.placed().to_vec()))
}
