//! `--forced`, `--why`, and the difference that `--unique --stats` shows.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{command, dlx, piped, run};
use crate::solve::Cover;

const TWO_GRIDS: &str = ".2.4.4.221434321";

fn set(list: &Value) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(Value::to_string).collect()
}

/// What all of the solutions have in `field`, and what any has.
fn shared_and_used(solutions: &[Value], field: &str) -> [BTreeSet<String>; 2] {
    let sets = || solutions.iter().map(|solution| set(&solution[field]));
    [sets().reduce(|a, b| &a & &b).unwrap(), sets().flatten().collect()]
}

#[test]
fn forced_options_are_those_of_every_solution() {
    piped("a b c\na\nb c\nb\nc\n", "solve --forced").prints("a");
    piped("a b c\na\nb c\na b\n", "solve --forced --json")
        .prints(r#"{"always":[1,2],"never":[3]}"#);
    piped("10\n01\n01\n", "solve --format matrix --forced").prints("row 1: 1 0");
    piped("a\na\na\n", "solve --forced").prints("| no options");
    let mut compared = 0;
    for cover in (0..24).map(Cover::random) {
        let ask = |flags: &str| piped(cover.text(), &format!("solve --json {flags}"));
        let all = ask("--all").objects();
        for engine in ["auto", "learn"] {
            let outcome = ask(&format!("--forced --engine {engine}"));
            if all.is_empty() {
                outcome.fails(1).says("no solution");
                continue;
            }
            let ([shared, used], forced) =
                (shared_and_used(&all, "options"), &outcome.objects()[0]);
            let options = (1..=cover.options.len()).map(|number| number.to_string()).collect();
            assert_eq!([set(&forced["always"]), set(&forced["never"])], [shared, &options - &used]);
            compared += 1;
        }
    }
    assert_ne!(compared, 0);
}

#[test]
fn a_board_has_a_question_mark_where_solutions_differ() {
    dlx("queens 4 --forced").prints(". ? ? .\n? . . ?\n? . . ?\n. ? ? .");
    dlx("place rook 3 --require 1,1 --forbid 1,3 --forced").prints("R . X\n. ? ?\n. ? ?");
    dlx("tile 2x5 domino:any --forbid 1,3 --forbid 2,3 --forbid 1,5 --forbid 2,5 --forced")
        .prints("? ? # I #\n? ? # I #");
    dlx("tile 1x5 domino --allow-gaps --forbid 1,4 --forced").prints("? ? ? # .");
    piped(TWO_GRIDS, "sudoku --forced").prints("?2?4?4?221434321");
    piped(TWO_GRIDS, "sudoku --forced --grid").prints("? 2 ? 4\n? 4 ? 2\n2 1 4 3\n4 3 2 1");
    let grid = json!([[0, 2, 0, 4], [0, 4, 0, 2], [2, 1, 4, 3], [4, 3, 2, 1]]);
    assert_eq!(
        piped(TWO_GRIDS, "sudoku --forced --json").objects(),
        [json!({"always": grid, "undecided": [[1, 1], [1, 3], [2, 1], [2, 3]]})]
    );
    dlx("queens 3 --forced").fails(1).says("no solution");
    let unique = "puzzle examples/battleships.toml";
    assert_eq!(dlx(&format!("{unique} --forced")).success(), dlx(unique).success());

    let file =
        piped(format!("{TWO_GRIDS}\n1..1............\n1.....2..3.....4\n"), "sudoku --forced");
    assert_eq!(
        (file.status, &*file.stdout),
        (Some(1), "?2?4?4?221434321\nnone\n1243342143122134\n")
    );
}

#[test]
fn forced_cells_and_pieces_agree_with_the_listing() {
    for (problem, field, free) in [
        ("queens 6", "cells", 36),
        ("queens 7 --require 1,2 --require 2,5", "cells", 49),
        ("place king 3x4 -k max", "cells", 12),
        ("place rook 2x2x2 -k 3 --require 1,1,1", "cells", 8),
        ("tile 3x4 domino:any --forbid 1,2 --forbid 3,1", "pieces", 10),
        ("tile 3x4 O4:max --allow-gaps --forbid 1,2", "pieces", 11),
        ("puzzle examples/calendar.toml", "pieces", 41),
        ("puzzle examples/assignment.toml --require 1,2", "pieces", 18),
    ] {
        let all = dlx(&format!("{problem} --all --json")).objects();
        let forced = &dlx(&format!("{problem} --forced --json")).objects()[0];
        let ([shared, used], [_, covered]) =
            (shared_and_used(&all, field), shared_and_used(&all, "cells"));
        let cells = |part: &String| {
            let part: Value = serde_json::from_str(part).unwrap();
            set(part.get("cells").unwrap_or(&json!([part])))
        };
        assert_eq!(
            set(&forced["undecided"]),
            used.difference(&shared).flat_map(cells).collect(),
            "{problem}"
        );
        assert_eq!(set(&forced["always"]), shared, "{problem}");
        let never = set(&forced["never"]);
        assert!(never.is_disjoint(&covered) && never.len() + covered.len() == free, "{problem}");
        assert!(forced.get("cost").is_none());
    }
}

#[test]
fn a_forced_picture_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = "version = 1\nboard = '1x3'\ngivens = '+..'\n[[piece]]\nname = '<b>&\\'\ncount = 2";
    let outcome =
        run(command("puzzle --forced --json --svg forced.svg").current_dir(&folder), file);
    assert_eq!(outcome.objects()[0]["always"][0]["name"], "<b>&\\");
    let picture = fs::read_to_string(folder.path().join("forced.svg")).unwrap();
    assert!(picture.contains("&lt;b&gt;&amp;") && picture.matches('?').count() == 2, "{picture}");
}

/// Whether some choice of options suits the named items.
fn can_hold(cover: &Cover, names: &[&str]) -> bool {
    let is_kept = |text: &str| names.contains(&&text[..1]);
    let kept = cover.items.iter().filter(|(name, _)| is_kept(&name.to_string()));
    // An item that takes any number of options keeps each option alive.
    let items = [('z', "0:99|z".into())].into_iter().chain(kept.cloned()).collect();
    let option = |(entries, cost): &(Vec<String>, u64)| {
        (
            entries.iter().filter(|entry| is_kept(entry)).cloned().chain(["z".into()]).collect(),
            *cost,
        )
    };
    let part = Cover { items, options: cover.options.iter().map(option).collect() };
    piped(part.text(), "solve --count --engine links").success() != "0\n"
}

#[test]
fn a_conflict_cannot_hold_and_needs_each_of_its_items() {
    let mut largest = 0;
    for cover in (0..40).map(Cover::random) {
        let why = piped(cover.text(), "solve --why");
        if piped(cover.text(), "solve --all").status == Some(0) {
            why.prints("there is a solution");
            continue;
        }
        let names: Vec<_> = why.stdout.lines().collect();
        assert!(why.status == Some(1) && !can_hold(&cover, &names), "{why:#?}");
        assert!(names.is_sorted_by_key(|name| "ebdacx".find(name)));
        for left_out in 0..names.len() {
            assert!(can_hold(&cover, &[&names[..left_out], &names[left_out + 1..]].concat()));
        }
        largest = largest.max(names.len());
    }
    assert!(largest >= 3);
}

#[test]
fn why_answers_in_text_and_json() {
    let why = |flags| piped("a b c\"d e\na b\nb c\"d\ne\n", flags);
    for outcome in [why("solve --why"), why("solve --why --engine learn")] {
        assert_eq!((outcome.status, &*outcome.stdout), (Some(1), "a\nb\nc\"d\n"));
    }
    assert_eq!(
        why("solve --why --json").objects(),
        [json!({"solvable": false, "conflict": ["a", "b", "c\"d"]})]
    );
    dlx("queens 4 --why --json").prints(r#"{"solvable":true}"#);
    for problem in
        ["queens 24 -k min --dominate", "tile 4 L4:any", "puzzle examples/battleships.toml"]
    {
        dlx(&format!("{problem} --why")).prints("there is a solution");
    }
    piped(TWO_GRIDS, "sudoku --why").prints("there is a solution");
    piped(format!("{TWO_GRIDS}\n{TWO_GRIDS}"), "sudoku --why").fails(2).says("needs one puzzle");
}

#[test]
fn boards_and_sudokus_name_the_givens_that_conflict() {
    let rooks = "version = 1\nboard = 3\ngivens = \"\"\"\n+.+\n...\n.+.\n\"\"\"\n[[piece]]\nmoves = 'rook'\ncount = 'any'";
    for (input, problem, named, innocent) in [
        ("", "queens 8 --require 3,3 --require 1,1 --require 2,5", ["1,1", "3,3"], "2,5"),
        ("1..1.........2..", "sudoku", ["1,1", "1,4"], "4,2"),
        (rooks, "puzzle", ["1,1", "1,3"], "3,2"),
    ] {
        let why = piped(input, &format!("{problem} --why"));
        let lines = named.map(|cell| why.stdout.lines().position(|line| line.contains(cell)));
        assert!(why.status == Some(1) && !why.stdout.contains(innocent), "{why:#?}");
        assert!(lines[0].is_some() && lines[0] < lines[1], "{why:#?}");
    }
    for problem in ["queens 3", "tile 3 domino:any"] {
        let why = dlx(&format!("{problem} --why"));
        assert!(why.status == Some(1) && !why.stdout.is_empty(), "{why:#?}");
    }
}

#[test]
fn statistics_show_where_two_solutions_differ() {
    for flags in ["", "--engine learn", "--engine dfs", "--trace"] {
        dlx(&format!("place rook 3 --require 1,1 --unique --stats {flags}"))
            .prints("multiple")
            .says("two solutions differ in:\nR . .\n. ? ?\n. ? ?\n");
    }
    let options = piped("a b\na\nb |1\nb |2\n", "solve --unique --stats").prints("multiple");
    assert!(!options.says("\nb |1\n").says("\nb |2\n").stderr.contains("\na\n"));
    dlx("tile 2x2 domino:any --unique --stats").says("differ in:\n? ?\n? ?\n");
    piped(format!("1.....2..3.....4\n{TWO_GRIDS}\n"), "sudoku --unique --stats")
        .prints("unique\nmultiple")
        .says("line 2: two solutions differ in:\n? 2 ? 4\n? 4 ? 2\n2 1 4 3\n");
    dlx("queens 4 --unique").prints("multiple").says_nothing();
    let classes = dlx("queens 4 --unique --up-to-symmetry --stats").prints("unique");
    assert!(!classes.stderr.contains("differ"));
}
