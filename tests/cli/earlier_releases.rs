//! Runs that earlier releases stored. Each folder of `stored/` is named after the commit that wrote
//! its files, and each file has a finished first shard and the checkpoint of an unfinished second.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::harness::{command, piped, run};

/// The name, the arguments and the total of each run.
fn runs() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = include_str!("stored/runs.tsv").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| Vec::from_iter(row.split('\t')).try_into().unwrap())
}

/// Returns how many runs the release has stored.
fn resume_and_merge(release: &str) -> usize {
    let (folder, mut stored) = (tempdir().unwrap(), 0);
    let checkpoint = folder.path().join("run.json");
    for [name, arguments, total] in runs() {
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
    assert_eq!(resume_and_merge("30f31da"), runs().count() - 7);
}

#[test]
fn the_runs_with_rules_and_lattices_resume_and_merge() {
    assert_eq!(resume_and_merge("133b8e9"), runs().count());
}
