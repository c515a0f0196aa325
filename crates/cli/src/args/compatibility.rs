//! Which flag goes with which command. The query crate has the table of which flags go together, and
//! docs/cli.md repeats both for users. Flags are named without their dashes, some with a value.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use dlx_query::compatibility::{self, Words, one_of};

use super::is_range;

const WITH_SOLUTIONS: Words = &["solve", "place", "queens", "tile", "sudoku", "puzzle"];
const WITH_SEARCH: Words =
    &["solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle"];
const WITH_RANGES: Words = &["place", "queens", "poly", "tile"];
const WITH_SYMMETRY: Words = &["place", "queens", "poly", "tile", "sudoku", "puzzle"];
const WITH_ONE_COUNT: Words = &["solve", "place", "queens", "poly", "tile", "sudoku", "puzzle"];

/// Flags, and the commands that take them. Any other flag goes wherever it is declared.
#[rustfmt::skip]
const COMMANDS: &[(Words, Words)] = &[
    (&["all", "limit", "count", "unique", "sample", "export", "seed", "enumerate", "trace"], WITH_SOLUTIONS),
    (&["random", "forced", "frequencies", "why", "svg"], WITH_SOLUTIONS),
    (&["up-to-symmetry", "up-to-rotation"], WITH_SYMMETRY),
    (&["k"], &["place", "queens"]),
    (&["weights"], &["poly"]),
    (&["engine dfs"], &["place", "queens", "poly", "judge"]),
    (&["generate"], &["sudoku", "puzzle"]),
    (&["unsolved"], &["tile", "sudoku", "puzzle"]),
    (&["cheapest"], &["solve", "puzzle"]),
    (&["engine", "threads", "progress"], WITH_SEARCH),
    (&["estimate", "checkpoint", "checkpoint-every", "shard"], WITH_ONE_COUNT),
    (&["memory"], &["solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle", "paths", "distance"]),
];

/// The setting that the command `poly` stands for.
const POLYNOMIAL: &str = "polynomial";
/// The setting of a BOARD that is a range of sizes.
const RANGE: &str = "range";

fn name(arg: &Arg) -> Option<String> {
    arg.get_long().map(Into::into).or_else(|| arg.get_short().map(Into::into))
}

fn spell(flag: &str) -> String {
    format!("{}{flag}", if flag.len() == 1 { "-" } else { "--" })
}

/// The commands that take a flag, unless `command` is one of them.
fn others_taking(flag: &str, command: &str) -> Option<Words> {
    let (_, commands) = COMMANDS.iter().find(|(flags, _)| flags.contains(&flag))?;
    (!commands.contains(&command)).then_some(commands)
}

pub fn is_taken_by(arg: &Arg, command: &str) -> bool {
    name(arg).is_none_or(|flag| others_taking(&flag, command).is_none())
}

/// Each flag on the command line, with its value and bare.
fn given_flags(command: &Command, matches: &ArgMatches) -> Vec<String> {
    let mut flags = Vec::from_iter((command.get_name() == "poly").then(|| POLYNOMIAL.into()));
    for arg in command.get_arguments() {
        let id = arg.get_id().as_str();
        if let (Some(flag), Some(ValueSource::CommandLine)) = (name(arg), matches.value_source(id))
        {
            let values = matches.get_raw(id).into_iter().flatten();
            flags
                .extend(values.map(|of| format!("{flag} {}", of.to_string_lossy().to_lowercase())));
            flags.push(flag);
        }
    }
    flags
}

/// Says why the command line makes no sense, if it does not.
pub fn check(command: &Command, matches: &ArgMatches) -> Result<(), String> {
    let (name, flags) = (command.get_name(), given_flags(command, matches));
    if let Some((flag, commands)) = flags.iter().find_map(|of| Some((of, others_taking(of, name)?)))
    {
        let (flag, commands) = (spell(flag), one_of(commands.iter()));
        return Err(format!("`{flag}` makes no sense for `{name}`; it goes with {commands}"));
    }
    let board = matches.try_get_one::<PathBuf>("board").ok().flatten();
    let range = board.filter(|board| is_range(board)).map(|board| board.display().to_string());
    let is_given = |word: &str| match word {
        RANGE => range.is_some(),
        _ => flags.iter().any(|flag| flag == word),
    };
    if is_given(RANGE) && !WITH_RANGES.contains(&name) {
        let commands = one_of(WITH_RANGES.iter());
        return Err(format!(
            "a range of sizes makes no sense for `{name}`; it goes with {commands}"
        ));
    }
    if name == "solve" && is_given("svg") && !is_given("frequencies") {
        return Err("`--svg` makes no sense for `solve` without `--frequencies`".into());
    }
    if is_given("unsolved") && !is_given("svg") {
        return Err("`--unsolved` needs `--svg`".into());
    }
    compatibility::check(is_given, |word| match word {
        POLYNOMIAL => None,
        RANGE => range.clone(),
        _ => Some(spell(word)),
    })
}

#[test]
fn the_tables_name_only_real_commands_and_flags() {
    let parser = super::parser();
    parser.clone().debug_assert();
    let mut real: Vec<_> =
        parser.get_subcommands().map(|command| command.get_name().to_owned()).collect();
    // These are asked for without a flag.
    real.extend([POLYNOMIAL, RANGE, "first"].map(Into::into));
    for arg in parser.get_subcommands().flat_map(Command::get_arguments) {
        let Some(flag) = name(arg) else { continue };
        real.extend(
            arg.get_possible_values().iter().map(|value| format!("{flag} {}", value.get_name())),
        );
        real.push(flag);
    }
    let of_commands = COMMANDS.iter().flat_map(|of| [of.0, of.1].concat());
    for word in compatibility::settings().chain(of_commands) {
        assert!(real.iter().any(|name| name == word), "{word}");
    }
}
