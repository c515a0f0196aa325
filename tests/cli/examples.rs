//! The commands that the help and the manual show do what they say.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::harness::{BINARY, Outcome, commands, dlx, run};
use crate::pages::{ROOT, pages};

/// A home and working folder that holds the repository's examples, with `dlx` on the path.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        symlink(Path::new(ROOT).join("examples"), folder.path().join("examples")).unwrap();
        Self(folder)
    }

    fn run(&self, script: &str) -> Outcome {
        let binaries = Path::new(BINARY).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&self.0).env("HOME", self.0.path());
        shell.env("PATH", format!("{binaries}:{}", env::var("PATH").unwrap()));
        run(shell.env("DLX_THREADS", "1").env_remove("CLICOLOR_FORCE"), "")
    }
}

#[test]
fn the_examples_in_the_help_run() {
    let shell = Shell::new();
    for (name, text) in [
        ("board.txt", "X.....\n......\n......\n......\n......\n"),
        ("problem.dlx", "a b\na\nb\n"),
        ("stars.toml", include_str!("../../examples/star-battle.toml")),
    ] {
        fs::write(shell.0.path().join(name), text).unwrap();
    }
    for command in commands().into_iter().chain([String::new()]) {
        let help = dlx(&format!("{command} --help"));
        let (_, examples) = help.success().split_once("Examples:\n").unwrap();
        for line in examples.lines() {
            // Two spaces part an example from its description.
            let example = line.trim().split("  ").next().unwrap();
            let outcome = shell.run(example);
            assert!(!outcome.success().is_empty() || command == "man", "{example}");
        }
    }
}

/// In a `console` block, a line that starts with `$ ` is a command, and the lines up to the next are all its output.
#[test]
fn the_manual_shows_real_output() {
    let mut checked = 0;
    for (page, text) in pages() {
        let shell = Shell::new();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (script, expected) = example.split_once('\n').unwrap_or((example, ""));
            let outcome = shell.run(&format!("({script}\n) 2>&1"));
            assert_eq!(outcome.stdout.trim_end(), expected, "{}: {script}", page.display());
            checked += 1;
        }
    }
    assert!(checked >= 20);
}
