//! The flags that concern the program itself: its output, its limits and its files.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use dlx_query::parse_memory;

use super::flags::{HOW, LONG, OUTPUT, RULES};

// A doc comment here would replace each command's description.
#[derive(Args)]
pub struct Settings {
    /// A whole number for each cell; a placement counts as the product of its cells' weights
    #[arg(long, value_name = "FILE", help_heading = RULES)]
    pub weights: Option<PathBuf>,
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
    /// Print no warnings, notes or progress bar
    #[arg(long, short, help_heading = OUTPUT)]
    pub quiet: bool,
    /// Use up to N threads [default: DLX_THREADS, or one for each core]
    #[arg(long, value_name = "N", help_heading = HOW)]
    pub threads: Option<NonZeroUsize>,
    /// Stop after this long, such as 0.5s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = HOW)]
    pub time_limit: Option<Duration>,
    /// Keep tables within this size, such as 2GiB, or a share of the machine's memory [default: DLX_MEMORY, or 50%]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = HOW)]
    pub memory: Option<u64>,
    /// Write a line of progress this often, such as 10m, in place of the bar
    #[arg(long, value_name = "TIME", value_parser = parse_interval, help_heading = LONG)]
    pub progress: Option<Duration>,
    /// Save the count in FILE now and then and when stopped, and resume if FILE exists
    #[arg(long, value_name = "FILE", value_parser = parse_checkpoint, help_heading = LONG)]
    pub checkpoint: Option<PathBuf>,
    /// How often to save the checkpoint
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_interval, help_heading = LONG)]
    pub checkpoint_every: Duration,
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
