//! The commands, and the arguments that describe their problems.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

#[derive(Subcommand)]
pub enum Command {
    /// Solve an exact-cover problem, given as DLX text or a 0/1 matrix
    #[command(after_help = "\
DLX text names the items on its first line, the secondary ones after a `|`. Each later line is an option.

Examples:
  printf 'a b c\\na b\\nc\\nb c\\n' | dlx solve
  printf 'a 1:2|b | x\\na x:red\\nb x:red\\nb\\n' | dlx solve --all --json
  printf '1 0 1\\n0 1 0\\n' | dlx solve --format matrix --count")]
    Solve(SolveArgs),
}

#[derive(Args)]
pub struct SolveArgs {
    /// The problem; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// How the problem is written [default: dlx]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// The matrix's last N columns are optional
    #[arg(long, value_name = "N")]
    pub secondary: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Dlx,
    Matrix,
}
