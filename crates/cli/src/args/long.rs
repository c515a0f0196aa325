//! The flags for long runs, and the arguments of `merge`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use dlx::Shard;

const LONG: &str = "Long runs";

// A doc comment here would replace each command's description.
#[derive(Args)]
pub struct LongRun {
    /// Estimate the number of solutions and the time to count them, in about a second
    #[arg(long, help_heading = LONG)]
    pub estimate: bool,
    /// Write a line of progress this often, such as 10m, in place of the bar
    #[arg(long, value_name = "TIME", value_parser = parse_interval, help_heading = LONG)]
    pub progress: Option<Duration>,
    /// Save the count in FILE now and then and when stopped, and resume if FILE exists
    #[arg(long, value_name = "FILE", value_parser = parse_checkpoint, help_heading = LONG)]
    pub checkpoint: Option<PathBuf>,
    /// How often to save the checkpoint
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_interval, help_heading = LONG)]
    pub checkpoint_every: Duration,
    /// Do share I of N, with I from 1; `dlx merge` adds up the shards' --json output
    #[arg(long, value_name = "I/N", help_heading = LONG)]
    pub shard: Option<Shard>,
}

#[derive(Args)]
pub struct MergeArgs {
    /// The --json output or the finished checkpoint of each shard; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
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
