//! Which flags go with which commands and with each other, for every shell. The names are those of the
//! `dlx` command, without dashes, and docs/cli.md repeats the rules for users.

use crate::error::Error;

/// The names of commands or of flags. A flag may have its value after a space.
type Words = &'static [&'static str];

const WITH_SOLUTIONS: Words = &["solve", "place", "queens", "tile", "sudoku", "puzzle"];

/// Flags, and the only commands that take them. Any other flag goes with every command.
#[rustfmt::skip]
const COMMANDS: &[(Words, Words)] = &[
    (&["first", "all", "limit", "count", "unique", "sample", "random", "forced", "why"], WITH_SOLUTIONS),
    (&["frequencies", "export", "seed", "enumerate", "trace"], WITH_SOLUTIONS),
    (&["cheapest"], &["solve", "puzzle"]),
    (&["polynomial"], &["solve", "tile", "puzzle"]),
    (&["generate", "symmetric-clues"], &["sudoku", "puzzle"]),
    (&["board", "as-file"], &["puzzle"]),
    (&["unsolved"], &["tile", "sudoku", "puzzle"]),
    (&["svg"], WITH_SOLUTIONS),
    (&["up-to-symmetry", "up-to-rotation"], &["place", "queens", "poly", "tile", "sudoku", "puzzle"]),
    (&["format", "secondary"], &["solve"]),
    (&["size", "box", "grid"], &["sudoku"]),
    (&["k"], &["place", "queens"]),
    (&["weights"], &["poly"]),
    (&["dominate", "allow-attacks", "distinct"], &["place", "queens", "poly"]),
    (&["without", "no-flips", "no-turns", "allow-gaps", "optional"], &["tile"]),
    (&["range"], &["place", "queens", "poly", "tile", "puzzle"]),
    (&["walls"], &["place", "queens", "poly", "distance"]),
    (&["lattice", "wrap", "torus"], &["place", "queens", "poly", "tile", "distance"]),
    (&["free"], &["place", "queens", "poly", "tile", "paths", "distance"]),
    (&["require"], &["place", "queens", "poly", "tile", "puzzle"]),
    (&["forbid"], &["place", "queens", "poly", "tile", "puzzle", "paths", "distance"]),
    (&["engine dfs"], &["place", "queens", "poly", "judge"]),
    (&["engine", "threads", "progress"], &["solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle"]),
    (&["estimate", "checkpoint", "checkpoint-every", "shard"], &["solve", "place", "queens", "poly", "tile", "sudoku", "puzzle"]),
    (&["memory"], &["solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle", "paths", "distance"]),
];

/// A flag; the flags of which it needs one, unless there are none; and those that it excludes.
struct Rule(&'static str, Words, Words);

/// A clash is listed under one of its two flags. The command `poly` counts without being given `count`.
#[rustfmt::skip]
const RULES: &[Rule] = &[
    Rule("range",          &["count", "polynomial"], &["export", "svg", "weights", "trace", "estimate", "checkpoint", "shard"]),
    Rule("all",            &[], &["count", "unique", "sample", "export"]),
    Rule("limit",          &[], &["count", "unique", "sample", "export"]),
    Rule("count",          &[], &["unique", "sample", "export"]),
    Rule("unique",         &[], &["sample", "export"]),
    Rule("sample",         &[], &["export", "engine dfs"]),
    Rule("cheapest",       &[], &["unique", "sample", "export", "up-to-symmetry", "checkpoint", "shard"]),
    Rule("random",         &[], &["all", "count", "unique", "sample", "cheapest", "export", "up-to-symmetry", "engine dfs"]),
    Rule("forced",         &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "export", "engine dfs"]),
    Rule("why",            &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "export",
                                  "engine sweep", "engine dfs"]),
    Rule("frequencies",    &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "why", "export",
                                  "grid", "up-to-symmetry", "engine learn", "engine dfs", "trace", "estimate"]),
    Rule("generate",       &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "why",
                                  "frequencies", "export", "forbid", "require", "engine", "trace", "estimate"]),
    Rule("unsolved",       &["svg"], &["all", "limit", "sample", "random", "cheapest", "forced", "frequencies", "engine", "trace",
                                  "estimate"]),
    Rule("export",         &[], &["json", "threads", "memory", "stats", "progress", "engine"]),
    Rule("as-file",        &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "why", "svg",
                                  "frequencies", "generate", "export", "estimate", "trace", "board", "forbid", "require",
                                  "json", "threads", "memory", "stats", "progress", "engine"]),
    Rule("polynomial",     &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "why", "svg",
                                  "frequencies", "generate", "export", "as-file", "estimate", "trace", "checkpoint", "shard"]),
    Rule("board",          &[], &["generate"]),
    Rule("seed",           &["sample", "random", "generate"], &[]),
    Rule("symmetric-clues", &["generate"], &[]),
    Rule("secondary",      &["format matrix"], &[]),
    Rule("svg",            &[], &["count", "unique", "why", "export"]),
    Rule("grid",           &[], &["count", "unique", "why", "export", "json"]),
    Rule("wrap",           &[], &["torus"]),
    Rule("optional",       &[], &["allow-gaps"]),
    Rule("quiet",          &[], &["stats"]),
    Rule("checkpoint-every", &["checkpoint"], &[]),
    Rule("enumerate",      &["count", "polynomial", "frequencies", "estimate"], &["up-to-symmetry", "engine sweep"]),
    Rule("up-to-symmetry", &["count", "polynomial", "all", "limit", "unique"], &["distinct", "weights", "engine dfs"]),
    Rule("distinct",       &["count", "frequencies"], &[]),
    Rule("engine dfs",     &[], &["threads", "engine links", "engine bitset", "engine sweep", "engine learn"]),
    Rule("trace",          &[], &["quiet", "progress", "sample", "random", "cheapest", "forced", "why", "export",
                                  "up-to-symmetry", "distinct", "engine bitset", "engine sweep", "engine learn", "engine dfs",
                                  "estimate", "checkpoint", "shard"]),
    Rule("estimate",       &[], &["svg", "grid", "progress", "all", "limit", "first", "unique", "sample", "random", "cheapest",
                                  "forced", "why", "export", "up-to-symmetry", "distinct", "weights", "checkpoint", "shard"]),
    Rule("checkpoint",     &["count"], &["up-to-symmetry", "weights", "engine dfs"]),
    Rule("shard",          &["count", "all"], &["limit", "weights", "engine dfs"]),
];

/// Every command and flag that the rules name, some more than once.
pub fn words() -> impl Iterator<Item = &'static str> {
    let of_rules = RULES.iter().map(|rule| [&[rule.0], rule.1, rule.2].concat());
    of_rules.chain(COMMANDS.iter().map(|&(flags, commands)| [flags, commands].concat())).flatten()
}

/// Whether a command takes a flag.
pub fn takes(command: &str, flag: &str) -> bool {
    COMMANDS.iter().all(|(flags, commands)| commands.contains(&command) || !flags.contains(&flag))
}

/// Refuses the first of the given flags that makes no sense. `spell` writes a flag as the user would.
pub(crate) fn check(
    command: &str,
    is_given: impl Fn(&str) -> bool,
    spell: impl Fn(&str) -> String,
) -> Result<(), Error> {
    let refuse = |message: String| Err(Error::refused(message));
    for (flags, commands) in COMMANDS.iter().filter(|(_, commands)| !commands.contains(&command)) {
        if let Some(flag) = flags.iter().find(|flag| is_given(flag)) {
            let (flag, commands) = (spell(flag), one_of(commands.iter()));
            return refuse(format!(
                "`{flag}` makes no sense for `{command}`; it goes with {commands}"
            ));
        }
    }
    // A bare exact cover has a heat map, but no picture of a solution.
    if command == "solve" && is_given("svg") && !is_given("frequencies") {
        let [svg, frequencies] = ["svg", "frequencies"].map(&spell);
        return refuse(format!("`{svg}` makes no sense for `solve` without `{frequencies}`"));
    }
    // The rules for `up-to-symmetry` hold for `up-to-rotation` too.
    let classes @ [symmetry, rotation] = ["up-to-symmetry", "up-to-rotation"];
    if is_given(symmetry) && is_given(rotation) {
        return refuse(format!("give {}, but not both", one_of(classes.into_iter().map(spell))));
    }
    let meant = |word| if word == symmetry && is_given(rotation) { rotation } else { word };
    let is_given = |word| is_given(meant(word)) || (word, command) == ("count", "poly");
    let quote = |words: &[&'static str]| one_of(words.iter().map(|word| spell(meant(word))));
    for &Rule(flag, needs, excludes) in RULES.iter().filter(|rule| is_given(rule.0)) {
        if let Some(other) = excludes.iter().find(|word| is_given(word)) {
            let (flag, other) = (quote(&[flag]), quote(&[other]));
            return refuse(format!("{flag} cannot be used with {other}; leave one of them out"));
        }
        if !needs.is_empty() && !needs.iter().any(|word| is_given(word)) {
            return refuse(format!("{} needs {}", quote(&[flag]), quote(needs)));
        }
    }
    Ok(())
}

/// The words in quotes, as alternatives.
fn one_of(words: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let mut quoted: Vec<_> = words.map(|word| format!("`{word}`")).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} or {last}", quoted.join(", ")) }
}
