//! The commands that the help and the manual show do what they say.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::harness::{BINARY, Outcome, dlx, run};

fn shell(script: &str) -> Outcome {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    run(Command::new("sh").args(["-c", script]).env("PATH", path).env("DLX_THREADS", "1"), "")
}

#[test]
fn the_examples_in_the_help_run() {
    for command in [
        "solve", "place", "queens", "poly", "judge", "tile", "sudoku", "puzzle", "paths",
        "distance", "merge",
    ] {
        let help = dlx(&format!("{command} --help"));
        let (_, examples) = help.success().split_once("Examples:\n").unwrap();
        for example in examples.lines() {
            assert_ne!(shell(example).success(), "", "{example}");
        }
    }
}

/// In a `console` block, a line that starts with `$ ` is a command, and the lines up to the next are all its output.
#[test]
fn the_manual_shows_real_output() {
    for page in [
        "README.md",
        "docs/cli.md",
        "docs/formats.md",
        "docs/puzzles.md",
        "docs/modelling.md",
        "docs/long-runs.md",
    ] {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page))
            .unwrap()
            .replace("\r\n", "\n");
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (script, expected) = example.split_once('\n').unwrap();
            assert_eq!(
                shell(&format!("({script}) 2>&1")).stdout.trim_end(),
                expected,
                "{page}: {script}"
            );
        }
    }
}
