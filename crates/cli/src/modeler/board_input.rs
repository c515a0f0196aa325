//! From arguments and files to placements.

use std::path::Path;

use dlx_chessboard::{Board, BoardFormat, Cell, Error, Piece, Placement, ReadError, Weights};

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
        .map(|path| parse(&Input::read(path)?, |text| Weights::read(text, &board)));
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
    parse(&Input::read(file)?, dlx_chessboard::read_judge)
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
    let refuse_digits = |input: &Input| {
        let has_cells = |digit| {
            BoardFormat::new()
                .free(digit)
                .read(&input.text)
                .is_ok_and(|picture| picture.board().free_count() > 0)
        };
        if terrain.free.is_some()
            || !(input.text.contains(['0', '1']) && ['0', '1'].into_iter().any(has_cells))
        {
            return Ok(());
        }
        let message = Message::new("in a board of 0s and 1s, either may mark the obstacles")
            .help("say which mark is free: --free 0 or --free 1");
        let place = |(line, text): (usize, &str)| {
            Some((line, text.chars().position(|mark| "01".contains(mark))?))
        };
        let (line, column) = input.lines().enumerate().filter_map(place).last().unwrap_or_default();
        Err(input.point(message, line + 1, column + 1, 1))
    };
    let (mut board, _) = read_checked(argument, None, terrain.free, refuse_digits)?;
    terrain.forbid.iter().try_for_each(|&cell| board.block(cell))?;
    Ok(board)
}

fn read_checked(
    argument: &Path,
    piece: Option<&Piece>,
    free: Option<char>,
    check: impl FnOnce(&Input) -> Result<(), Message>,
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
    let input =
        Input::read(argument).map_err(|message| match argument.exists() || is_stdin(argument) {
            true => message,
            false => message.help(
                "a board is a size such as 8, 6x10 or 3x4x5, a file, or `-` for standard input",
            ),
        })?;
    check(&input)?;
    let format = piece.into_iter().fold(BoardFormat::new(), BoardFormat::piece);
    let format = free.into_iter().fold(format, BoardFormat::free);
    let picture = parse(&input, |text| format.read(text))?;
    Ok((picture.board().clone(), picture.placed().to_vec()))
}

fn parse<T>(input: &Input, read: impl FnOnce(&str) -> Result<T, ReadError>) -> Result<T, Message> {
    read(&input.text).map_err(|error| {
        let message =
            Message { help: error.help().map(Into::into), ..Message::new(error.message()) };
        input.point(message, error.line(), error.column(), 1)
    })
}
