//! The command line: the commands, their flags, and the request that those make.

mod commands;
mod flags;
mod manual;
mod range;
mod settings;

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use dlx_query::compatibility::takes;
use dlx_query::{Error, Request};

use commands::{INPUT, commands};
pub use manual::Manual;
pub use range::SizeRange;
pub use settings::Settings;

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

pub enum Action {
    Problem(Box<Invocation>),
    Manual(Manual),
    /// The text of `--help` or `--version`, which the parser hands over as an error.
    Help(clap::Error),
}

/// A command about a problem, with all its arguments.
pub struct Invocation {
    pub request: Request,
    /// The FILE or the BOARD. Only `merge` has more than one.
    pub inputs: Vec<PathBuf>,
    pub settings: Settings,
}

/// Every problem's command parses every flag, so that a misplaced one gets a reason, but its help shows only its own.
fn parser() -> Command {
    let root = Command::new("dlx").version(env!("CARGO_PKG_VERSION")).max_term_width(110);
    let problems = root.subcommands(commands().map(|command| {
        let name = command.get_name().to_owned();
        Settings::augment_args(command.args(flags::flags())).mut_args(|arg| {
            let is_taken = takes(&name, name_of(&arg));
            arg.hide(!is_taken)
        })
    }));
    Manual::augment_subcommands(problems)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The commands with only the flags that each takes, since completion scripts would offer hidden ones too.
pub fn outline() -> Command {
    parser().mut_subcommands(|command| {
        Command::new(command.get_name().to_owned())
            .about(command.get_about().cloned().unwrap_or_default())
            .after_help(command.get_after_help().cloned().unwrap_or_default())
            .args(command.get_arguments().filter(|arg| !arg.is_hide_set()))
    })
}

/// Exits with status 2 if the arguments cannot be parsed, and fails if they do not go together.
pub fn parse() -> Result<Action, Error> {
    let mut parser = parser();
    let matches = match parser.try_get_matches_from_mut(std::env::args_os()) {
        Err(error) if !error.use_stderr() => return Ok(Action::Help(error)),
        parsed => parsed.unwrap_or_else(|error| error.exit()),
    };
    if let Ok(manual) = Manual::from_arg_matches(&matches) {
        return Ok(Action::Manual(manual));
    }
    let (name, matches) = matches.subcommand().expect("a command is required");
    let command = parser.find_subcommand(name).expect("the command was just parsed");
    let inputs: Vec<PathBuf> = matches.get_many(INPUT).into_iter().flatten().cloned().collect();
    let mut flags = given_flags(command, matches);
    // The commands that have a BOARD are those that take `--free`.
    if takes(name, "free") && range::is_range(&inputs[0]) {
        flags.push(("range".into(), inputs[0].display().to_string()));
    }
    let spell = |flag: &str| format!("{}{flag}", if flag.len() == 1 { "-" } else { "--" });
    let settings = Settings::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    Ok(Action::Problem(
        Invocation { request: Request::new(name, flags, spell)?, inputs, settings }.into(),
    ))
}

fn name_of(arg: &Arg) -> &str {
    arg.get_long().unwrap_or(arg.get_id().as_str())
}

/// Each flag and operand on the command line, with its value.
fn given_flags(command: &Command, matches: &ArgMatches) -> Vec<(String, String)> {
    let mut flags = Vec::new();
    for arg in command.get_arguments() {
        let id = arg.get_id().as_str();
        if matches.value_source(id) == Some(ValueSource::CommandLine) {
            let values = matches.get_raw(id).into_iter().flatten();
            flags.extend(values.map(|value| (name_of(arg).into(), value.to_string_lossy().into())));
        }
    }
    flags
}

#[test]
fn the_rules_of_compatibility_name_only_real_commands_and_flags() {
    let parser = parser();
    parser.clone().debug_assert();
    // These two are asked for without a flag.
    let mut real = vec![String::from("range"), String::from("first")];
    real.extend(parser.get_subcommands().map(|command| command.get_name().into()));
    for arg in parser.get_subcommands().flat_map(Command::get_arguments) {
        let (flag, values) = (name_of(arg), arg.get_possible_values());
        real.extend(
            values.iter().map(|of| format!("{flag} {}", of.get_name())).chain([flag.into()]),
        );
    }
    for word in dlx_query::compatibility::words() {
        assert!(real.iter().any(|name| name == word), "{word}");
    }
}
