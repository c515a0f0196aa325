//! Runs the binary and checks what it printed.

use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::process::{Command, Output};
use std::sync::{Arc, Once};

use serde_json::Value;
use signal_hook::consts::SIGINT;
use signal_hook::flag::register_conditional_default;

pub const BINARY: &str = env!("CARGO_BIN_EXE_dlx");

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// `arguments` are split at spaces.
pub fn command(arguments: &str) -> Command {
    // A child inherits an ignored SIGINT, but not a handler. So the tests also pass as a background job.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| _ = register_conditional_default(SIGINT, Arc::new(true.into())).unwrap());
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env("DLX_THREADS", "1").env_remove("CLICOLOR_FORCE");
    command
}

pub fn dlx(arguments: &str) -> Outcome {
    piped("", arguments)
}

pub fn piped(input: impl AsRef<[u8]>, arguments: &str) -> Outcome {
    run(&mut command(arguments), input)
}

/// Runs under a shell's `ulimit`, such as `-v 1000`.
#[cfg(unix)]
pub fn under_ulimit(limit: &str, arguments: &str) -> Command {
    let script = format!("ulimit {limit}; exec \"$0\" \"$@\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, BINARY]).args(arguments.split_whitespace());
    command.env("DLX_THREADS", "1").env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    command.stdin(stdin).output().unwrap().into()
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Outcome {
    /// Status 0; gives standard output.
    #[track_caller]
    pub fn success(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:#?}");
        &self.stdout
    }

    /// Status 0, and exactly these lines.
    #[track_caller]
    pub fn prints(self, lines: &str) -> Self {
        assert_eq!(self.success(), format!("{lines}\n"), "{self:#?}");
        self
    }

    /// This status, and nothing on standard output.
    #[track_caller]
    pub fn fails(self, status: i32) -> Self {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "expected {words:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says_nothing(self) {
        assert_eq!(self.stderr, "");
    }

    /// Each line of standard output as JSON, whatever the status.
    #[track_caller]
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The solutions of a listing in text, sorted.
    #[track_caller]
    pub fn solutions(&self) -> Vec<&str> {
        let mut solutions: Vec<_> = self.success().trim_end().split("\n\n").collect();
        assert!(!solutions.contains(&""), "{self:#?}");
        solutions.sort_unstable();
        solutions
    }
}

/// The names of the commands, as `dlx --help` lists them.
pub fn commands() -> Vec<String> {
    let help = dlx("--help");
    let (_, list) = help.success().split_once("Commands:\n").unwrap();
    let rows = list.lines().take_while(|row| !row.is_empty()).filter(|row| !row.starts_with("   "));
    let names = rows.map(|row| row.split_whitespace().next().unwrap().to_owned());
    let names: Vec<_> = names.filter(|name| name != "help").collect();
    assert!(names.iter().any(|name| name == "solve"), "{list}");
    names
}

/// The long flags that a text names.
pub fn flags(text: &str) -> BTreeSet<&str> {
    text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-')
        .filter(|word| {
            word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        })
        .collect()
}

/// The flags that a command's help lists.
pub fn flags_of(command: &str) -> BTreeSet<String> {
    let help = dlx(&format!("{command} --help"));
    let rows = help.success().lines().filter(|row| row.trim_start().starts_with('-'));
    let spellings = rows.map(|row| row.trim_start().split("  ").next().unwrap());
    let listed: BTreeSet<String> = spellings.flat_map(flags).map(Into::into).collect();
    assert!(listed.contains("--help"), "{help:#?}");
    listed
}
