//! A BOARD that is a range of sizes.

use serde_json::json;

use crate::harness::{command, dlx, run};

#[test]
fn each_size_gets_the_answer_of_its_own_run() {
    dlx("queens 4..8 --count").prints("4 2\n5 10\n6 4\n7 40\n8 92").says_nothing();
    for (pattern, first, last) in [
        ("queens N --count --up-to-symmetry", 1, 7),
        ("place king N -k max --count", 1, 5),
        ("place rook N --count --distinct --forbid 1,1", 2, 4),
        ("poly bishop N", 1, 4),
        ("tile 3xN domino:any --count", 2, 11),
        ("tile 2xNx2 L3:max --allow-gaps --count", 1, 3),
        ("queens N --count --engine dfs", 5, 5),
    ] {
        let line = |size: usize| {
            format!("{size} {}", dlx(&pattern.replace('N', &size.to_string())).success())
        };
        let expected: String = (first..=last).map(line).collect();
        dlx(&pattern.replace('N', &format!("{first}..{last}"))).prints(expected.trim_end());
    }
}

#[test]
fn one_sweep_gives_each_length_the_answer_of_its_own_run() {
    for (pattern, first, last, is_one_sweep) in [
        ("tile 4xN domino:any --count", 1, 30, true),
        ("tile Nx3 L3:any I3:any --count", 14, 25, true),
        ("tile 2x2xN domino:any --polynomial", 9, 15, true),
        ("tile 1xN domino:any I3:any --count", 70, 79, true),
        ("tile 3xN domino:any 1x1:2 --count", 12, 21, true),
        ("tile 2xN domino:any --allow-gaps --count", 14, 22, true),
        ("tile 4xN L3:7 --allow-gaps --count", 6, 11, true),
        ("place king 4xN -k any --count", 8, 20, true),
        ("place king 5xN -k 9 --count --distinct", 6, 14, true),
        ("place knight Nx3 -k any --dominate --allow-attacks --count", 8, 16, true),
        ("place leap:0,1 4xN -k any --dominate --count", 10, 18, true),
        ("poly king 3xN", 12, 19, true),
        ("tile 4xN domino:24 --count", 10, 12, false),
        ("tile 4xN domino:any --count --wrap columns", 10, 14, false),
        ("place king 4xN -k any --count --forbid 1,-1", 10, 14, false),
        ("place king 4xN -k any --count --require 1,-1", 10, 14, false),
        ("place king 6xN -k max --count", 12, 16, false),
    ] {
        let nodes = |stderr: &str| -> u64 {
            let line = stderr.lines().find_map(|line| line.strip_prefix("nodes: "));
            line.map_or(0, |nodes| nodes.parse().unwrap())
        };
        let (mut expected, mut nodes_apart) = (String::new(), 0);
        for size in first..=last {
            let alone = dlx(&(pattern.replace('N', &size.to_string()) + " --stats --threads 1"));
            expected += &format!("{size} {}", alone.stdout);
            nodes_apart += nodes(&alone.stderr);
        }
        let range =
            dlx(&(pattern.replace('N', &format!("{first}..{last}")) + " --stats --threads 1"));
        assert_eq!(range.stdout, expected, "{pattern}");
        assert_eq!(nodes(&range.stderr) < nodes_apart, is_one_sweep, "{pattern}");
    }
}

#[test]
fn json_and_notes_name_the_size() {
    let kings = dlx("place king 3..4 -k max --count --json").says("size 4: k = 4");
    let expected =
        [json!({"size": 3, "count": "1", "k": 4}), json!({"size": 4, "count": "79", "k": 4})];
    assert_eq!(kings.objects(), expected);
    dlx("poly rook 2..2 --json").prints(r#"{"size":2,"coefficients":["1","4","2"]}"#);
    dlx("tile 2..3 domino:any --count").prints("2 2\n3 0").says("size 3: no solution");
}

#[test]
#[cfg(unix)]
fn lines_come_at_once_and_outlast_a_stop() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let mut range = command("queens 4..40 --count --time-limit 60s");
    let mut child = range.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut lines) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut lines).unwrap();
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    stdout.read_to_string(&mut lines).unwrap();
    let outcome = crate::harness::Outcome::from(child.wait_with_output().unwrap()).fails(3);
    assert!(!outcome.stderr.contains("time limit"), "{outcome:?}");
    dlx(&format!("queens 4..{} --count", 3 + lines.lines().count())).prints(lines.trim_end());
}

#[test]
fn a_time_limit_ends_the_range_without_a_partial_count() {
    dlx("queens 30..40 --count --time-limit 50ms").fails(3).says("time limit");
}

#[test]
fn a_file_with_the_name_of_a_range_is_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("4..12"), "..\n..\n").unwrap();
    let in_folder = |arguments| run(command(arguments).current_dir(&folder), "");
    in_folder("place rook 4..12 --count").prints("2");
    in_folder("place rook 4..12 --unique").prints("multiple");
    in_folder("place rook ../4..5 --count").fails(2).says("cannot read");
}

#[test]
fn bad_ranges_and_senseless_flags_are_refused() {
    for board in [
        "4..",
        "..4",
        "4...8",
        "4..=8",
        "4..8..9",
        "2..3x2..3",
        "4..8y",
        "1.5..8",
        "4..99999999999999999999",
    ] {
        dlx(&format!("queens {board} --count"))
            .fails(2)
            .says("neither a range of sizes nor a file");
    }
    for (arguments, reason) in [
        ("queens 8..4 --count", "write 4..8"),
        ("queens 0..4 --count", "at least 1"),
        ("queens 4..99999 --count", "cells"),
        ("queens 4..8", "`4..8` needs `--count`"),
        ("queens 4..8 --all", "needs `--count`"),
        ("queens 4..8 --frequencies", "needs `--count`"),
        ("queens 4..8 --export", "`--export`"),
        ("queens 4..8 --count --svg range.svg", "`--svg`"),
        ("queens 4..8 --count --shard 1/2", "`--shard`"),
        ("queens 4..8 --count --checkpoint saved.json", "`--checkpoint`"),
        ("queens 4..8 --count --estimate", "`--estimate`"),
        ("queens 4..8 --count --trace", "`--trace`"),
        ("queens 4..8 --count --free o", "board file"),
        ("queens 4..8 --count --require 5,5", "size 4 has no answer"),
        ("poly rook 4..8 --weights -", "`--weights`"),
        ("paths 4..8", "makes no sense for `paths`"),
    ] {
        dlx(arguments).fails(2).says(reason);
    }
}
