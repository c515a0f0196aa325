//! From arguments and files to placements.

use std::path::Path;

use dlx::text::Diagnostic;
use dlx::text::reading::Source;
use dlx_chessboard::{Board, BoardFormat, Cell, Error, Piece, Placement, Weights};

use crate::args::{Rules, Terrain};
use crate::console::Message;
use crate::failure::Failure;
use crate::input::{Input, is_stdin};

pub fn read_placement(
    piece: Piece,
    board: &Path,
    rules: &Rules,
) -> Result<(Placement, Option<Weights>), Failure> {
    if is_stdin(board) && rules.weights.as_deref().is_some_and(is_stdin) {
        let message =
            Message::new("the board and the weights cannot both come from standard input");
        return Err(message.help("put one of them in a file").into());
    }
    let (board, placed) = read_board(board, Some(&piece), rules.free)?;
    let weights = rules
        .weights
        .as_deref()
        .map(|path| Input::read_boards(path)?.parse(|text| Weights::read(text, &board)));
    let mut placement = Placement::new(board, piece)
        .walls(rules.walls)
        .torus(rules.torus)
        .dominate(rules.dominate)
        .allow_attacks(rules.allow_attacks)
        .require(placed.into_iter().chain(rules.require.iter().copied()))?
        .forbid(rules.forbid.iter().copied())?;
    if let Some(amount) = rules.amount {
        placement = placement.amount(amount);
    }
    Ok((placement, weights.transpose()?))
}

pub fn read_judge(file: &Path) -> Result<Vec<Placement>, Message> {
    Input::read_boards(file)?.parse(dlx_chessboard::read_judge)
}

/// A size or a picture, and the pieces that stand on it.
pub fn read_board(
    argument: &Path,
    piece: Option<&Piece>,
    free: Option<char>,
) -> Result<(Board, Vec<Cell>), Failure> {
    read_checked(argument, piece, free, |_| Ok(()))
}

/// A board to move on. Here `1` often marks an obstacle, so digits need `--free`.
pub fn read_terrain(argument: &Path, terrain: &Terrain) -> Result<Board, Failure> {
    let check = |text: &str| if terrain.free.is_none() { refuse_digits(text) } else { Ok(()) };
    let (mut board, _) = read_checked(argument, None, terrain.free, check)?;
    terrain.forbid.iter().try_for_each(|&cell| board.block(cell))?;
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
            .with_help("say which mark is free: --free 0 or --free 1")),
        _ => Ok(()),
    }
}

fn read_checked(
    argument: &Path,
    piece: Option<&Piece>,
    free: Option<char>,
    check: impl FnOnce(&str) -> Result<(), Diagnostic>,
) -> Result<(Board, Vec<Cell>), Failure> {
    match argument.to_string_lossy().parse::<Board>() {
        Ok(_) if free.is_some() => {
            let message =
                Message::new("`--free` names a mark in a board file, but this board is a size");
            return Err(message
                .help("leave it out; to read a file with such a name, put `./` in front")
                .into());
        }
        Err(Error::Syntax { .. }) => {}
        sized => return Ok((sized?, Vec::new())),
    }
    let input = Input::read_boards(argument).map_err(|message| {
        match argument.exists() || is_stdin(argument) {
            true => message,
            false => message.help(
                "a board is a size such as 8, 6x10 or 3x4x5, a file, or `-` for standard input",
            ),
        }
    })?;
    input.parse(check)?;
    let format = piece.into_iter().fold(BoardFormat::new(), BoardFormat::piece);
    let format = free.into_iter().fold(format, BoardFormat::free);
    let picture = input.parse(|text| format.read(text))?;
    Ok((picture.board().clone(), picture.placed().to_vec()))
}
