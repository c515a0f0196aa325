//! The commands, and the arguments that describe their problems.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use dlx_chessboard::{Amount, Cell, Lattice, Piece, Wrap};
use dlx_puzzles::Kind;

use super::{DistanceArgs, MergeArgs, PathsArgs, PuzzleArgs, SudokuArgs, TileArgs};

#[derive(Subcommand)]
pub enum Command {
    /// Solve an exact-cover problem, given as DLX text or a 0/1 matrix
    #[command(after_help = "\
A solution is a set of options that covers each primary item once, and each
secondary item at most once. DLX text names the items on its first line, the
secondary ones after a `|`. Each later line is an option, and lists its items.
  1:2|name  on the first line: a primary item that is covered 1 to 2 times
  name:red  in an option: shares a secondary item with options of that colour
  |5        in an option: its cost

Examples:
  printf 'a b c\\na b\\nc\\nb c\\n' | dlx solve
  printf 'a 1:2|b | x\\na x:red\\nb x:red\\nb\\n' | dlx solve --all --json
  printf 'a b\\na b |9\\na |3\\nb |4\\n' | dlx solve --cheapest
  printf 'a b\\na b |9\\na |3\\nb |4\\n' | dlx solve --cheapest --limit 2
  printf 'a b c\\na\\nb c\\nb\\nc\\n' | dlx solve --forced
  printf 'a b c\\na\\nb c\\nb\\nc\\n' | dlx solve --frequencies
  printf '1 0 1\\n0 1 0\\n' | dlx solve --format matrix --count")]
    Solve(SolveArgs),
    /// Place pieces on a board so that none attacks another
    #[command(after_help = "\
Examples:
  dlx place rook 4 -k 2 --count
  dlx place knight 5x6 -k max
  dlx place rook hexagon:3 --lattice hex
  dlx place queen 5 -k min --dominate --allow-attacks --all
  printf '.X.\\n...\\n.X.\\n' | dlx place rook - -k 3 --walls --count")]
    Place(PlaceArgs),
    /// Place N queens on an N×N board: short for `place queen`
    #[command(after_help = "\
Examples:
  dlx queens 8
  dlx queens 8 --require 1,1 --all
  dlx queens 8 --random --seed 1
  dlx queens 6 --forced
  dlx queens 8 --frequencies
  dlx queens 4..10 --count
  dlx queens 10 --count --up-to-symmetry")]
    Queens(QueensArgs),
    /// Count the placements of 0, 1, 2, ... pieces: the rook polynomial, for any piece
    #[command(after_help = "\
Examples:
  dlx poly rook 8
  dlx poly bishop 1..5
  dlx poly king 6 --torus --json
  printf '1 2\\n3 4\\n' | dlx poly rook 2 --weights -")]
    Poly(PlaceArgs),
    /// Count rook placements for a file of cases, as in the contest problem POJ 1321
    #[command(after_help = "\
A case is a line `n k`, then n rows in which `#` is free and `.` is not.
A line `-1 -1` ends the input.

Examples:
  printf '2 1\\n#.\\n.#\\n-1 -1\\n' | dlx judge")]
    Judge(JudgeArgs),
    /// Tile a board or a box with shapes of squares, cubes, hexagons, triangles or balls
    #[command(after_help = "\
Examples:
  dlx tile 6x10 pentominoes
  dlx tile 8x8 domino:any --count
  dlx tile 2x1..10 domino:any --count
  dlx tile 3x3x3 soma --count --up-to-symmetry
  dlx tile 4x7 tetrahexes
  dlx tile pyramid:3 domino:any --lattice sphere --count --up-to-rotation
  dlx tile 5x11 pentominoes --without X5 --wrap columns
  dlx tile 6 T4:max --allow-gaps
  dlx tile 4x5 ooo/.o.:2..3 L3:any --allow-gaps --limit 3")]
    Tile(TileArgs),
    /// Solve sudokus from 4×4 to 25×25, one answer a line
    #[command(after_help = "\
A puzzle is one line or a grid, with `.`, `0` or `-` for an empty cell.

Examples:
  echo 1.....2..3.....4 | dlx sudoku --grid
  printf '1...\\n..2.\\n.3..\\n...4\\n' | dlx sudoku --unique
  echo 1............... | dlx sudoku --random --limit 3
  echo 1.....2......... | dlx sudoku --forced --grid
  echo 1.....2..3.....4 | dlx sudoku --why")]
    Sudoku(SudokuArgs),
    /// Solve a placement puzzle that is described in TOML
    #[command(after_help = "\
The file has `version = 1`, a `board`, and a `[[piece]]` table for each kind of piece.
  Keys of the puzzle: board, lattice, wrap, regions, block, optional, givens, marks, fill,
                      dominate, walls, torus, without, per_row, per_column, per_region
  Keys of a piece:    name, shape, without, count, turns, flips, moves, may_attack, cost,
                      marks, within, sizes, per_row, per_column, per_region
  Keys of a [[rule]]: over, around, moves, of, count, sum, product, difference, quotient,
                      distinct, increasing, runs, allow, connected

Examples:
  printf 'version = 1\\nboard = 6\\n[[piece]]\\nmoves = \"king\"\\nper_row = 1\\n' | dlx puzzle")]
    Puzzle(PuzzleArgs),
    /// Count the paths that go right and down from the top left cell to the bottom right one
    #[command(after_help = "\
Examples:
  dlx paths 20x20 --forbid 10,10
  printf '0 0 0\\n0 1 0\\n0 0 0\\n' | dlx paths - --free 0")]
    Paths(PathsArgs),
    /// Find the fewest moves that take a piece from one cell to another
    #[command(after_help = "\
Examples:
  dlx distance knight 8 1,1 8,8
  printf '.X.\\n...\\n' | dlx distance rook - 1,1 1,3 --walls --json")]
    Distance(DistanceArgs),
    /// Add up the results of a run that was split with --shard
    #[command(after_help = "\
Examples:
  for i in 1 2 3; do dlx queens 12 --count --shard $i/3 --json; done | dlx merge")]
    Merge(MergeArgs),
}

impl Command {
    /// The lattice of the BOARD.
    pub fn lattice(&self) -> Lattice {
        match self {
            Self::Place(args) | Self::Poly(args) => args.rules.surface.lattice,
            Self::Queens(args) => args.rules.surface.lattice,
            Self::Distance(args) => args.surface.lattice,
            Self::Tile(args) => args.surface.lattice.or(Some(Kind::lattice_of(&args.shapes))),
            _ => None,
        }
        .unwrap_or_default()
    }

    /// The BOARD, if it may be a range of sizes.
    pub fn board_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Place(args) | Self::Poly(args) => Some(&mut args.board),
            Self::Queens(args) => Some(&mut args.board),
            Self::Tile(args) => Some(&mut args.board),
            _ => None,
        }
    }
}

#[derive(Args)]
pub struct SolveArgs {
    /// The problem; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// How the problem is written [default: dlx]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// The matrix's last N columns are optional
    #[arg(long, value_name = "N")]
    pub secondary: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Dlx,
    Matrix,
}

const BOARD_HELP: &str = "A size (8, 6x10 or 3x4x5), hexagon:N or triangle:N on the hex lattice, a file, or `-` for standard input. In a file, `.` and `1` are free \
                          cells, `X`, `*` and `0` are blocked, and the piece's letter is a placed piece. \
                          A range such as 4..12 or 3x2..10 gives a line of counts for each size";
pub(super) const RULES: &str = "Board and rules";
pub(super) const PIECE_HELP: &str = "rook, queen, bishop, king, knight, amazon, nightrider, or a sum of moves such as ride:0,1+leap:1,2";

#[derive(Args)]
pub struct PlaceArgs {
    #[arg(help = PIECE_HELP)]
    pub piece: Piece,
    #[arg(help = BOARD_HELP)]
    pub board: PathBuf,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct QueensArgs {
    #[arg(value_name = "N", help = BOARD_HELP)]
    pub board: PathBuf,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
#[command(next_help_heading = RULES)]
pub struct Rules {
    /// How many pieces, those already placed included: a number, min, max or any [default: the shortest side]
    #[arg(short = 'k', value_name = "K", allow_negative_numbers = true)]
    pub amount: Option<Amount>,
    /// The mark of a free cell in the board file; required if the file contains `#`
    #[arg(long, value_name = "CHAR")]
    pub free: Option<char>,
    /// A piece stands on this cell: ROW,COL or ROW,COL,LAYER, from 1 at the top left. May be repeated
    #[arg(long, value_name = "CELL")]
    pub require: Vec<Cell>,
    /// Block this cell, as an X does. May be repeated
    #[arg(long, value_name = "CELL")]
    pub forbid: Vec<Cell>,
    /// Blocked cells stop rides; by default attacks cross them
    #[arg(long)]
    pub walls: bool,
    #[command(flatten)]
    pub surface: Surface,
    /// Every free cell must be attacked or occupied
    #[arg(long)]
    pub dominate: bool,
    /// Pieces may attack each other
    #[arg(long)]
    pub allow_attacks: bool,
    /// The pieces are labelled: multiply the count for k pieces by k!
    #[arg(long)]
    pub distinct: bool,
    /// A whole number for each cell; a placement counts as the product of its cells' weights
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Surface {
    /// square or hex, and for tilings also triangle or sphere [default: that of the named shapes, or square]
    #[arg(long, value_name = "NAME", help_heading = RULES)]
    pub lattice: Option<Lattice>,
    /// Join opposite edges of the board: columns (the last adjoins the first), rows, both, or all, which joins a box's layers too
    #[arg(long, value_name = "WHICH", help_heading = RULES, default_value_if("torus", "true", "all"))]
    pub wrap: Option<Wrap>,
    /// Short for --wrap all
    #[arg(long, help_heading = RULES)]
    pub torus: bool,
}

#[derive(Args)]
pub struct JudgeArgs {
    /// The cases; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
}
