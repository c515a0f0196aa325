//! `--cheapest`, `:max`, `-k max` and `-k min`, finished and stopped.

use std::fs;

use serde_json::Value;

use crate::harness::{Outcome, command, dlx, piped, run};
use crate::solve::Cover;

const PRICED_QUEENS: &str = "version = 1\nboard = 24\ndominate = true\n\
    [[piece]]\nmoves = 'queen'\nmay_attack = 'all'\ncount = 'any'\ncost = 3";

/// Optimisations that find a solution at once and could never prove one optimal: their input, their
/// arguments, and the name of what they optimise.
pub const ENDLESS: [(&str, &str, &str); 4] = [
    (PRICED_QUEENS, "puzzle --cheapest", "cost"),
    ("", "queens 24 -k min --dominate --allow-attacks", "k"),
    ("", "place queen 8x8x8 -k max", "k"),
    ("", "tile 23 U5:max --allow-gaps", "k"),
];

/// Stops a run later and later, until even a busy machine has found some solution.
pub fn once_it_has_a_best(stop_after: impl Fn(&str) -> Outcome) -> Outcome {
    let mut outcomes = ["0.3s", "1s", "5s", "30s"].into_iter().map(stop_after);
    let has_best = |outcome: &Outcome| {
        assert_eq!(outcome.status, Some(3), "{outcome:#?}");
        outcome.stderr.contains("is unproven")
    };
    outcomes.find(has_best).expect("a solution is easy to find")
}

fn costs(solutions: &[Value]) -> Vec<u64> {
    solutions.iter().map(|solution| solution["cost"].as_u64().unwrap()).collect()
}

fn sorted(solutions: &[Value]) -> Vec<String> {
    let mut lines: Vec<_> = solutions.iter().map(Value::to_string).collect();
    lines.sort_unstable();
    lines
}

/// Returns how many solutions are optimal.
fn compare_with_listing(input: &str, problem: &str) -> usize {
    let ask = |flags: &str| piped(input, &format!("{problem} --json {flags}"));
    let mut all = ask("--all").objects();
    all.sort_by_key(|solution| solution["cost"].as_u64());
    let optimal = &all[..all.partition_point(|solution| solution["cost"] == all[0]["cost"])];
    for engine in ["auto", "learn"] {
        let outcome = ask(&format!("--cheapest --limit 4 --engine {engine}"));
        let mut found = outcome.objects();
        assert_eq!(outcome.status, Some(all.is_empty().into()), "{input}");
        assert!(found.iter().all(|solution| all.contains(solution)), "{input}");
        found.dedup();
        assert_eq!(costs(&found), costs(&all[..all.len().min(4)]), "{input}");
    }
    assert_eq!(sorted(&ask("--cheapest --all").objects()), sorted(optimal), "{input}");
    assert_eq!(
        costs(&ask("--cheapest --all --limit 2").objects()),
        costs(&optimal[..optimal.len().min(2)])
    );
    assert_eq!(
        ask("--cheapest --count").objects()[0]["count"],
        optimal.len().to_string(),
        "{input}"
    );
    optimal.len()
}

#[test]
fn the_cheapest_solutions_head_the_sorted_listing() {
    let compare = |seed| compare_with_listing(&Cover::random(seed).text(), "solve");
    let ties: Vec<_> = (0..24).map(compare).collect();
    assert!(
        ties.contains(&0) && ties.contains(&1) && ties.iter().any(|&ties| ties > 1),
        "{ties:?}"
    );
    compare_with_listing("", "puzzle examples/assignment.toml");
    assert_eq!(compare_with_listing(&PRICED_QUEENS.replace("24", "3"), "puzzle"), 1);
}

#[test]
fn the_cheapest_come_in_order_and_can_be_counted() {
    let outcome = piped("a b\na b |7\na |1\nb |2\nb |4\n", "solve --cheapest --limit 3 --json");
    assert_eq!(costs(&outcome.objects()), [3, 5, 7]);
    let tied = "a b\na b |3\na |1\nb |2\nb |4\n";
    piped(tied, "solve --cheapest --count").prints("2").says("cost = 3");
    piped(tied, "solve --cheapest --count --json").prints(r#"{"count":"2","cost":3}"#);
    assert_eq!(piped(tied, "solve --cheapest --all").solutions(), ["a b |3", "a |1\nb |2"]);
    dlx("puzzle examples/soma.toml --cheapest --count").fails(2).says("needs costs");
}

/// The most T-tetrominoes in a square are OEIS A256535.
#[test]
fn the_most_copies_are_reported_as_k_is() {
    for (side, most) in [(3, 1), (5, 5), (13, 41)] {
        let outcome =
            dlx(&format!("tile {side} T4:max --allow-gaps --json")).says(&format!("k = {most}\n"));
        let [tiling] = &outcome.objects()[..] else { panic!("{outcome:#?}") };
        assert_eq!(
            (tiling["pieces"].as_array().unwrap().len(), &tiling["k"]),
            (most, &most.into())
        );
    }
    for flags in ["--count", "--unique", "--forced", "--count --up-to-symmetry", "--why"] {
        let tile = |count| dlx(&format!("tile 5 T4:{count} --allow-gaps {flags}"));
        assert_eq!(tile("max").success(), tile("5").success());
    }
    let shard =
        |index| dlx(&format!("tile 5 T4:max --allow-gaps --count --json --shard {index}/2"));
    let whole = dlx("tile 5 T4:max --allow-gaps --count --json");
    assert_eq!(
        piped(shard(1).stdout + &shard(2).stdout, "merge --json").says("k = 5").success(),
        whole.success()
    );

    let file = "version = 1\nboard = 4\n[[piece]]\nmoves = 'king'\ncount = 'max'";
    piped(file, "puzzle --count --json").prints(r#"{"count":"79","k":4}"#);
    dlx("tile 3 T4:max").fails(1).says("no solution");
    dlx("tile 3 T4:max --count").prints("0");
    assert_eq!(dlx("tile 3 T4:max --why").status, Some(1));
}

#[test]
fn only_the_kinds_with_max_count_towards_k() {
    dlx("tile 3 T4:max monomino:any").says("k = 1\n").success();
    let problem = "tile 23 U5:max X5:2 --allow-gaps --json";
    let stopped = once_it_has_a_best(|time| dlx(&format!("{problem} --time-limit {time}")));
    let best = &stopped.objects()[0];
    assert_eq!(best["k"], best["pieces"].as_array().unwrap().len() - 2);
}

#[test]
fn a_stopped_optimisation_prints_its_best_solution_as_unproven() {
    for (input, problem, name) in ENDLESS {
        let folder = tempfile::tempdir().unwrap();
        let outcome = once_it_has_a_best(|time| {
            let arguments = format!("{problem} --json --quiet --svg best.svg --time-limit {time}");
            run(command(&arguments).current_dir(&folder), input)
        });
        let [best] = &outcome.objects()[..] else { panic!("{outcome:#?}") };
        let (value, bound) = (best[name].as_u64().unwrap(), best["bound"].as_u64().unwrap());
        let pieces = best.get("pieces").unwrap_or(&best["cells"]).as_array().unwrap().len() as u64;
        assert_eq!(value, if name == "cost" { 3 * pieces } else { pieces });
        assert_eq!((&best["optimal"], bound > value), (&false.into(), problem.contains("max")));
        let outcome =
            outcome.says(&format!("{name} = {value}, is unproven: the bound is {bound}\n"));
        assert!(!outcome.stderr.contains("at least"));
        assert!(fs::read_to_string(folder.path().join("best.svg")).unwrap().starts_with("<svg"));
    }
}

#[test]
fn a_count_or_a_listing_of_unproven_optima_prints_nothing() {
    for ((input, problem, _), flag) in
        ENDLESS.into_iter().zip(["--count", "--all", "--count", "--unique"])
    {
        let outcome = once_it_has_a_best(|time| {
            piped(input, &format!("{problem} {flag} --time-limit {time}"))
        });
        assert!(!outcome.fails(3).says("the bound is").stderr.contains("at least"));
    }
}

#[test]
fn the_sweep_finds_an_optimum_alone() {
    let costs = "a b c\na b |9\na |3\nb |4\nc |1\nb c |6\n";
    for (input, problem, value) in [
        (costs, "solve --cheapest", "cost"),
        ("", "place king 5x6 -k max --require 2,2", "k"),
        ("", "place knight 4x5 -k min --dominate", "k"),
        ("", "place queen 4 -k max --dominate", "k"),
        ("", "tile 4x5 T4:max --allow-gaps", "k"),
        ("", "tile 4 domino:max", "k"),
    ] {
        let ask = format!("{problem} --json --engine sweep --stats");
        let swept = piped(input, &ask).says("sweep").objects();
        let optimal = piped(input, &format!("{problem} --json --all")).objects();
        assert!(swept[0][value].is_u64() && optimal.contains(&swept[0]), "{problem}: {swept:?}");
    }
    dlx("place king 4 -k max --count --engine sweep --stats").prints("79").says("method: sweep\n");
    dlx("place king 4 -k max --require 1,1 --require 2,2 --engine sweep").fails(1).says("attack");
    dlx("tile 3 T4:max --engine sweep").fails(1);
    for several in ["--all", "--count", "--limit 2"] {
        piped(costs, &format!("solve --cheapest --engine sweep {several}"))
            .fails(2)
            .says("one cheapest");
    }
}
