//! The command line: the commands, the flags that they share, and which go together.

mod commands;
mod compatibility;
mod long;
mod puzzles;
mod shared;

use clap::error::ErrorKind;
use clap::{Args, FromArgMatches, Subcommand};

pub use commands::{Command, Format, Rules, SolveArgs};
pub use long::MergeArgs;
pub use puzzles::{DistanceArgs, PathsArgs, PuzzleArgs, SudokuArgs, Terrain, TileArgs};
pub use shared::{EngineName, Shared};

const EXAMPLES: &str = "\
Examples:
  dlx queens 8                           Draw one solution
  dlx queens 12 --count                  Count them all
  dlx place rook board.txt -k 5 --count  Count on a board with blocked cells
  dlx poly bishop 8                      Count for every number of pieces
  dlx solve problem.dlx --all            List the exact covers of a DLX file
  dlx tile 6x10 pentominoes              Tile a board with shapes
  dlx puzzle stars.toml --unique         Test a puzzle of your own
  dlx help place                         Show a command's flags and examples

Exit status: 0 done, 1 no solution, 2 bad usage or input, 3 stopped early.";

/// Every command parses every flag, so that a misplaced one gets a reason, but its help shows only its own.
fn parser() -> clap::Command {
    let root = clap::Command::new("dlx").version(env!("CARGO_PKG_VERSION")).max_term_width(110);
    Command::augment_subcommands(root)
        .about("Solve, count and draw exact-cover problems, chessboard placements and puzzles")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .mut_subcommands(|command| {
            let name = command.get_name().to_owned();
            Shared::augment_args(command).mut_args(|arg| {
                let hidden = !compatibility::is_taken_by(&arg, &name);
                arg.hide(hidden)
            })
        })
}

/// Exits with status 2 on bad usage, and with 0 after `--help`.
pub fn parse() -> (Command, Shared) {
    let mut parser = parser();
    let matches = parser.get_matches_mut();
    let (name, own_matches) = matches.subcommand().expect("a command is required");
    let command = parser.find_subcommand_mut(name).expect("the command was just parsed");
    compatibility::check(command, own_matches)
        .map_err(|reason| command.error(ErrorKind::ArgumentConflict, reason))
        .and_then(|()| {
            Ok((Command::from_arg_matches(&matches)?, Shared::from_arg_matches(own_matches)?))
        })
        .unwrap_or_else(|error| error.exit())
}
