//! `--engine learn`, and problems on which plain search stalls.

use crate::harness::{Outcome, dlx, piped};
use crate::solve::THREE;

fn pieces(outcome: &Outcome) -> usize {
    outcome.success();
    outcome.objects()[0]["pieces"].as_array().unwrap().len()
}

#[test]
fn learning_finds_solutions_but_refuses_to_take_them_all() {
    for (input, problem) in [
        (THREE, "solve"),
        ("", "queens 6"),
        ("", "tile 2x4 domino:any"),
        ("1.....2.........", "sudoku"),
    ] {
        let learn = |flags: &str| piped(input, &format!("{problem} --engine learn {flags}"));
        let all = piped(input, &format!("{problem} --all"));
        let first = learn("--stats").says("method: learn\n");
        assert!(all.solutions().contains(&first.solutions()[0]));
        assert_eq!(learn("--limit 2").solutions().len(), 2);
        assert_eq!(learn("--limit 100").solutions(), all.solutions());
        learn("--unique").prints("multiple");
        for flags in ["--count", "--all", "--sample 1", "--estimate", "--count --shard 1/2"] {
            learn(flags).fails(2).says("the learn engine finds some solutions, but does not count");
        }
    }
    dlx("queens 3 --engine learn").fails(1);
    dlx("queens 4 --require 1,2 --engine learn --unique").prints("unique");
    dlx("queens 4 --engine learn --unique --up-to-symmetry").fails(2).says("symmetry");
    dlx("poly rook 4 --engine learn").fails(2).says("does not count");
    piped("a\na |2\na |1\n", "solve --cheapest --engine learn").prints("a |1");
    piped("a\na |2\n", "solve --cheapest --count --engine learn").fails(2).says("does not count");
}

#[test]
fn a_large_fleet_is_found() {
    for engine in ["auto", "learn"] {
        let file = include_str!("inputs/battleships-15.toml");
        assert_eq!(pieces(&piped(file, &format!("puzzle --json --engine {engine}"))), 21);
    }
}

#[test]
fn gaps_and_large_boards_do_not_stall_a_tiling() {
    for (problem, expected) in [
        ("11 pentominoes:2 --allow-gaps", 24),
        ("15 hexominoes --allow-gaps", 35),
        ("11 T4:29 --allow-gaps", 29),
        ("90 L3:any", 2700),
        ("300 L3:any", 30_000),
        ("100 T4:any", 2500),
    ] {
        assert_eq!(pieces(&dlx(&format!("tile {problem} --json"))), expected, "{problem}");
    }
    let board = include_str!("inputs/domino-holes-100.txt");
    assert_eq!(pieces(&piped(board, "tile - domino:any --json")), 4773);
}

#[test]
fn a_bare_mutilated_board_is_refuted() {
    let export = dlx("tile 14 domino:any --forbid 1,1 --forbid 14,14 --export");
    piped(export.success(), "solve --unique").prints("none");
}
