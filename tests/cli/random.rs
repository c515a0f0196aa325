//! `--random`, on every subject.

use std::collections::BTreeSet;

use crate::harness::{dlx, piped};
use crate::solve::THREE;

const FLEET: &str = "version = 1\nboard = '10x10'\n[[piece]]\nshape = ['I4', 'I3:2', 'I2:3', 'I1:4']\nmoves = 'king'";

#[test]
fn random_solutions_are_different_members_of_the_listing() {
    for (input, problem) in [
        (THREE, "solve"),
        ("", "queens 6"),
        ("", "queens 6 --engine learn"),
        ("", "place king 4 -k max"),
        ("", "place rook 3 -k any --require 1,1"),
        ("", "tile 4 domino:any"),
        ("", "tile 3 L3:max --allow-gaps"),
        ("1.....2.........", "sudoku"),
        ("", "puzzle examples/calendar.toml"),
    ] {
        let ask = |flags: &str| piped(input, &format!("{problem} {flags}"));
        let listing = piped(input, &format!("{} --all", problem.replace("learn", "auto")));
        let all = listing.solutions();
        let two = ask("--random --seed 1 --limit 2");
        let [first, second] = two.solutions()[..] else { panic!("{two:#?}") };
        assert!(first != second && all.contains(&first) && all.contains(&second), "{problem}");
        assert_eq!(ask("--random --seed 2 --limit 1000").solutions(), all, "{problem}");
    }
    dlx("queens 3 --random").fails(1).says("no solution");
    dlx("tile 9 domino:any --random --limit 2").fails(1).says("multiple of 2");
}

#[test]
fn a_seed_repeats_the_draw() {
    for (input, problem) in [(FLEET, "puzzle"), ("", "queens 30"), ("", "tile 60 L3:any")] {
        let draw = |flags: &str| piped(input, &format!("{problem} --random {flags}"));
        let unseeded = draw("");
        let seed = unseeded.stderr.trim().strip_prefix("seed = ").unwrap();
        assert_eq!(unseeded.success(), draw(&format!("--seed {seed} --threads 2")).success());
        assert_ne!(draw("--seed 1").success(), draw("--seed 2").success(), "{problem}");
        assert_eq!(BTreeSet::from_iter(draw("--seed 1 --limit 3").solutions()).len(), 3);
    }
    let fleet = piped(FLEET, "puzzle --random --seed 1 --json");
    assert_eq!(fleet.objects()[0]["pieces"].as_array().unwrap().len(), 10);
}

#[test]
fn each_sudoku_of_a_file_gets_its_own_draw() {
    let empty = "0".repeat(81) + "\n";
    let draw = |input: &str, flags: &str| {
        piped(input, &format!("sudoku --random {flags}")).success().to_owned()
    };
    let singles = BTreeSet::from([1, 2, 3, 1].map(|seed| draw(&empty, &format!("--seed {seed}"))));
    piped(String::from_iter(singles), "sudoku --unique").prints("unique\nunique\nunique");

    let grids = draw(&empty.repeat(3), "--seed 1");
    assert_eq!(grids, draw(&empty.repeat(3), "--seed 1 --threads 3"));
    assert_eq!(BTreeSet::from_iter(grids.lines()).len(), 3);
    assert_eq!(piped(&grids, "sudoku").success(), grids);
    piped(empty.repeat(2), "sudoku --random --limit 2").fails(2).says("needs one puzzle");
}
