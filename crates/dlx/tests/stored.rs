//! Workloads that earlier releases stored. These files are never written anew.
#![cfg(feature = "serde")]

use std::time::Duration;

use dlx::Workload;

const UNFINISHED: &str = include_str!("stored/format-1-unfinished.json");
const FINISHED: &str = include_str!("stored/format-1-finished.json");

fn read(text: &str) -> serde_json::Result<Workload> {
    serde_json::from_str(text)
}

#[test]
fn format_1_resumes_and_merges() {
    let document = dlx::text::read(include_str!("stored/langford-11.dlx")).unwrap();
    let mut workload = read(UNFINISHED).unwrap();
    assert!(!workload.is_finished() && !workload.lower_bound().is_zero());
    document.problem().search().advance(&mut workload, Duration::MAX).unwrap();
    let shards = [workload, read(FINISHED).unwrap()];
    assert_eq!(Workload::merge(&shards).unwrap(), [document.problem().count()]);
}

#[test]
fn a_workload_is_written_as_it_was_read() {
    for text in [UNFINISHED, FINISHED] {
        assert_eq!(serde_json::to_string(&read(text).unwrap()).unwrap(), text.trim_end());
    }
}

#[test]
fn any_changed_digit_is_noticed() {
    for (at, digit) in FINISHED.match_indices(|character: char| character.is_ascii_digit()) {
        let other = if digit == "1" { "2" } else { "1" };
        let changed = [&FINISHED[..at], other, &FINISHED[at + 1..]].concat();
        assert!(read(&changed).is_err(), "{changed}");
    }
}
