//! Finds, for each piece, the largest n for which plain DFS and `dlx` count the placements of n pieces on an n×n board
//! in the same time. `cargo bench --bench reach -- --help` lists the choices.

mod measure;

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use clap::Parser;
use measure::textbook::plain_dfs;
use measure::{DLX, Run, Stopwatch, print_header, print_row};

const PIECES: [&str; 7] = ["rook", "bishop", "queen", "king", "knight", "amazon", "nightrider"];
const BLOCKED_PERCENTAGES: [u8; 2] = [0, 30];

/// Find the largest board that plain DFS and dlx count in the same time, and print a Markdown table
#[derive(Parser)]
struct Args {
    /// Run only the pieces whose names contain one of these
    filters: Vec<String>,
    /// The time for one count
    #[arg(long, default_value = "1s", value_parser = humantime::parse_duration)]
    budget: Duration,
    /// Try no larger n than this
    #[arg(long, default_value_t = 500)]
    largest: usize,
    /// Threads for dlx. With more than one, times are wall times
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The same board for the same size, on every run.
fn random_board(n: usize, blocked_percentage: u8) -> String {
    let mut random = fastrand::Rng::with_seed(n as u64);
    let mut row = |_| {
        (0..n)
            .map(|_| if random.u8(..100) < blocked_percentage { 'X' } else { '.' })
            .collect::<String>()
    };
    (0..n).map(&mut row).collect::<Vec<_>>().join("\n")
}

impl Args {
    fn stopwatch(&self) -> Stopwatch {
        // The budget decides; the margin lets a run that shares its core use up that much CPU time.
        Stopwatch { threads: self.threads, timeout: self.budget.mul_f64(1.25) }
    }

    /// The runs that finished within the budget, by n. Steps grow with n, and are halved after the first miss.
    fn climb(&self, piece: &str, blocked_percentage: u8, engine: &str) -> BTreeMap<usize, Run> {
        let board = tempfile::NamedTempFile::new().expect("a temporary file");
        let mut finished = BTreeMap::new();
        let (mut reached, mut missed) = (0, self.largest + 1);
        while reached + 1 < missed {
            let step =
                if missed > self.largest { 1 + reached / 12 } else { (missed - reached) / 2 };
            let n = (reached + step).min(missed - 1);
            fs::write(&board, random_board(n, blocked_percentage)).expect("room for the board");
            let words = match engine {
                "dfs" => plain_dfs(piece, &n.to_string()),
                _ => [DLX, "place", piece, "-", "--count"].map(String::from).into(),
            };
            match self.stopwatch().run(&words, board.path()) {
                Some(run) if run.seconds <= self.budget.as_secs_f64() => {
                    assert!(run.count.is_some(), "{engine} gave no count for {piece}, n = {n}");
                    finished.insert(n, run);
                    reached = n;
                }
                _ => missed = n,
            }
        }
        finished
    }

    fn cell(&self, finished: &BTreeMap<usize, Run>) -> String {
        finished.last_key_value().map_or("–".into(), |(&n, run)| {
            format!(
                "**{n}{}** ({})",
                if n == self.largest { "+" } else { "" },
                run.time_and_memory()
            )
        })
    }
}

fn main() {
    measure::textbook::answer_if_asked();
    let args = Args::parse();
    // `cargo test --all-targets` runs this too, without `--bench` and unoptimised.
    if !args.bench {
        return;
    }
    let (budget, clock) = (humantime::format_duration(args.budget), args.stopwatch().describe());
    println!("The largest n for which n pieces on n×n are counted within {budget} of {clock}.\n");
    let mut titles = vec!["Piece".to_owned()];
    for percentage in BLOCKED_PERCENTAGES {
        titles
            .extend(["Plain DFS", "dlx"].map(|solver| format!("{solver}, {percentage}% blocked")));
    }
    print_header(&titles);
    for piece in PIECES {
        if !args.filters.is_empty() && !args.filters.iter().any(|filter| piece.contains(filter)) {
            continue;
        }
        let mut row = vec![piece.to_owned()];
        for percentage in BLOCKED_PERCENTAGES {
            let [dfs, auto] = ["dfs", "auto"].map(|engine| args.climb(piece, percentage, engine));
            for (n, run) in &auto {
                assert!(
                    dfs.get(n).is_none_or(|other| other.count == run.count),
                    "the counts differ: {piece}, n = {n}"
                );
            }
            row.extend([args.cell(&dfs), args.cell(&auto)]);
        }
        print_row(row);
    }
}
