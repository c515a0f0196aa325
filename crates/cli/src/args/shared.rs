//! The flags that say what to do with a problem, and how to run.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};

use super::long::LongRun;
use crate::task::Task;

const WHAT: &str = "What to do (by default, show the first solution)";
const OUTPUT: &str = "Output";
const HOW: &str = "How to run";
/// Samples are drawn together and held in memory.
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
    /// With --count: visit every solution, with no sweep, symmetry or formula
    #[arg(long, help_heading = WHAT)]
    pub enumerate: bool,
    /// Print none, unique or multiple
    #[arg(long, help_heading = WHAT)]
    unique: bool,
    /// Show N solutions, each chosen uniformly at random, so they may repeat
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_SAMPLES), help_heading = WHAT)]
    sample: Option<u32>,
    /// With --sample: the same seed gives the same solutions
    #[arg(long, value_name = "S", help_heading = WHAT)]
    seed: Option<u64>,
    /// Show a solution of least cost
    #[arg(long, help_heading = WHAT)]
    cheapest: bool,
    /// Print the exact-cover model as text that `dlx solve` reads
    #[arg(long, help_heading = WHAT)]
    export: bool,
    /// Take solutions that are rotations or reflections of each other as one
    #[arg(long, help_heading = WHAT)]
    pub up_to_symmetry: bool,
    /// Write one JSON object a line
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Also draw the solutions into this SVG file
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub svg: Option<PathBuf>,
    /// Report the methods, nodes and time on standard error
    #[arg(long, help_heading = OUTPUT)]
    pub stats: bool,
    /// Run a plain search, and print its choices and backtracks on standard error
    #[arg(long, help_heading = OUTPUT)]
    pub trace: bool,
    /// Print no warnings, notes or progress bar
    #[arg(long, short, help_heading = OUTPUT)]
    pub quiet: bool,
    /// A named engine runs alone, with no shortcut; dfs is the plain search of place, queens, poly and judge
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, help_heading = HOW)]
    pub engine: EngineName,
    /// Use up to N threads [default: DLX_THREADS, or one for each core]
    #[arg(long, value_name = "N", help_heading = HOW)]
    pub threads: Option<NonZeroUsize>,
    /// Stop after this long, such as 0.5s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = HOW)]
    pub time_limit: Option<Duration>,
    /// Keep tables within this size, such as 2GiB [default: half of the machine's memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = HOW)]
    pub memory: Option<u64>,
    #[command(flatten)]
    pub long: LongRun,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum EngineName {
    Auto,
    Links,
    Bitset,
    Sweep,
    Dfs,
}

fn parse_memory(text: &str) -> Result<u64, String> {
    match text.parse::<ByteSize>() {
        Ok(size) if size >= ByteSize::kb(1) => Ok(size.as_u64()),
        _ => Err("write a size of at least 1kB with its unit, such as 500MB or 2GiB".into()),
    }
}

impl Shared {
    /// The compatibility table has made sure that at most one task was asked for.
    pub fn task(&self) -> Task {
        match self {
            Self { long: LongRun { estimate: true, .. }, .. } => Task::Estimate,
            Self { count: true, .. } => Task::Count,
            Self { unique: true, .. } => Task::Unique,
            Self { cheapest: true, .. } => Task::Cheapest,
            Self { export: true, .. } => Task::Export,
            Self { sample: Some(size), seed, .. } => {
                Task::Sample { size: *size as usize, seed: *seed }
            }
            // One solution may come from a shortcut that cannot list.
            Self { limit: Some(NonZeroU64::MIN), .. } => Task::First,
            Self { limit: Some(limit), .. } => Task::List { limit: limit.get() },
            Self { all: true, .. } => Task::List { limit: u64::MAX },
            // Only `poly` can be divided without naming a task.
            _ if self.long.division().is_some() => Task::Count,
            _ => Task::First,
        }
    }
}
