//! Times `dlx solve --cheapest` on problems with random costs, beside another solver.
//! `cargo bench --bench cheapest -- --help` lists the choices.

mod instances;
mod measure;

use std::time::Duration;

use clap::Parser;
use measure::{DLX, Run, Stopwatch, print_header, print_row};

/// Instances of instances.py, and their least costs, on which Knuth's dlx5 agrees.
const CASES: [(&str, u64); 6] = [
    ("priced-queens-18", 2413),
    ("priced-queens-22", 2526),
    ("priced-domino-12x12", 2161),
    ("priced-pentomino-6x10", 170),
    ("priced-pentomino-2x5x6", 300),
    ("priced-random-sets", 126),
];

/// Time the search for a cheapest solution, check each cost, and print a Markdown table
#[derive(Parser)]
struct Args {
    /// Another solver, run without a shell. It reads the instance from standard input, and prints the least cost
    /// after the last word "cost"
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Give up on a run after this long
    #[arg(long, default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn reported_cost(run: &Run) -> Option<u64> {
    let (_, rest) = run.output.rsplit_once("cost")?;
    rest.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

fn main() {
    let args = Args::parse();
    // `cargo test --all-targets` runs this too, without `--bench` and unoptimised.
    if !args.bench {
        return;
    }
    let stopwatch = Stopwatch { threads: 1, timeout: args.timeout };
    println!("Cheapest solutions, in {}.\n", stopwatch.describe());
    print_header(&["Instance", "dlx", "Peer", "Ratio"]);
    let scratch = tempfile::tempdir().expect("a temporary folder");
    for (name, cost) in CASES {
        let path = instances::generate(name, scratch.path());
        let time = |words: &[&str]| {
            let run = stopwatch.run(words, &path)?;
            assert_eq!(reported_cost(&run), Some(cost), "{name} by {}", words[0]);
            Some(run)
        };
        let ours = time(&[DLX, "solve", "--cheapest", "--json"]);
        let peer =
            args.peer.as_ref().and_then(|peer| time(&Vec::from_iter(peer.split_whitespace())));
        let ratio = ours
            .as_ref()
            .zip(peer.as_ref())
            .map(|(ours, peer)| format!("{:.1}×", peer.seconds / ours.seconds));
        let cells = [
            ours.as_ref().map(Run::time_and_memory),
            peer.as_ref().map(Run::time_and_memory),
            ratio,
        ];
        print_row(
            [name.to_owned()].into_iter().chain(cells.map(|cell| cell.unwrap_or("–".into()))),
        );
    }
}
