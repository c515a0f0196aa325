//! The one table of which settings go together. Settings are named as the flags of the `dlx` command
//! are, without their dashes. Some only concern a shell's output, and a [`Question`] never has those.

use dlx::Engine;

use crate::question::{Ask, Question};

/// The names of settings, some with a value.
pub type Words = &'static [&'static str];

/// A setting; the settings of which it needs one, unless there are none; and those that it excludes.
struct Rule(&'static str, Words, Words);

/// A clash is listed under one of its two settings.
#[rustfmt::skip]
const RULES: &[Rule] = &[
    Rule("range",          &["count", "polynomial"], &["export", "svg", "weights", "trace", "estimate", "checkpoint", "shard"]),
    Rule("all",            &[], &["count", "unique", "sample", "export"]),
    Rule("limit",          &[], &["count", "unique", "sample", "export"]),
    Rule("count",          &[], &["unique", "sample", "export"]),
    Rule("unique",         &[], &["sample", "export"]),
    Rule("sample",         &[], &["export", "engine dfs"]),
    Rule("cheapest",       &[], &["unique", "sample", "export", "up-to-symmetry", "distinct", "engine dfs", "checkpoint", "shard"]),
    Rule("random",         &[], &["all", "count", "unique", "sample", "cheapest", "export", "up-to-symmetry", "engine dfs"]),
    Rule("forced",         &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "export", "engine dfs"]),
    Rule("why",            &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "export",
                                  "engine sweep", "engine dfs"]),
    Rule("frequencies",    &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "why", "export",
                                  "grid", "up-to-symmetry", "engine learn", "engine dfs", "trace", "estimate"]),
    Rule("generate",       &[], &["all", "limit", "count", "unique", "sample", "random", "cheapest", "forced", "why",
                                  "frequencies", "export", "forbid", "require", "engine", "trace", "estimate"]),
    Rule("unsolved",       &[], &["all", "limit", "sample", "random", "cheapest", "forced", "frequencies", "engine", "trace",
                                  "estimate"]),
    Rule("export",         &[], &["json", "threads", "memory", "stats", "progress", "engine"]),
    Rule("paths",          &[], &["engine", "trace"]),
    Rule("seed",           &["sample", "random", "generate"], &[]),
    Rule("secondary",      &["format matrix"], &[]),
    Rule("svg",            &[], &["count", "unique", "why", "export"]),
    Rule("grid",           &[], &["count", "unique", "why", "export", "json"]),
    Rule("wrap",           &[], &["torus"]),
    Rule("optional",       &[], &["allow-gaps"]),
    Rule("quiet",          &[], &["stats"]),
    Rule("checkpoint-every", &["checkpoint"], &[]),
    Rule("enumerate",      &["count", "frequencies", "estimate"], &["up-to-symmetry", "engine sweep"]),
    Rule("up-to-symmetry", &["count", "all", "limit", "unique", "polynomial"], &["distinct", "weights", "engine dfs"]),
    Rule("distinct",       &["count", "frequencies", "polynomial"], &[]),
    Rule("weights",        &["polynomial"], &[]),
    Rule("engine dfs",     &[], &["threads", "engine links", "engine bitset", "engine sweep", "engine learn"]),
    Rule("trace",          &[], &["quiet", "progress", "sample", "random", "cheapest", "forced", "why", "export", "polynomial",
                                  "up-to-symmetry", "distinct", "engine bitset", "engine sweep", "engine learn", "engine dfs",
                                  "estimate", "checkpoint", "shard"]),
    Rule("estimate",       &[], &["svg", "grid", "progress", "all", "limit", "first", "unique", "sample", "random", "cheapest",
                                  "forced", "why", "export", "paths", "up-to-symmetry", "distinct", "weights", "checkpoint", "shard"]),
    Rule("checkpoint",     &["count", "polynomial"], &["up-to-symmetry", "weights", "engine dfs"]),
    Rule("shard",          &["count", "all", "polynomial"], &["limit", "weights", "engine dfs"]),
];

/// Every setting that the table names, some more than once.
pub fn settings() -> impl Iterator<Item = &'static str> {
    RULES.iter().flat_map(|&Rule(setting, needs, excludes)| [&[setting], needs, excludes].concat())
}

/// Checks that the settings which are given make sense together. `spell` writes a setting as the user
/// would, unless the user cannot name it.
///
/// # Errors
///
/// The first clash or missing setting, in words.
pub fn check(
    is_given: impl Fn(&str) -> bool,
    spell: impl Fn(&str) -> Option<String>,
) -> Result<(), String> {
    // The rules for `up-to-symmetry` hold for `up-to-rotation` too.
    let (symmetry, rotation) = ("up-to-symmetry", "up-to-rotation");
    let stands_in = is_given(rotation) && !is_given(symmetry);
    let meant = |word: &'static str| if stands_in && word == symmetry { rotation } else { word };
    if is_given(symmetry) && is_given(rotation) {
        let both = [symmetry, rotation].into_iter().filter_map(&spell);
        return Err(format!("give {}, but not both", one_of(both)));
    }
    let is_given = |word: &'static str| is_given(meant(word));
    let quote = |words: &[&'static str]| one_of(words.iter().filter_map(|word| spell(meant(word))));
    for &Rule(setting, needs, excludes) in RULES.iter().filter(|rule| is_given(rule.0)) {
        if let Some(other) = excludes.iter().find(|word| is_given(word)) {
            let (setting, other) = (quote(&[setting]), quote(&[other]));
            return Err(format!("{setting} cannot be used with {other}; leave one of them out"));
        }
        if !needs.is_empty() && !needs.iter().any(|word| is_given(word)) {
            return Err(format!("{} needs {}", quote(&[setting]), quote(needs)));
        }
    }
    Ok(())
}

/// The words in quotes, as alternatives.
pub fn one_of(words: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let mut quoted: Vec<_> = words.map(|word| format!("`{word}`")).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} or {last}", quoted.join(", ")) }
}

impl Question {
    /// Whether the question has the setting that the table calls `word`.
    pub(crate) fn has(&self, word: &str) -> bool {
        let asked: Words = match self.ask {
            Ask::First => &["first"],
            Ask::List { limit: u64::MAX } => &["all"],
            Ask::List { .. } => &["limit"],
            Ask::Count => &["count"],
            Ask::Polynomial => &["polynomial"],
            Ask::Uniqueness => &["unique"],
            Ask::Sample { .. } => &["sample"],
            Ask::Random { .. } => &["random"],
            Ask::Cheapest { .. } => &["cheapest"],
            Ask::ListCheapest { .. } => &["cheapest", "all"],
            Ask::CountCheapest => &["cheapest", "count"],
            Ask::Forced => &["forced"],
            Ask::Frequencies => &["frequencies"],
            Ask::Why => &["why"],
            Ask::Generate { .. } => &["generate"],
            Ask::Unsolved => &["unsolved"],
            Ask::Export => &["export"],
            Ask::Paths | Ask::Route { .. } => &["paths"],
        };
        match word {
            "up-to-symmetry" => self.up_to_symmetry,
            "up-to-rotation" => self.up_to_rotation,
            "distinct" => self.distinct,
            "engine" => self.engine != Engine::Auto || self.plain_dfs,
            "engine links" => self.engine == Engine::Links,
            "engine bitset" => self.engine == Engine::Bitset,
            "engine sweep" => self.engine == Engine::Sweep,
            "engine learn" => self.engine == Engine::Learn,
            "engine dfs" => self.plain_dfs,
            "enumerate" => self.enumerate,
            "trace" => self.trace,
            "estimate" => self.estimate,
            "shard" => self.shard.is_some(),
            "checkpoint" => self.has_checkpoint(),
            _ => asked.contains(&word),
        }
    }
}
