//! `--shard` and `dlx merge`.

use std::fs;

use crate::harness::{Outcome, command, dlx, piped, run};

fn shards(arguments: &str, count: u32) -> Vec<String> {
    let shard = |index| format!("{arguments} --json --shard {index}/{count} --threads {index}");
    (1..=count).map(|index| dlx(&shard(index)).success().to_owned()).collect()
}

/// Merges files named `a`, `b`, …
fn merge(texts: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command("merge");
    for (name, text) in ('a'..).map(String::from).zip(texts) {
        fs::write(folder.path().join(&name), text).unwrap();
        command.arg(name);
    }
    run(command.current_dir(&folder), "")
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn merged_shards_print_what_the_whole_run_does() {
    for arguments in [
        "queens 12 --count",
        "queens 3 --count",
        "queens 8 --count --enumerate --distinct",
        "queens 6 -k any --count --distinct",
        "queens 8 --count --require 1,1 --require 2,2",
        "place king 4 -k max --count",
        "place rook 9 --count",
        "poly queen 3",
        "poly queen 7 --require 2,3 --distinct",
        "poly knight 4 --engine links",
        "tile 6 domino:any --count",
        "tile 9 domino:any --count",
    ] {
        let results = shards(arguments, 3).concat();
        for style in ["", "--json"] {
            let whole = dlx(&format!("{arguments} {style}"));
            assert_eq!(
                piped(&results, &format!("merge {style}")).success(),
                whole.success(),
                "{arguments}"
            );
        }
    }
}

#[test]
fn listings_are_split_and_joined() {
    for arguments in
        ["queens 8 --all", "queens 8 --all --up-to-symmetry", "tile 4 domino:any --all"]
    {
        let merged = piped(shards(arguments, 4).concat(), "merge");
        let whole = dlx(&format!("{arguments} --json"));
        assert_eq!(sorted_lines(merged.success()).len(), sorted_lines(whole.success()).len());
        if !arguments.contains("symmetry") {
            assert_eq!(sorted_lines(merged.success()), sorted_lines(whole.success()));
        }
    }
    piped(shards("queens 3 --all", 2).concat(), "merge").fails(1).says("no solution");
}

#[test]
fn merge_names_what_is_wrong() {
    let [one, two, three] = &shards("queens 9 --count", 3)[..] else { panic!() };
    merge(&[three, one, two]).prints("352");
    merge(&[one]).fails(2).says("missing shards: 2/3, 3/3");
    merge(&[one, two, three, two]).fails(2).says("repeated shard: b (2/3), d (2/3)");
    for other in
        ["queens 8 --count", "queens 9 --count --distinct", "queens 9 --count --engine links"]
    {
        merge(&[&shards(other, 3)[0], two, three]).fails(2).says("foreign shards: a (1/3)");
    }
    merge(&[include_str!("stored/queens.json")]).fails(2).says("unfinished shards: a (2/3)");
    merge(&[one, "", three]).fails(2).says("b: it is unfinished");
    merge(&[one, "352\n", three]).fails(2).says("b: it is damaged, or was not written by dlx");
}

#[test]
fn merge_refuses_a_listing_that_is_cut_or_changed() {
    let (one, two) = (include_str!("stored/listing-1.json"), include_str!("stored/listing-2.json"));
    let (first_line, rest) = two.split_once('\n').unwrap();
    merge(&[one, first_line]).fails(2).says("b: it is unfinished");
    merge(&[one, rest]).fails(2).says("b: it is damaged");
    merge(&[one, &two.replacen("[1,", "[2,", 1)]).fails(2).says("b: it is damaged");
    let resaved = format!("\u{feff}{}\r\n", two.replace('\n', "\r\n"));
    assert_eq!(merge(&[one, &resaved]).success(), merge(&[one, two]).success());
}

#[test]
fn shards_of_format_1_merge() {
    merge(&[include_str!("stored/count-1.json"), include_str!("stored/count-2.json")])
        .prints("79")
        .says("k = 4");
    let merged = merge(&[
        include_str!("stored/polynomial-1.json"),
        include_str!("stored/polynomial-2.json"),
    ]);
    assert_eq!(merged.success(), dlx("poly queen 7 --distinct").success());
    let merged =
        merge(&[include_str!("stored/listing-1.json"), include_str!("stored/listing-2.json")]);
    assert_eq!(
        sorted_lines(merged.success()),
        sorted_lines(dlx("queens 6 --all --json").success())
    );
}

#[test]
fn what_cannot_be_split_says_so() {
    dlx("place rook 5 --count --shard 2/2").prints("0").says("shard 1 does all the work");
    dlx("queens 8 --count --up-to-symmetry --shard 1/2").fails(2).says("cannot be split");
    for flags in ["--shard 1/2", "--all --limit 3 --shard 1/2", "--all --checkpoint file"] {
        dlx(&format!("queens 8 {flags}")).fails(2);
    }
    for shard in ["0/2", "3/2", "2", "1/0", "1/100001"] {
        dlx(&format!("queens 8 --count --shard {shard}")).fails(2).says("such as 3/64");
    }
}
