//! `place`, `queens` and `judge`: boards in, drawings and counts out.

use crate::harness::{dlx, piped};

#[test]
fn solutions_are_drawn() {
    let drawings = [". . Q .\nQ . . .\n. . . Q\n. Q . .", ". Q . .\n. . . Q\nQ . . .\n. . Q ."];
    assert_eq!(dlx("queens 4 --all").solutions(), drawings);
    piped(".X\n..\n", "place rook -").prints("R X\n. R").says_nothing();
    dlx("place rook 1x2x2 -k 2 --require 1,1,2").prints(". R\n---\nR .");
}

#[test]
fn json_has_cells_counted_from_one() {
    piped("X.\n..\n", "place rook - --json").prints(r#"{"cells":[[1,2],[2,1]]}"#);
    dlx("place rook 1x2x2 -k 2 --require 1,1,2 --json").prints(r#"{"cells":[[1,2,1],[1,1,2]]}"#);
}

#[test]
fn a_drawing_reads_back_as_its_own_only_solution() {
    let drawing = dlx("queens 8 --forbid 3,3");
    piped(drawing.success(), "queens - --all").prints(drawing.success().trim_end());
}

#[test]
fn solutions_are_listed_where_search_stalls() {
    assert_eq!(dlx("place knight 10 -k max --all").solutions().len(), 2);
    assert_eq!(dlx("place bishop 20 -k max --limit 3").solutions().len(), 3);
    assert_eq!(dlx("queens 100 --limit 2").solutions().len(), 2);
    dlx("place knight 11 -k max --unique").prints("unique");
    dlx("place knight 12 -k max --unique").prints("multiple");
}

#[test]
fn the_first_solution_does_not_depend_on_threads() {
    assert_eq!(dlx("queens 20 --threads 1").success(), dlx("queens 20 --threads 4").success());
}

#[test]
fn every_engine_answers_every_question() {
    let expected = dlx("queens 6 --all");
    assert_eq!(expected.solutions().len(), 4);
    for engine in ["links", "bitset", "dfs"] {
        let queens = |flags| dlx(&format!("queens --engine {engine} {flags}"));
        assert_eq!(queens("6 --all").solutions(), expected.solutions());
        assert!(expected.solutions().contains(&queens("6").solutions()[0]));
        queens("8 --count --stats").prints("92").says(&format!("method: {engine}\n"));
        queens("4 --unique").prints("multiple");
        queens("4 --unique --require 1,2").prints("unique");
        queens("3 --unique").prints("none");
        queens("3").fails(1).says("no solution");
    }
}

#[test]
fn k_defaults_to_the_shortest_side() {
    dlx("place rook 3x5 --count").prints("60");
    dlx("place rook 4 -k 2 --count --enumerate").prints("72");
    dlx("place rook 4 -k 2 --count --distinct").prints("144");
    dlx("place rook 4 -k 0 --count").prints("1");
    dlx("place rook 4 -k 5 --count").prints("0");
}

#[test]
fn no_placement_comes_with_a_reason() {
    dlx("queens 8 --require 1,1 --require 3,3").fails(1).says("1,1").says("3,3");
    dlx("queens 8 --require 1,1 --forbid 1,1").fails(1).says("1,1");
    dlx("place rook 4 -k 5").fails(1).says("no solution: ");
}

#[test]
fn a_hash_needs_its_meaning_stated() {
    piped("##\n.#\n", "place rook - -k 1 --count").fails(2).says("--free").says("<stdin>:1:1");
    piped("##\n.#\n", "place rook - -k 1 --count --free #").prints("3");
    piped("##\n.#\n", "place rook - -k 1 --count --free .").prints("1");
}

#[test]
fn a_suggested_mark_is_quoted_for_the_shell() {
    piped("..\n.'\n", "place rook -").fails(2).says("--free \\'");
    piped("..\n.$\n", "place rook -").fails(2).says("--free '$'");
}

#[test]
fn faults_in_boards_are_located() {
    piped("...\n.?.\n", "place rook -").fails(2).says("<stdin>:2:2");
    piped("...\n..\n", "place rook -").fails(2).says("<stdin>:2:3");
    dlx("queens 4 --require 5,1").fails(2).says("5,1 is outside");
}

#[test]
fn a_mistake_in_a_flag_is_named_before_the_input_is_read() {
    dlx("place 8 rook").fails(2).says("piece");
    dlx("place rook missing.txt -k x").fails(2).says("`-k`");
    dlx("tile missing.txt domino --forbid x").fails(2).says("`--forbid`");
    dlx("sudoku missing.txt --size 3").fails(2).says("`--size`");
}

#[test]
fn the_judge_prints_one_count_a_case() {
    let cases = "2 1\n#.\n.#\n4 4\n...#\n..#.\n.#..\n#...\n-1 -1\n";
    piped(cases, "judge").prints("2\n1").says_nothing();
    piped(cases, "judge --engine dfs --json").prints("{\"count\":\"2\"}\n{\"count\":\"1\"}");
    piped("2 1\n#.\n.#\n2 1\n#.\n", "judge").fails(2).says("<stdin>:4:1");
}

#[test]
fn an_exported_placement_has_the_same_count() {
    for problem in [
        "queens 6",
        "place king 4 -k max",
        "queens 5 -k 3 --dominate --allow-attacks --require 1,1",
    ] {
        let export = dlx(&format!("{problem} --export"));
        assert_eq!(
            piped(export.success(), "solve --count").success(),
            dlx(&format!("{problem} --count")).success()
        );
    }
}
