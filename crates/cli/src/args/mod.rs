//! The command line: the commands, the flags that they share, and which go together.

mod commands;
mod compatibility;
mod long;
mod manual;
mod puzzles;
mod range;
mod shared;

use clap::error::ErrorKind;
use clap::{Args, FromArgMatches, Subcommand};

pub use commands::{Command, Format, Rules, SolveArgs, Surface};
pub use long::MergeArgs;
pub use manual::Manual;
pub use puzzles::{DistanceArgs, PathsArgs, PuzzleArgs, RouteCells, SudokuArgs, TileArgs};
pub use range::{SizeRange, is_range};
pub use shared::Shared;

const EXAMPLES: &str = "\
A command names the problem, and its flags say what to do with it.
Without flags, most commands show the first solution.

Exit status: 0 done, 1 no solution, 2 bad usage or input, 3 stopped early.

Examples:
  dlx queens 8                           Show one solution
  dlx queens 12 --count                  Count them all
  dlx queens 4..12 --count               Count for each size
  dlx place rook board.txt -k 5 --count  Count on a board with blocked cells
  dlx poly bishop 8                      Count for every number of pieces
  dlx solve problem.dlx --all            List the exact covers of a DLX file
  dlx tile 6x10 pentominoes              Tile a board with shapes
  dlx puzzle stars.toml --unique         Test a puzzle of your own
  dlx puzzle stars.toml --forced         Show what all its solutions share
  dlx help place                         Show a command's flags and examples";

#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub enum Request {
    Problem(Command, Shared),
    Manual(Manual),
    /// The text of `--help` or `--version`, which the parser hands over as an error.
    Help(clap::Error),
}

/// Every problem's command parses every flag, so that a misplaced one gets a reason, but its help shows only its own.
fn parser() -> clap::Command {
    let root = clap::Command::new("dlx").version(env!("CARGO_PKG_VERSION")).max_term_width(110);
    let problems = Command::augment_subcommands(root).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        Shared::augment_args(command).mut_args(|arg| {
            let hidden = !compatibility::is_taken_by(&arg, &name);
            arg.hide(hidden)
        })
    });
    Manual::augment_subcommands(problems)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The commands with only the flags that each takes, since completion scripts would offer hidden ones too.
pub fn outline() -> clap::Command {
    parser().mut_subcommands(|command| {
        clap::Command::new(command.get_name().to_owned())
            .about(command.get_about().cloned().unwrap_or_default())
            .after_help(command.get_after_help().cloned().unwrap_or_default())
            .args(command.get_arguments().filter(|arg| !arg.is_hide_set()))
    })
}

/// Exits with status 2 on bad usage.
pub fn parse() -> Request {
    request(parser()).unwrap_or_else(|error| {
        if error.use_stderr() { error.exit() } else { Request::Help(error) }
    })
}

fn request(mut parser: clap::Command) -> Result<Request, clap::Error> {
    let matches = parser.try_get_matches_from_mut(std::env::args_os())?;
    let (name, own_matches) = matches.subcommand().expect("a command is required");
    if Manual::has_subcommand(name) {
        return Manual::from_arg_matches(&matches).map(Request::Manual);
    }
    let command = parser.find_subcommand_mut(name).expect("the command was just parsed");
    compatibility::check(command, own_matches)
        .map_err(|reason| command.error(ErrorKind::ArgumentConflict, reason))?;
    let shared = Shared::from_arg_matches(own_matches)?;
    Ok(Request::Problem(Command::from_arg_matches(&matches)?, shared))
}
