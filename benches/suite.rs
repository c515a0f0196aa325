//! Counts the solutions of DLX files with the `dlx` binary, beside plain DFS and other solvers.
//! `cargo bench --bench suite -- --help` lists the choices.

mod instances;
mod measure;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use instances::generate;
use measure::textbook::plain_dfs;
use measure::{DLX, Run, Stopwatch, print_header, print_row};

const ENGINES: [&str; 3] = ["links", "bitset", "sweep"];
/// The instances that are also chessboard problems, which plain DFS can count, with their sides and their queens.
const BOARDS: [(&str, usize, &str); 2] = [("queens-14", 14, "14"), ("k-queens-10-6", 10, "6")];

/// Time `dlx solve` on the benchmark suite, check every count, and print a Markdown table
#[derive(Parser)]
struct Args {
    /// Run only the instances whose names contain one of these
    filters: Vec<String>,
    /// A tab-separated table with the columns `instance`, `solutions` and optionally `peer`. An instance is a file
    /// beside the table, or a name that instances.py knows
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/suite.tsv"))]
    table: PathBuf,
    /// Another solver, run without a shell. It reads the instance from standard input or from the argument `{}`, and
    /// prints a number alone, or "N solutions"
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// The folder with the programs that the table's `peer` column names
    #[arg(long, value_name = "FOLDER")]
    peer_folder: Option<PathBuf>,
    /// Compare `auto` with the named engines, instead of with other solvers
    #[arg(long, conflicts_with_all = ["peer", "peer_folder"])]
    engines: bool,
    /// Threads for dlx. With more than one, times are wall times
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Keep the fastest of this many runs
    #[arg(long, default_value_t = 1)]
    runs: usize,
    /// Give up on a run after this long
    #[arg(long, default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Instance {
    name: String,
    solutions: String,
    peer: Option<String>,
    path: PathBuf,
}

impl Args {
    fn stopwatch(&self) -> Stopwatch {
        Stopwatch { threads: self.threads, timeout: self.timeout }
    }

    fn instances(&self, scratch: &Path) -> Vec<Instance> {
        let table = fs::read_to_string(&self.table)
            .unwrap_or_else(|error| panic!("{}: {error}", self.table.display()));
        let mut rows = table
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let header = rows.next().expect("the table has a header");
        let mut instances = Vec::new();
        for row in rows {
            let field = |title| {
                Some(row.get(header.iter().position(|&column| column == title)?)?.to_string())
            };
            let name = field("instance").expect("a column `instance`");
            if self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter)) {
                let beside = self.table.with_file_name(&name);
                let path = if beside.is_file() { beside } else { generate(&name, scratch) };
                let solutions = field("solutions").expect("a column `solutions`");
                instances.push(Instance { name, solutions, peer: field("peer"), path });
            }
        }
        instances
    }

    fn fastest_run(&self, words: &[&str], instance: &Instance) -> Option<Run> {
        fastest((0..self.runs).map_while(|_| self.stopwatch().run(words, &instance.path)))
    }

    /// A wrong count from `dlx` ends the benchmark. A named engine may decline a problem; `auto` may not.
    fn run_dlx(&self, arguments: &[&str], instance: &Instance) -> Option<Run> {
        let run = self.fastest_run(&[&[DLX], arguments, &["--count"]].concat(), instance)?;
        if run.count.is_none() && arguments.contains(&"--engine") {
            return None;
        }
        assert_eq!(
            run.count.as_ref(),
            Some(&instance.solutions),
            "{} with {arguments:?}",
            instance.name
        );
        Some(run)
    }

    fn run_plain_dfs(&self, side: usize, queens: &str, instance: &Instance) -> Option<Run> {
        let board = tempfile::NamedTempFile::new().expect("a temporary file");
        fs::write(&board, (".".repeat(side) + "\n").repeat(side)).expect("room for the board");
        let run = |_| self.stopwatch().run(&plain_dfs("queen", queens), board.path());
        let run = fastest((0..self.runs).map_while(run))?;
        assert_eq!(run.count.as_ref(), Some(&instance.solutions), "{}", instance.name);
        Some(run)
    }

    /// Another solver may not know colours or bounds, so a wrong count only leaves it out.
    fn run_peer(&self, words: &[&str], instance: &Instance) -> Option<Run> {
        let run = self.fastest_run(words, instance)?;
        if run.count.as_ref() != Some(&instance.solutions) {
            eprintln!("{}: left out {}, whose count is {:?}", instance.name, words[0], run.count);
            return None;
        }
        Some(run)
    }

    fn fastest_peer(&self, instance: &Instance) -> Option<(String, Run)> {
        let path = instance.path.to_string_lossy();
        let named = self
            .peer_folder
            .as_ref()
            .zip(instance.peer.as_ref())
            .map(|(folder, peer)| folder.join(peer));
        let mut commands: Vec<Vec<&str>> =
            named.iter().filter_map(|program| Some(vec![program.to_str()?])).collect();
        for command in &self.peer {
            commands.push(
                command
                    .split_whitespace()
                    .map(|word| if word == "{}" { &path } else { word })
                    .collect(),
            );
        }
        let runs = commands.iter().filter_map(|words| {
            let name = Path::new(words.first()?).file_name()?.to_string_lossy().into_owned();
            Some((name, self.run_peer(words, instance)?))
        });
        runs.min_by(|(_, a), (_, b)| a.seconds.total_cmp(&b.seconds))
    }
}

fn fastest(runs: impl Iterator<Item = Run>) -> Option<Run> {
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn cell(run: &Option<Run>) -> String {
    run.as_ref().map_or("–".into(), Run::time_and_memory)
}

/// A column of ratios between times of this one run.
#[derive(Default)]
struct Ratios(Vec<f64>);

impl Ratios {
    fn add(&mut self, above: &Option<Run>, below: &Option<Run>) -> String {
        let Some((above, below)) = above.as_ref().zip(below.as_ref()) else { return "–".into() };
        let ratio = above.seconds / below.seconds;
        self.0.push(ratio);
        format!("{ratio:.2}×")
    }

    fn print_summary(&self, title: &str) {
        if !self.0.is_empty() {
            let mean =
                (self.0.iter().map(|ratio| ratio.ln()).sum::<f64>() / self.0.len() as f64).exp();
            let (least, most) =
                self.0.iter().fold((f64::MAX, 0.0), |(low, high), &x| (x.min(low), x.max(high)));
            println!(
                "\n{title}: geometric mean {mean:.2}× of {} instances, from {least:.2}× to {most:.2}×.",
                self.0.len()
            );
        }
    }
}

fn compare_with_peers(args: &Args, instances: &[Instance]) {
    let titles = [
        "Instance",
        "`--count --enumerate`",
        "`--count`",
        "Plain DFS",
        "Peer",
        "Its run",
        "Peer ÷ enumerate",
        "Peer ÷ count",
    ];
    let columns = if args.peer.is_empty() && args.peer_folder.is_none() { 4 } else { titles.len() };
    print_header(&titles[..columns]);
    let (mut enumerating, mut counting) = (Ratios::default(), Ratios::default());
    for instance in instances {
        let enumerate = args.run_dlx(&["solve", "--enumerate"], instance);
        let count = args.run_dlx(&["solve"], instance);
        let board = BOARDS.iter().find(|(name, ..)| *name == instance.name);
        let dfs = board.and_then(|&(_, side, queens)| args.run_plain_dfs(side, queens, instance));
        let (peer_name, peer) = args.fastest_peer(instance).unzip();
        let row = [
            instance.name.clone(),
            cell(&enumerate),
            cell(&count),
            cell(&dfs),
            peer_name.unwrap_or("–".into()),
            cell(&peer),
            enumerating.add(&peer, &enumerate),
            counting.add(&peer, &count),
        ];
        print_row(&row[..columns]);
    }
    enumerating.print_summary("Peer ÷ enumerate");
    counting.print_summary("Peer ÷ count");
}

fn compare_engines(args: &Args, instances: &[Instance]) {
    print_header(&[&["Instance", "auto"], &ENGINES[..], &["auto ÷ best"]].concat());
    let mut losses = Ratios::default();
    for instance in instances {
        let auto = args.run_dlx(&["solve"], instance);
        let named = ENGINES.map(|engine| args.run_dlx(&["solve", "--engine", engine], instance));
        let mut row = vec![instance.name.clone(), cell(&auto)];
        row.extend(named.iter().map(cell));
        row.push(losses.add(&auto, &fastest(named.into_iter().flatten())));
        print_row(row);
    }
    losses.print_summary("auto ÷ best");
}

fn main() {
    measure::textbook::answer_if_asked();
    let args = Args::parse();
    // `cargo test --all-targets` runs this too, without `--bench` and unoptimised.
    if !args.bench {
        return;
    }
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let instances = args.instances(scratch.path());
    let timeout = humantime::format_duration(args.timeout);
    println!(
        "Figures are {}, and peak memory. A dash is no answer within {timeout}, or no run.\n",
        args.stopwatch().describe()
    );
    if args.engines {
        compare_engines(&args, &instances)
    } else {
        compare_with_peers(&args, &instances)
    }
}
