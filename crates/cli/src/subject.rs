//! From a command's arguments and files to the subject of its question.

use std::path::Path;

use dlx::Limits;
use dlx_chessboard::{Cell, Lattice, Piece, Placement, Weights};
use dlx_puzzles::{Kind, Puzzle, SudokuFormat};
use dlx_query::{Error, Notation, Subject};

use crate::args::{Command, Format, Rules, SolveArgs, SudokuArgs, Surface, TileArgs};
use crate::boards::{read_board, read_route_board};
use crate::console::{self, Message};
use crate::failure::Failure;
use crate::input::{Input, is_stdin};

pub fn read(command: &Command, limits: &Limits) -> Result<Subject, Failure> {
    let parse = |input: Input, notation| match Subject::read(&input.text, &notation, limits) {
        Ok(subject) => {
            input.warn(subject.warnings());
            Ok(subject)
        }
        Err(Error::Text(mistake)) => Err(input.locate(&mistake).into()),
        Err(other) => Err(other.into()),
    };
    match command {
        Command::Solve(args) => {
            let input = Input::read(&args.file)?;
            let notation = cover_notation(args, &input.text);
            parse(input, notation)
        }
        Command::Place(args) | Command::Poly(args) => {
            placement(args.piece.clone(), &args.board, &args.rules)
        }
        Command::Queens(args) => placement(Piece::queen(), &args.board, &args.rules),
        Command::Judge(args) => parse(Input::read_boards(&args.file)?, Notation::Judge),
        Command::Tile(args) => tiling(args, command.lattice()),
        Command::Puzzle(args) if args.forbid.is_empty() && args.require.is_empty() => {
            parse(Input::read_puzzle(&args.file)?, Notation::Puzzle)
        }
        Command::Puzzle(args) => {
            let input = Input::read_puzzle(&args.file)?;
            let puzzle = input.parse(Puzzle::read)?;
            input.warn(puzzle.warnings());
            with_cells(puzzle, &args.forbid, &[], &args.require)
        }
        Command::Sudoku(args) => {
            let format = sudoku_format(args)?;
            parse(Input::read_boards(&args.file)?, Notation::Sudoku(format))
        }
        // The piece plays no part in the count of paths.
        Command::Paths(args) => {
            let board = read_route_board(&args.board, Surface::default(), &args.cells)?;
            Ok(Placement::new(board, Piece::rook()).into())
        }
        Command::Distance(args) => {
            let board = read_route_board(&args.board, args.surface, &args.cells)?;
            Ok(Placement::new(board, args.piece.clone()).into())
        }
        Command::Merge(_) => unreachable!("shards are merged without their subject"),
    }
}

fn cover_notation(args: &SolveArgs, text: &str) -> Notation {
    let start = &text.as_bytes()[..text.len().min(1 << 20)];
    let is_of_matrix = |byte: &u8| byte.is_ascii_whitespace() || b"01,;".contains(byte);
    if args.format.is_none() && start.contains(&b'0') && start.iter().all(is_of_matrix) {
        let message = Message::new("this looks like a 0/1 matrix, but it is read as DLX text");
        console::warning(
            &message.help("add `--format matrix`, or `--format dlx` if that is right"),
        );
    }
    match args.format {
        Some(Format::Matrix) => Notation::Matrix { secondary: args.secondary.unwrap_or(0) },
        _ => Notation::Dlx,
    }
}

fn placement(piece: Piece, board: &Path, rules: &Rules) -> Result<Subject, Failure> {
    if is_stdin(board) && rules.weights.as_deref().is_some_and(is_stdin) {
        let message =
            Message::new("the board and the weights cannot both come from standard input");
        return Err(message.help("put one of them in a file").into());
    }
    let (board, placed) = read_board(board, rules.surface, Some(&piece), rules.free)?;
    let read_weights = |path| Input::read_boards(path)?.parse(|text| Weights::read(text, &board));
    let weights = rules.weights.as_deref().map(read_weights).transpose()?;
    let placement = Placement::new(board, piece)
        .walls(rules.walls)
        .dominate(rules.dominate)
        .allow_attacks(rules.allow_attacks)
        .require(placed.into_iter().chain(rules.require.iter().copied()))?
        .forbid(rules.forbid.iter().copied())?;
    let placement = rules.amount.into_iter().fold(placement, Placement::amount);
    Ok(match weights {
        Some(weights) => Subject::weighted(placement, weights),
        None => placement.into(),
    })
}

fn tiling(args: &TileArgs, lattice: Lattice) -> Result<Subject, Failure> {
    let kinds = Kind::parse_sets(&args.shapes, &args.without, lattice)?;
    let surface = Surface { lattice: Some(lattice), ..args.surface };
    let (board, _) = read_board(&args.board, surface, None, args.free)?;
    let mut puzzle = Puzzle::new(board).fill(!args.allow_gaps);
    for kind in kinds {
        puzzle.add(kind.turns(!args.no_turns).flips(!args.no_flips))?;
    }
    with_cells(puzzle, &args.forbid, &args.optional, &args.require)
}

fn with_cells(
    mut puzzle: Puzzle,
    blocked: &[Cell],
    optional: &[Cell],
    required: &[Cell],
) -> Result<Subject, Failure> {
    blocked.iter().try_for_each(|&cell| puzzle.block(cell))?;
    optional.iter().try_for_each(|&cell| puzzle.allow_gap(cell))?;
    required.iter().try_for_each(|&cell| puzzle.require(cell))?;
    Ok(puzzle.into())
}

fn sudoku_format(args: &SudokuArgs) -> Result<SudokuFormat, Message> {
    match (args.size, args.boxes) {
        (Some(size), Some((rows, columns))) if usize::from(size) != rows * columns => {
            let message = format!("a box of {rows}x{columns} does not have {size} cells");
            Err(Message::new(message).help("`--box` alone is enough"))
        }
        (_, Some((rows, columns))) => Ok(SudokuFormat::new().boxes(rows, columns)),
        (Some(size), None) => Ok(SudokuFormat::new().size(size.into())),
        (None, None) => Ok(SudokuFormat::new()),
    }
}
