//! The commands that describe the program itself.

use std::path::PathBuf;

use clap::{Subcommand, ValueHint};
use clap_complete::Shell;

#[derive(Subcommand)]
pub enum Manual {
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "\
Load it from the shell's start-up file:
  bash, in ~/.bashrc:                  eval \"$(dlx completions bash)\"
  zsh, in ~/.zshrc after compinit:     eval \"$(dlx completions zsh)\"
  fish, in ~/.config/fish/config.fish: dlx completions fish | source

Examples:
  dlx completions bash")]
    Completions {
        /// The shell that will run the script
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the man page, or write one for each command
    #[command(after_help = "\
Examples:
  dlx man > dlx.1
  dlx man --into ~/.cargo/share/man/man1")]
    Man {
        /// Write dlx.1, dlx-solve.1 and the others into this folder, which is made if need be
        #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
        into: Option<PathBuf>,
    },
}
