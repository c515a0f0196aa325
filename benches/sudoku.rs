//! Solves files of sudokus with the `dlx` binary on one thread, beside another solver. Also
//! generates sudokus through the library.
//! `cargo bench --bench sudoku -- --help` lists the choices.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use dlx::Limits;
use dlx_puzzles::Sudoku;
use tempfile::NamedTempFile;
use wait4::Wait4;

const GENERATED: u64 = 100;

/// Time `dlx sudoku`, check that the peer gives the same answers, and print a Markdown table. Time the
/// generation of sudokus too
#[derive(Parser)]
struct Args {
    /// Files with one puzzle a line, each with one solution
    files: Vec<PathBuf>,
    /// Another solver, run without a shell. It reads puzzles from standard input and prints one solution a line, or
    /// with the argument `--unique` one of none, unique and multiple
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Keep the fastest of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The answers, and how many came in a second of CPU time.
fn solve(words: &[&str], flags: &[&str], file: &Path, runs: u8) -> (String, f64) {
    let run = |_| {
        let output = NamedTempFile::new().expect("a temporary file");
        let usage = Command::new(words[0])
            .args([&words[1..], flags].concat())
            .env("DLX_THREADS", "1")
            .stdin(File::open(file).unwrap_or_else(|error| panic!("{}: {error}", file.display())))
            .stdout(output.reopen().expect("the temporary file"))
            .spawn()
            .and_then(|mut child| child.wait4())
            .unwrap_or_else(|error| panic!("{}: {error}", words[0]));
        assert!(usage.status.success(), "{} failed on {}", words[0], file.display());
        let answers = fs::read_to_string(output).expect("the answers");
        let rate = answers.lines().count() as f64
            / (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
        (answers, rate)
    };
    (0..runs).map(run).max_by(|a, b| a.1.total_cmp(&b.1)).expect("at least one run")
}

/// The time to generate minimal 9×9 sudokus on one thread. They are checked afterwards.
fn generate() -> Duration {
    let empty = Sudoku::new(3, 3, vec![0; 81]).expect("an empty grid");
    let (limits, start) = (Limits::default().threads(1), Instant::now());
    let generate = |seed| empty.generate(seed, &limits).expect("no limit").expect("a solution");
    let sudokus: Vec<_> = (0..GENERATED).map(generate).collect();
    let time = start.elapsed();
    assert!(sudokus.iter().all(|sudoku| sudoku.problem().count() == 1), "a sudoku is not unique");
    time
}

fn main() {
    let args = Args::parse();
    let time = (0..args.runs).map(|_| generate()).min().expect("at least one run");
    println!("Generating {GENERATED} minimal 9×9 sudokus takes {:.3} s.\n", time.as_secs_f64());
    if args.files.is_empty() {
        return println!("Solving needs puzzles: cargo bench --bench sudoku -- --help");
    }
    println!("| Puzzles a second | Question | dlx | Peer | Ratio |\n|---|---|--:|--:|--:|");
    for file in &args.files {
        for (question, flags) in [("solve", &[][..]), ("--unique", &["--unique"])] {
            let (answers, rate) =
                solve(&[env!("CARGO_BIN_EXE_dlx"), "sudoku"], flags, file, args.runs);
            assert!(
                flags.is_empty() || answers.lines().all(|answer| answer == "unique"),
                "a puzzle is not unique"
            );
            let peer = args.peer.as_ref().map_or("|".into(), |peer| {
                let (expected, peer_rate) =
                    solve(&peer.split_whitespace().collect::<Vec<_>>(), flags, file, args.runs);
                assert!(answers == expected, "the answers to {} differ", file.display());
                format!("{peer_rate:.0} | {:.1}×", rate / peer_rate)
            });
            let name = file.file_name().unwrap_or_default().display();
            println!("| {name} | {question} | {rate:.0} | {peer} |");
        }
    }
}
