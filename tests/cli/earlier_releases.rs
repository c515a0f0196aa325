//! Runs that earlier releases stored. A folder of `stored/` is named after the commit that wrote its
//! files, or after their kind. Each file has a finished first shard and the checkpoint of an unfinished second.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::harness::{command, piped, run};

const RUNS: &str = include_str!("stored/runs.tsv");

/// The name, the arguments and the total of each run.
fn runs(table: &str) -> impl Iterator<Item = [&str; 3]> {
    let rows = table.lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| Vec::from_iter(row.split('\t')).try_into().unwrap())
}

/// Returns how many runs the release has stored.
fn resume_and_merge(release: &str, table: &str) -> usize {
    let (folder, mut stored) = (tempdir().unwrap(), 0);
    let checkpoint = folder.path().join("run.json");
    for [name, arguments, total] in runs(table) {
        let file = Path::new("tests/cli/stored").join(release).join(format!("{name}.json"));
        let Ok(shards) = fs::read_to_string(file) else { continue };
        let (first, second) = shards.split_once('\n').unwrap();
        piped(&shards, "merge").fails(2).says("unfinished shards");
        fs::write(&checkpoint, second).unwrap();
        // The second run reads what the first has saved.
        for _ in 0..2 {
            run(command(arguments).args(["--shard", "2/2", "--checkpoint"]).arg(&checkpoint), "")
                .success();
        }
        let finished = fs::read_to_string(&checkpoint).unwrap();
        piped(format!("{first}\n{finished}"), "merge").prints(total);
        stored += 1;
    }
    stored
}

#[test]
fn the_runs_of_the_first_release_resume_and_merge() {
    // That release had no rules, marks, lattices or count `max`.
    assert_eq!(resume_and_merge("30f31da", RUNS), runs(RUNS).count() - 7);
}

#[test]
fn the_runs_with_rules_and_lattices_resume_and_merge() {
    assert_eq!(resume_and_merge("133b8e9", RUNS), runs(RUNS).count());
}

#[test]
fn the_tables_of_stored_sweeps_resume_and_merge() {
    let table = include_str!("stored/sweeps.tsv");
    assert_eq!(resume_and_merge("sweeps", table), runs(table).count());
}
