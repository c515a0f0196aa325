//! The one table of which flag goes with which command or flag. docs/cli.md repeats it for users.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

/// Commands, flags, or flags with a value, as a user writes them.
type Words = &'static [&'static str];

struct Rule {
    flag: &'static str,
    /// The commands that take the flag; empty for all.
    commands: Words,
    /// One of these must be given too, unless there are none.
    needs: Words,
    excludes: Words,
}

const fn rule(flag: &'static str, commands: Words, needs: Words, excludes: Words) -> Rule {
    Rule { flag, commands, needs, excludes }
}

const ANY: Words = &[];
const WITH_SOLUTIONS: Words = &["solve", "place", "queens", "tile", "sudoku", "puzzle"];
const WITH_SEARCH: Words =
    &["solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle"];
const WITH_PICTURES: Words = &["place", "queens", "tile", "sudoku", "puzzle"];
const WITH_SYMMETRY: Words = &["place", "queens", "poly", "tile", "sudoku", "puzzle"];
const WITH_ONE_COUNT: Words = &["solve", "place", "queens", "poly", "tile", "sudoku", "puzzle"];
const ON_BOARDS: Words = &["place", "queens", "poly"];

/// A clash is listed under one of its two flags. A flag without a rule goes wherever it is declared.
#[rustfmt::skip]
const RULES: &[Rule] = &[
    rule("--all",            WITH_SOLUTIONS, ANY, &["--count", "--unique", "--sample", "--export"]),
    rule("--limit",          WITH_SOLUTIONS, ANY, &["--count", "--unique", "--sample", "--export"]),
    rule("--count",          WITH_SOLUTIONS, ANY, &["--unique", "--sample", "--export"]),
    rule("--unique",         WITH_SOLUTIONS, ANY, &["--sample", "--export"]),
    rule("--sample",         WITH_SOLUTIONS, ANY, &["--export", "--engine dfs"]),
    rule("--export",         WITH_SOLUTIONS, ANY, &["--json", "--engine", "--threads", "--memory", "--stats"]),
    rule("--seed",           WITH_SOLUTIONS, &["--sample"], &[]),
    rule("--enumerate",      WITH_SOLUTIONS, &["--count", "--estimate"], &["--up-to-symmetry", "--engine sweep"]),
    rule("--up-to-symmetry", WITH_SYMMETRY, &["--count", "--all", "--limit", "--unique", "poly"], &["--distinct", "--weights", "--engine dfs"]),
    rule("--distinct",       ON_BOARDS, &["--count", "poly"], &[]),
    rule("-k",               &["place", "queens"], ANY, &[]),
    rule("--weights",        &["poly"], ANY, &[]),
    rule("--secondary",      ANY, &["--format matrix"], &[]),
    rule("--engine dfs",     &["place", "queens", "poly", "judge"], ANY, &["--threads"]),
    rule("--cheapest",       &["solve", "puzzle"], ANY, &["--estimate", "--all", "--limit", "--count", "--unique", "--sample", "--export"]),
    rule("--trace",          WITH_SOLUTIONS, ANY, &["--sample", "--cheapest", "--export", "--up-to-symmetry", "--distinct", "--quiet",
                                                    "--engine bitset", "--engine sweep", "--engine dfs",
                                                    "--estimate", "--checkpoint", "--shard", "--progress"]),
    rule("--svg",            WITH_PICTURES, ANY, &["--count", "--unique", "--export"]),
    rule("--grid",           ANY, ANY, &["--count", "--unique", "--export", "--json"]),
    rule("--optional",       ANY, ANY, &["--allow-gaps"]),
    rule("--engine",         WITH_SEARCH, ANY, &[]),
    rule("--threads",        WITH_SEARCH, ANY, &[]),
    rule("--estimate",       WITH_ONE_COUNT, ANY, &["--all", "--limit", "--unique", "--sample", "--export", "--svg", "--grid", "--up-to-symmetry", "--distinct", "--weights", "--checkpoint", "--shard", "--progress"]),
    rule("--checkpoint",     WITH_ONE_COUNT, &["--count", "poly"], &["--up-to-symmetry", "--weights", "--engine dfs"]),
    rule("--checkpoint-every", WITH_ONE_COUNT, &["--checkpoint"], &[]),
    rule("--shard",          WITH_ONE_COUNT, &["--count", "--all", "poly"], &["--limit", "--weights", "--engine dfs"]),
    rule("--progress",       WITH_SEARCH, ANY, &["--export"]),
    rule("--memory",         &["solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle", "paths", "distance"], ANY, &[]),
    rule("--quiet",          ANY, ANY, &["--stats"]),
];

impl Rule {
    fn allows(&self, command: &str) -> bool {
        self.commands.is_empty() || self.commands.contains(&command)
    }
}

fn spelling(arg: &Arg) -> Option<String> {
    arg.get_long()
        .map(|long| format!("--{long}"))
        .or_else(|| arg.get_short().map(|short| format!("-{short}")))
}

pub fn is_taken_by(arg: &Arg, command: &str) -> bool {
    spelling(arg)
        .is_none_or(|flag| RULES.iter().all(|rule| rule.flag != flag || rule.allows(command)))
}

/// The command's name, and each flag on the command line, bare and with its value.
fn given_words(command: &Command, matches: &ArgMatches) -> Vec<String> {
    let mut words = vec![command.get_name().to_owned()];
    for arg in command.get_arguments() {
        let id = arg.get_id().as_str();
        if let (Some(flag), Some(ValueSource::CommandLine)) =
            (spelling(arg), matches.value_source(id))
        {
            let values = matches.get_raw(id).into_iter().flatten();
            words.extend(
                values.map(|value| format!("{flag} {}", value.to_string_lossy().to_lowercase())),
            );
            words.push(flag);
        }
    }
    words
}

/// Says why the command line makes no sense, if it does not.
pub fn check(command: &Command, matches: &ArgMatches) -> Result<(), String> {
    let (name, words) = (command.get_name(), given_words(command, matches));
    let is_given = |word: &&str| words.iter().any(|given| given == word);
    let rules = || RULES.iter().filter(|rule| is_given(&rule.flag));
    if let Some(Rule { flag, commands, .. }) = rules().find(|rule| !rule.allows(name)) {
        return Err(format!(
            "`{flag}` makes no sense for `{name}`; it goes with {}",
            one_of(commands.iter())
        ));
    }
    for Rule { flag, needs, excludes, .. } in rules() {
        if let Some(other) = excludes.iter().copied().find(is_given) {
            return Err(format!("`{flag}` cannot be used with `{other}`; leave one of them out"));
        }
        if !needs.is_empty() && !needs.iter().any(is_given) {
            return Err(format!(
                "`{flag}` needs {}",
                one_of(needs.iter().filter(|word| word.starts_with('-')))
            ));
        }
    }
    Ok(())
}

fn one_of<'w>(words: impl Iterator<Item = &'w &'static str>) -> String {
    let mut quoted: Vec<_> = words.map(|word| format!("`{word}`")).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} or {last}", quoted.join(", ")) }
}

#[test]
fn the_table_names_only_real_commands_and_flags() {
    let parser = super::parser();
    parser.clone().debug_assert();
    let mut real: Vec<_> =
        parser.get_subcommands().map(|command| command.get_name().to_owned()).collect();
    for arg in parser.get_subcommands().flat_map(Command::get_arguments) {
        let Some(flag) = spelling(arg) else { continue };
        real.extend(
            arg.get_possible_values().iter().map(|value| format!("{flag} {}", value.get_name())),
        );
        real.push(flag);
    }
    for rule in RULES {
        for word in [&[rule.flag], rule.commands, rule.needs, rule.excludes].concat() {
            assert!(real.iter().any(|name| name == word), "{word}");
        }
    }
}
