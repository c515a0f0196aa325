//! The arguments of tilings, sudoku, puzzle files and routes.

use std::path::PathBuf;

use clap::Args;
use dlx_chessboard::{Board, Cell, Piece};

use super::commands::{PIECE_HELP, RULES, Surface};

const BOARD_HELP: &str = "A size (8, 6x10 or 3x4x5), a file, or `-` for standard input. In a file, `.` is a free \
                          cell and `X` a blocked one";
const TILED_HELP: &str = "Other lattices also have hexagon:N, triangle:N, pyramid:N and tetrahedron:N. With --count, a range such as 4..12 or 3x2..10 gives a line for each size";

#[derive(Args)]
pub struct TileArgs {
    #[arg(help = format!("{BOARD_HELP}. {TILED_HELP}"))]
    pub board: PathBuf,
    /// A name (domino, L3, O4, Y5), a set (pentominoes, one-sided-hexominoes, soma, pentacubes, tetrahexes, hexiamonds,
    /// tetraspheres), a size (2x3) or a picture (ooo/.o.),
    /// then optionally how many of each: `:N`, `:A..B`, `:any`, or `:max` for the most that fit [default: one]
    #[arg(required = true, value_name = "SHAPE")]
    pub shapes: Vec<String>,
    /// Leave this shape out of the sets. May be repeated
    #[arg(long, value_name = "SHAPE", help_heading = RULES)]
    pub without: Vec<String>,
    #[command(flatten)]
    pub surface: Surface,
    /// Pieces may not be turned over
    #[arg(long, help_heading = RULES)]
    pub no_flips: bool,
    /// Pieces may not be rotated
    #[arg(long, help_heading = RULES)]
    pub no_turns: bool,
    /// Cells may stay empty
    #[arg(long, help_heading = RULES)]
    pub allow_gaps: bool,
    /// This cell may stay empty: ROW,COL or ROW,COL,LAYER, from 1 at the top left. May be repeated
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub optional: Vec<Cell>,
    /// This cell must be covered, though others may stay empty. May be repeated
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub require: Vec<Cell>,
    /// Block this cell, as an X does. May be repeated
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub forbid: Vec<Cell>,
    /// The mark of a free cell in the board file; required if the file contains `#`
    #[arg(long, value_name = "CHAR", help_heading = RULES)]
    pub free: Option<char>,
}

#[derive(Args)]
pub struct SudokuArgs {
    /// The puzzles, one a line or as grids; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// The number of rows, where the input has two readings
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=25))]
    pub size: Option<u8>,
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box)]
    pub boxes: Option<(usize, usize)>,
    /// Show each solution as a grid, not on one line
    #[arg(long)]
    pub grid: bool,
}

fn parse_box(text: &str) -> Result<(usize, usize), &'static str> {
    let fits = |size: &Board| size.layers() == 1 && (4..=25).contains(&size.free_count());
    let size = text.parse().ok().filter(fits).ok_or("write ROWSxCOLUMNS, with 4 to 25 cells")?;
    Ok((size.rows(), size.columns()))
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// A piece covers this cell: ROW,COL or ROW,COL,LAYER, from 1 at the top left. May be repeated
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub require: Vec<Cell>,
    /// Block this cell. May be repeated
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub forbid: Vec<Cell>,
}

#[derive(Args)]
pub struct RouteCells {
    /// The mark of a free cell in the board file; required if the file contains `#`, `0` or `1`
    #[arg(long, value_name = "CHAR", help_heading = RULES)]
    pub free: Option<char>,
    /// Block this cell, as an X does. May be repeated
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub forbid: Vec<Cell>,
}

#[derive(Args)]
pub struct PathsArgs {
    #[arg(help = BOARD_HELP)]
    pub board: PathBuf,
    #[command(flatten)]
    pub cells: RouteCells,
}

#[derive(Args)]
pub struct DistanceArgs {
    #[arg(help = PIECE_HELP)]
    pub piece: Piece,
    #[arg(help = BOARD_HELP)]
    pub board: PathBuf,
    /// The start: ROW,COL or ROW,COL,LAYER, from 1 at the top left
    pub from: Cell,
    /// The goal, written the same way
    pub to: Cell,
    #[command(flatten)]
    pub cells: RouteCells,
    /// Blocked cells stop rides. A route always stops at them, so this changes nothing
    #[arg(long, help_heading = RULES)]
    pub walls: bool,
    #[command(flatten)]
    pub surface: Surface,
}
