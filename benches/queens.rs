//! Times the count of queens beside plain DFS, on full boards and boards with holes.
//! `cargo bench --bench queens -- --help` lists the choices.

mod measure;

use std::fs;
use std::time::Duration;

use clap::Parser;
use measure::textbook::plain_dfs;
use measure::{DLX, Stopwatch, print_header, print_row};

/// Rows, columns, the percentage of cells blocked, and k.
const CASES: [(usize, usize, u8, &str); 11] = [
    (15, 15, 0, "15"),
    (16, 16, 0, "16"),
    (17, 17, 0, "17"),
    (18, 18, 0, "18"),
    (16, 16, 10, "16"),
    (18, 18, 30, "18"),
    (20, 20, 50, "20"),
    (15, 15, 10, "14"),
    (14, 14, 10, "7"),
    (13, 13, 10, "any"),
    (10, 18, 10, "10"),
];

/// Time dlx and plain DFS on the same queens problems, and print a Markdown table
#[derive(Parser)]
struct Args {
    /// Run only the cases whose names contain one of these
    filters: Vec<String>,
    /// Give up on a count after this long
    #[arg(long, default_value = "20s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Threads for dlx. With more than one, times are wall times
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The same board on every run.
fn random_board(rows: usize, columns: usize, blocked_percentage: u8) -> String {
    let mut random = fastrand::Rng::with_seed((rows * columns) as u64);
    let mut cell = |_| if random.u8(..100) < blocked_percentage { 'X' } else { '.' };
    (0..rows).map(|_| (0..columns).map(&mut cell).collect::<String>() + "\n").collect()
}

fn main() {
    measure::textbook::answer_if_asked();
    let args = Args::parse();
    // `cargo test --all-targets` runs this too, without `--bench` and unoptimised.
    if !args.bench {
        return;
    }
    let stopwatch = Stopwatch { threads: args.threads, timeout: args.timeout };
    println!("Counts of queens, in {}.\n", stopwatch.describe());
    print_header(&["Board", "Count", "Plain DFS", "dlx", "Ratio"]);
    let board = tempfile::NamedTempFile::new().expect("a temporary file");
    for (rows, columns, blocked, k) in CASES {
        let name = format!("{rows}x{columns}, {blocked}% blocked, k = {k}");
        if !args.filters.is_empty() && !args.filters.iter().any(|filter| name.contains(filter)) {
            continue;
        }
        fs::write(&board, random_board(rows, columns, blocked)).expect("room for the board");
        let runs = [
            stopwatch.run(&plain_dfs("queen", k), board.path()),
            stopwatch.run(&[DLX, "place", "queen", "-", "-k", k, "--count"], board.path()),
        ];
        let counts: Vec<_> = runs.iter().flatten().map(|run| run.count.as_deref()).collect();
        assert!(
            counts.iter().all(|&count| count.is_some() && count == counts[0]),
            "{name}: {counts:?}"
        );
        let mut row = vec![name, counts.first().copied().flatten().unwrap_or("–").to_owned()];
        row.extend(
            runs.iter().map(|run| run.as_ref().map_or("–".into(), |run| run.time_and_memory())),
        );
        row.push(match &runs {
            [Some(dfs), Some(auto)] => format!("{:.0}×", dfs.seconds / auto.seconds),
            _ => "–".into(),
        });
        print_row(row);
    }
}
