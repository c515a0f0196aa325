//! The flags, with their help. The query crate reads those that state a problem and a question, so
//! only those of the program itself, such as its limits and its files, are parsed here.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, value_parser};

const ENGINES: [&str; 6] = ["auto", "links", "bitset", "sweep", "learn", "dfs"];

/// The flags under one heading of the help. Each has the name of its value, if it takes one, and its
/// help. `...` marks a flag that may be repeated.
type Group = (Option<&'static str>, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const GROUPS: &[Group] = &[
    (None, &[
        ("format FORMAT", "How the problem is written [default: dlx, unless it is plainly a matrix or a sudoku]"),
        ("secondary N", "The matrix's last N columns are optional"),
        ("size N", "The number of rows, where the input has two readings"),
        ("box RxC", "The rows and columns of a box, such as 2x3"),
        ("grid", "Show each solution as a grid, not on one line"),
    ]),
    (Some("Board and rules"), &[
        ("k K", "How many pieces, those already placed included: a number, min, max or any [default: the shortest side]"),
        ("board BOARD", "Another size, such as 8 or 6x10, for a puzzle file without pictures"),
        ("without SHAPE...", "Leave this shape out of the sets"),
        ("no-flips", "Pieces may not be turned over"),
        ("no-turns", "Pieces may not be rotated"),
        ("allow-gaps", "Cells may stay empty"),
        ("require CELL...", "A piece must cover this cell: ROW,COL or ROW,COL,LAYER, from 1 at the top left, or from -1 at the far side"),
        ("optional CELL...", "This cell may stay empty"),
        ("forbid CELL...", "Block this cell, as an X does"),
        ("free CHAR", "The mark of a free cell in the board file; required if the file contains `#`, or for a route `0` or `1`"),
        ("walls", "Blocked cells stop rides. By default attacks cross them, but a route never does"),
        ("lattice NAME", "square or hex, and for tilings also triangle or sphere [default: that of the named shapes, or square]"),
        ("wrap WHICH", "Join opposite edges of the board: columns (the last adjoins the first), rows, both, or all, which joins a box's layers too"),
        ("torus", "Short for --wrap all"),
        ("dominate", "Every free cell must be attacked or occupied"),
        ("allow-attacks", "Pieces may attack each other"),
        ("distinct", "The pieces are labelled: multiply the count for k pieces by k!"),
        ("weights FILE", "A whole number for each cell; a placement counts as the product of its cells' weights"),
    ]),
    (Some("What to do (by default, show the first solution)"), &[
        ("all", "List every solution"),
        ("limit N", "List at most N solutions"),
        ("count", "Print the exact number of solutions"),
        ("polynomial", "Print the numbers of solutions with 0, 1, 2, ... options, pieces or links"),
        ("enumerate", "With --count or --frequencies: visit every solution, with no sweep, symmetry or formula"),
        ("unique", "Print none, unique or multiple"),
        ("sample N", "Show N solutions, each chosen uniformly at random, so they may repeat"),
        ("random", "Show a solution drawn at random: fast, but not uniformly. With --limit N, N different ones"),
        ("seed S", "With --sample, --random or --generate: the same seed gives the same result"),
        ("cheapest", "Show a solution of least cost; with --all or --count, all such. With --limit N, the N cheapest"),
        ("forced", "Show what all solutions share; a board has `?` where they differ"),
        ("frequencies", "Print how many solutions use each option; for a placement, each cell, as a grid"),
        ("why", "If there is no solution, list givens, rules or items that cannot hold together"),
        ("generate", "Print the input with a clue for each `?`, or with givens added, so that it has one solution"),
        ("symmetric-clues", "With --generate: the clues that stay are symmetric under a half turn"),
        ("export", "Print the exact-cover model as text that `dlx solve` reads"),
        ("as-file", "Print the puzzle file that an address or a .non nonogram stands for"),
        ("up-to-symmetry", "Take solutions that are rotations, reflections or, with --wrap, shifts of each other as one"),
        ("up-to-rotation", "The same without reflections: turns in the plane on a flat board, and in space in a box"),
    ]),
    (Some("Output"), &[
        ("trace", "Run a plain search, and print its choices and backtracks on standard error"),
        ("json", "Write one JSON object a line"),
        ("svg FILE", "Also draw the solutions, or a heat map of --frequencies, into this SVG file"),
        ("unsolved", "With --svg: draw the puzzle and its clues, to be printed and solved"),
        ("stats", "Report the methods, nodes and time on standard error, and with --unique where two solutions differ"),
        ("quiet", "Print no warnings, notes or progress bar"),
    ]),
    (Some("How to run"), &[
        ("engine NAME", "A named engine runs alone, with no shortcut; dfs is the plain search of place, queens, poly and judge"),
        ("threads N", "Use up to N threads [default: DLX_THREADS, or one for each core]"),
        ("time-limit TIME", "Stop after this long, such as 0.5s or 2h"),
        ("memory SIZE", "Keep tables within this size, such as 2GiB, or a share of the machine's memory [default: DLX_MEMORY, or 50%]"),
    ]),
    (Some("Long runs"), &[
        ("estimate", "Estimate the number of solutions and the time to count them, in about a second"),
        ("shard I/N", "Do share I of N, with I from 1; `dlx merge` adds up the shards' --json output"),
        ("progress TIME", "Write a line of progress this often, such as 10m, in place of the bar"),
        ("checkpoint FILE", "Save the count in FILE now and then and when stopped, and resume if FILE exists"),
        ("checkpoint-every TIME", "How often to save the checkpoint"),
    ]),
];

pub fn flags() -> impl Iterator<Item = Arg> {
    GROUPS.iter().flat_map(|&(heading, flags)| {
        flags.iter().map(move |(usage, help)| flag(usage, help).help_heading(heading))
    })
}

fn flag(usage: &'static str, help: &'static str) -> Arg {
    let (name, value) = usage.split_once(' ').unwrap_or((usage, ""));
    let arg = Arg::new(name).long(name).help(help);
    let arg = match value.strip_suffix("...") {
        Some(value) => {
            arg.value_name(value).action(ArgAction::Append).help(format!("{help}. May be repeated"))
        }
        None if value.is_empty() => arg.action(ArgAction::SetTrue),
        None => arg.value_name(value),
    };
    // The shell's completions offer the possible values.
    match name {
        "k" => arg.long(None).short('k').allow_negative_numbers(true),
        "require" | "optional" | "forbid" => arg.allow_hyphen_values(true),
        "format" => arg.value_parser(["dlx", "matrix"]).ignore_case(true),
        "engine" => arg.value_parser(ENGINES).ignore_case(true).default_value("auto"),
        "quiet" => arg.short('q'),
        "weights" | "svg" => arg.value_parser(value_parser!(PathBuf)),
        "threads" => arg.value_parser(value_parser!(NonZeroUsize)),
        "time-limit" => arg.value_parser(humantime::parse_duration),
        "memory" => arg.value_parser(dlx_query::parse_memory),
        "progress" => arg.value_parser(parse_interval),
        "checkpoint" => arg.value_parser(parse_checkpoint),
        "checkpoint-every" => arg.value_parser(parse_interval).default_value("60s"),
        _ => arg,
    }
}

fn parse_interval(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err("write a time above zero with its unit, such as 30s or 10m".into()),
    }
}

fn parse_checkpoint(text: &str) -> Result<PathBuf, String> {
    match text {
        "" | "-" => Err("name a file, which is both read and written".into()),
        _ => Ok(text.into()),
    }
}
