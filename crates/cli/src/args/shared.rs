//! The flags that say what to do with a problem, and how to run.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use dlx::Engine;
use dlx_query::parse_memory;
use dlx_query::{Ask, Question};

use super::Command;
use super::long::LongRun;
use crate::console;

const WHAT: &str = "What to do (by default, show the first solution)";
const OUTPUT: &str = "Output";
const HOW: &str = "How to run";
const MOST_SAMPLES: i64 = 10_000_000;

// A doc comment here would replace each command's description.
#[derive(Args)]
pub struct Shared {
    /// List every solution
    #[arg(long, help_heading = WHAT)]
    all: bool,
    /// List at most N solutions
    #[arg(long, value_name = "N", help_heading = WHAT)]
    limit: Option<NonZeroU64>,
    /// Print the exact number of solutions
    #[arg(long, help_heading = WHAT)]
    count: bool,
    /// With --count or --frequencies: visit every solution, with no sweep, symmetry or formula
    #[arg(long, help_heading = WHAT)]
    enumerate: bool,
    /// Print none, unique or multiple
    #[arg(long, help_heading = WHAT)]
    unique: bool,
    /// Show N solutions, each chosen uniformly at random, so they may repeat
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_SAMPLES), help_heading = WHAT)]
    sample: Option<u32>,
    /// Show a solution drawn at random: fast, but not uniformly. With --limit N, N different ones
    #[arg(long, help_heading = WHAT)]
    random: bool,
    /// With --sample, --random or --generate: the same seed gives the same result
    #[arg(long, value_name = "S", help_heading = WHAT)]
    seed: Option<u64>,
    /// Show a solution of least cost; with --all or --count, all such. With --limit N, the N cheapest
    #[arg(long, help_heading = WHAT)]
    cheapest: bool,
    /// Show what all solutions share; a board has `?` where they differ
    #[arg(long, help_heading = WHAT)]
    forced: bool,
    /// Print how many solutions use each option; for a placement, each cell, as a grid
    #[arg(long, help_heading = WHAT)]
    frequencies: bool,
    /// If there is no solution, list givens, rules or items that cannot hold together
    #[arg(long, help_heading = WHAT)]
    why: bool,
    /// Print the input with givens added, so that it has one solution and none of them can go
    #[arg(long, help_heading = WHAT)]
    generate: bool,
    /// Print the exact-cover model as text that `dlx solve` reads
    #[arg(long, help_heading = WHAT)]
    export: bool,
    /// Take solutions that are rotations, reflections or, with --wrap, shifts of each other as one
    #[arg(long, help_heading = WHAT)]
    up_to_symmetry: bool,
    /// The same without reflections: turns in the plane on a flat board, and in space in a box
    #[arg(long, help_heading = WHAT)]
    up_to_rotation: bool,
    /// Write one JSON object a line
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Also draw the solutions, or a heat map of --frequencies, into this SVG file
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub svg: Option<PathBuf>,
    /// With --svg: draw the puzzle and its clues, to be printed and solved
    #[arg(long, help_heading = OUTPUT)]
    pub unsolved: bool,
    /// Report the methods, nodes and time on standard error, and with --unique where two solutions differ
    #[arg(long, help_heading = OUTPUT)]
    pub stats: bool,
    /// Run a plain search, and print its choices and backtracks on standard error
    #[arg(long, help_heading = OUTPUT)]
    trace: bool,
    /// Print no warnings, notes or progress bar
    #[arg(long, short, help_heading = OUTPUT)]
    pub quiet: bool,
    /// A named engine runs alone, with no shortcut; dfs is the plain search of place, queens, poly and judge
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, help_heading = HOW)]
    engine: EngineName,
    /// Use up to N threads [default: DLX_THREADS, or one for each core]
    #[arg(long, value_name = "N", help_heading = HOW)]
    pub threads: Option<NonZeroUsize>,
    /// Stop after this long, such as 0.5s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = HOW)]
    pub time_limit: Option<Duration>,
    /// Keep tables within this size, such as 2GiB, or a share of the machine's memory [default: DLX_MEMORY, or 50%]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = HOW)]
    pub memory: Option<u64>,
    #[command(flatten)]
    pub long: LongRun,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum EngineName {
    Auto,
    Links,
    Bitset,
    Sweep,
    Learn,
    Dfs,
}

impl Shared {
    pub fn question(&self, command: &Command) -> Question {
        let mut question = Question::new(self.ask(command));
        question.distinct = match command {
            Command::Place(args) | Command::Poly(args) => args.rules.distinct,
            Command::Queens(args) => args.rules.distinct,
            _ => false,
        };
        question.engine = match self.engine {
            EngineName::Auto | EngineName::Dfs => Engine::Auto,
            EngineName::Links => Engine::Links,
            EngineName::Bitset => Engine::Bitset,
            EngineName::Sweep => Engine::Sweep,
            EngineName::Learn => Engine::Learn,
        };
        question.plain_dfs = self.engine == EngineName::Dfs;
        question.up_to_symmetry = self.up_to_symmetry;
        question.up_to_rotation = self.up_to_rotation;
        question.enumerate = self.enumerate;
        question.trace = self.trace;
        question.difference = self.unique && self.stats;
        question.estimate = self.long.estimate;
        question.shard = self.long.shard;
        question.checkpoint_every =
            self.long.checkpoint.as_ref().map(|_| self.long.checkpoint_every);
        question
    }

    /// The compatibility table has made sure that at most one thing is asked for.
    fn ask(&self, command: &Command) -> Ask {
        let limit = self.limit.map_or(u64::MAX, NonZeroU64::get);
        let size = self.limit.map_or(1, |_| limit.try_into().unwrap_or(usize::MAX));
        let seed = || self.seed.unwrap_or_else(fresh_seed);
        match (command, self) {
            (Command::Poly(_), _) => Ask::Polynomial,
            (Command::Paths(_), _) => Ask::Paths,
            (Command::Distance(args), _) => Ask::Route { from: args.from, to: args.to },
            (_, Self { cheapest: true, count: true, .. }) => Ask::CountCheapest,
            (_, Self { cheapest: true, all: true, .. }) => Ask::ListCheapest { limit },
            (_, Self { cheapest: true, .. }) => Ask::Cheapest { size },
            (Command::Judge(_), _) | (_, Self { count: true, .. }) => Ask::Count,
            _ if self.long.estimate => Ask::Count,
            (_, Self { unique: true, .. }) => Ask::Uniqueness,
            (_, Self { forced: true, .. }) => Ask::Forced,
            (_, Self { frequencies: true, .. }) => Ask::Frequencies,
            (_, Self { why: true, .. }) => Ask::Why,
            (_, Self { generate: true, .. }) => Ask::Generate { seed: seed() },
            (_, Self { unsolved: true, .. }) => Ask::Unsolved,
            (_, Self { export: true, .. }) => Ask::Export,
            (_, Self { sample: Some(size), .. }) => {
                Ask::Sample { size: *size as usize, seed: seed() }
            }
            (_, Self { random: true, .. }) => Ask::Random { size, seed: seed() },
            (_, Self { all: true, .. } | Self { limit: Some(_), .. }) => Ask::List { limit },
            _ => Ask::First,
        }
    }
}

fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) >> 32;
    console::note(format_args!("seed = {seed}"));
    seed
}
