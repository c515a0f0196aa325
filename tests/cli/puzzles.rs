//! `tile`, `sudoku`, `puzzle`, `paths` and `distance`, and their pictures.

use std::fs;

use crate::gallery::GENRES;
use crate::harness::{command, dlx, piped, run};

/// With the number of solutions, and of classes under symmetry.
const EXAMPLES: &[(&str, u32, u32)] = &[
    ("assignment", 78, 78),
    ("balanced-square", 8884, 1123),
    ("ball-pyramid", 3, 1),
    ("battleships", 1, 1),
    ("calendar", 7, 7),
    ("dominating-queens", 4860, 638),
    ("hexiamonds", 624, 156),
    ("latin-square", 1, 1),
    ("magic-hexagon", 1, 1),
    ("queens-and-knights", 16, 2),
    ("region-queens", 1, 1),
    ("soma", 11520, 240),
    ("star-battle", 1, 1),
    ("tetrahexes", 18, 9),
    ("torus", 10, 1),
];

#[test]
fn every_example_is_short_and_has_its_answer() {
    assert_eq!(fs::read_dir("examples").unwrap().count(), EXAMPLES.len() + GENRES.len());
    for (name, solutions, classes) in EXAMPLES {
        let file = format!("examples/{name}.toml");
        assert!(fs::read_to_string(&file).unwrap().lines().count() <= 25, "{file}");
        dlx(&format!("puzzle {file} --count --enumerate"))
            .prints(&solutions.to_string())
            .says_nothing();
        dlx(&format!("puzzle {file} --count --up-to-symmetry")).prints(&classes.to_string());
        piped(dlx(&format!("puzzle {file} --export")).success(), "solve --count")
            .prints(&solutions.to_string());
    }
}

#[test]
fn the_shared_flags_work_on_every_kind_of_puzzle() {
    let rooks = "version = 1\nboard = 3\n[[piece]]\nmoves = 'rook'\ncount = 3";
    for (input, problem, solutions, classes) in [
        ("", "tile 2x4 domino:any", 5, 4),
        (".2.4.4.221434321", "sudoku", 2, 2),
        (rooks, "puzzle", 6, 2),
    ] {
        let ask = |flags: &str| piped(input, &format!("{problem} {flags}"));
        for engine in ["auto", "links", "bitset", "sweep"] {
            ask(&format!("--count --engine {engine}")).prints(&solutions.to_string());
        }
        ask("--unique").prints("multiple");
        assert_eq!(ask("--all").solutions().len(), solutions);
        assert_eq!(ask("--all --up-to-symmetry").solutions().len(), classes);
        assert!(
            ask("--all").solutions().contains(&ask("--sample 1 --seed 1").success().trim_end())
        );
        assert_eq!(ask("--limit 2 --json").objects().iter().filter(|of| of.is_object()).count(), 2);
        piped(ask("--export").success(), "solve --count").prints(&solutions.to_string());
        let traced = ask("--count --trace").prints(&solutions.to_string()).stderr;
        let steps =
            |word| traced.lines().filter(|line| line.trim_start().starts_with(word)).count();
        assert_eq!((steps("solution"), steps("take")), (solutions, steps("undo")), "{traced}");
        assert_eq!(ask("--all --trace").solutions(), ask("--all").solutions());
        ask("--engine dfs").fails(2);
    }
}

#[test]
fn the_cheapest_solution_costs_the_least_of_all() {
    let costs = |flags| -> Vec<u64> {
        let outcome = dlx(&format!("puzzle examples/assignment.toml --json {flags}"));
        let cost = |line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].as_u64().unwrap()
        };
        outcome.success().lines().map(cost).collect()
    };
    assert_eq!((costs("--cheapest"), costs("--all").into_iter().min()), (vec![13], Some(13)));
    piped("a b\na b |9\na |3\nb |4", "solve --cheapest").prints("a |3\nb |4");
    dlx("puzzle examples/soma.toml --cheapest").fails(2).says("needs costs");
}

#[test]
fn tilings_follow_their_flags() {
    dlx("tile 3x20 pentominoes --count").prints("8");
    dlx("tile 2x2 domino I2 --count").prints("2");
    dlx("tile 2x4 domino:any --no-turns --count").prints("1");
    dlx("tile 2x4 L4:2 --count").prints("2");
    dlx("tile 2x4 L4:2 --no-flips --count").prints("1");
    dlx("tile 1x3 domino --allow-gaps --require 1,1").prints("I I .");
    dlx("tile 1x3 domino --optional 1,1").prints(". I I");
    dlx("tile 1x3 domino --forbid 1,1 --json")
        .prints(r#"{"cells":[[1,2],[1,3]],"pieces":[{"name":"I2","cells":[[1,2],[1,3]]}]}"#);
    dlx("tile 1x6 domino:3").prints("I I a a I I");
    dlx("tile 8 blob").fails(2).says("`blob` is not a shape");
    dlx("tile 1000 pentominoes:any --count").fails(2).says("limit of 20000000 options");
}

#[test]
fn impossible_tilings_are_explained() {
    dlx("tile 9 domino:any").fails(1).says("a multiple of 2, but 81 cells");
    dlx("tile 30 domino:any --forbid 1,1 --forbid 30,30").fails(1).says("like a chessboard");
    dlx("tile 14x15 hexominoes").fails(1).says("like a chessboard");
    dlx("tile 50 I4:any --count").prints("0").says("diagonal in 4");
    dlx("tile 2x2 domino --require 1,1 --forbid 1,1 --allow-gaps")
        .fails(1)
        .says("1,1 must be covered");
}

#[test]
fn a_file_of_sudokus_gets_one_answer_a_line() {
    let file = "1.....2..3.....4\n1..1............\n................\n";
    for threads in [1, 3] {
        let ask = |flags: &str| piped(file, &format!("sudoku --threads {threads} {flags}"));
        ask("--count")
            .prints("1\n0\n288")
            .says("line 2: no solution: the givens on 1,1 and 1,4 clash");
        ask("--unique").prints("unique\nnone\nmultiple");
        let solved = ask("").says("1 of the 3 puzzles");
        assert_eq!((solved.status, &solved.stdout[..22]), (Some(1), "1243342143122134\nnone\n"));
        ask("--all").fails(2).says("needs one puzzle");
    }
}

#[test]
fn every_question_honours_pencil_marks() {
    let open = "1234 1234 1234 1234\n".repeat(3);
    let marks = format!("12 1234 1234 1234\n{open}");
    piped(&marks, "sudoku --count").prints("144");
    // Only the reflection in the diagonal keeps the marks, and it keeps no solution.
    piped(&marks, "sudoku --count --up-to-symmetry").prints("72");
    piped(piped(&marks, "sudoku --export").success(), "solve --count").prints("144");
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.svg");
    piped(&marks, &format!("sudoku --unsolved --svg {}", page.display())).success();
    assert_eq!(fs::read_to_string(page).unwrap().matches("</text>").count(), 62);
    let pairs = format!("12 12 123 1234\n{open}");
    assert!(piped(&pairs, "sudoku --forced").success().starts_with("??34"));
    let reason = piped(format!("12 12 12 1234\n{open}"), "sudoku --why");
    assert_eq!((reason.status, reason.stdout.lines().next()), (Some(1), Some("no 3 on 1,1")));

    let line = format!("12.......{}", "123456789".repeat(80));
    for (input, lines) in [(&marks, 5), (&line, 1)] {
        let generated = piped(input, "sudoku --generate --seed 1");
        piped(generated.success(), "sudoku --unique").prints("unique");
        assert_eq!(generated.success().lines().count(), lines);
    }
}

#[test]
fn a_sudoku_among_other_fields_gets_one_note() {
    let file = format!("id,puzzle\n{}", "7,1.....2..3.....4\n".repeat(2));
    let outcome = piped(file, "sudoku --count").prints("1\n1").says("and 2 more");
    assert_eq!(outcome.stderr.matches("warning").count(), 1);
}

#[test]
fn a_puzzle_file_is_solved_in_spite_of_its_warnings() {
    let file = "version=1\nboard='1x3'\ntorus=true\nregions='AAB'\n\
                [[piece]]\nshape='domino'\nmoves='king'";
    piped(file, "puzzle --count").prints("3").says("uses region `A`");
}

#[test]
fn a_given_gap_overrides_fill() {
    let file = "version=1\nboard='1x3'\nfill=true\ngivens='-..'\n[[piece]]\nshape='domino'";
    piped(file, "puzzle --count").prints("1");
}

#[test]
fn an_item_without_options_is_named_in_the_words_of_the_puzzle() {
    for (sudoku, reason) in [
        ("12.. ...3 ..4. ..3.", "no value fits cell 1,3"),
        ("..2. 1... .... ...1", "1 has no place in row 1"),
        (
            &format!(
                ".1{}{}",
                ".".repeat(25),
                "2........3........4........5........6........7........"
            ),
            "1 has no place in column 1",
        ),
    ] {
        piped(sudoku, "sudoku").fails(1).says(reason);
    }
    let boxed = format!("...1..... 56....... 23....... ..1...... {}", ".".repeat(45));
    piped(boxed, "sudoku").fails(1).says("1 has no place in box 1");

    for (keys, reason) in [
        ("givens='+-.....'\n[[piece]]\nshape='domino'", "no piece can cover cell 1,1"),
        ("givens='D-.....'\n[[piece]]\nshape='domino'\nname='D'", "piece D cannot cover cell 1,1"),
        ("givens='..-.-..'\n[[piece]]\nshape='I3'", "places for the rule \"piece I3: 1 copy\""),
        ("givens='-......'\n[[piece]]\nper_column=1", "\"column 1 has 1 cell of"),
        ("givens='--.....'\ndominate=true\n[[piece]]\nmoves='king'", "attack or cover cell 1,1"),
    ] {
        piped(format!("version=1\nboard='1x7'\n{keys}"), "puzzle").fails(1).says(reason);
    }
}

#[test]
fn routes_need_to_know_which_digit_is_free() {
    piped("0 0 0\n0 1 0\n0 0 0\n", "paths -").fails(2).says("--free 0");
    piped("00\n00\n", "distance king - 1,1 2,2").fails(2).says("--free 0");
    piped(" 0 0\n0 1 0\n 0 0\n", "distance king - 2,1 2,3 --lattice hex").fails(2).says("--free 0");
    piped("0 0 0\n0 1 0\n0 0 0\n", "paths - --free 0").prints("2");
    piped("1 2\n..\n", "paths - --json").prints(r#"{"count":"1"}"#);
    dlx("distance knight 3 1,1 2,3 --json").prints(r#"{"distance":1,"cells":[[1,1],[2,3]]}"#);
    dlx("distance bishop 8 1,1 1,2").fails(1).says("no moves lead");
    dlx("paths 3 --all").fails(2);
}

#[test]
fn colour_only_adds_to_the_text() {
    for problem in ["queens 4", "tile 2x3x2 L3:any", "puzzle examples/star-battle.toml"] {
        let coloured = run(command(problem).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), "");
        assert!(coloured.success().contains('\x1b'));
        let stripped = anstream::adapter::strip_str(coloured.success()).to_string();
        assert!(stripped.split_whitespace().eq(dlx(problem).success().split_whitespace()));
    }
}

#[test]
fn svg_holds_each_solution_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.svg");
    let draw = |input, arguments| run(command(arguments).arg("--svg").arg(&path), input);
    draw("", "queens 3").fails(1);
    assert!(!path.exists());
    draw("", "queens 6 --all").success();
    assert_eq!(fs::read_to_string(&path).unwrap().matches("<text").count(), 4 * 6);
    let drawn = draw("version = 1\nboard = 1\n[[piece]]\nname = '<b>&\\'", "puzzle --json");
    assert!(drawn.success().contains(r#""name":"<b>&\\""#));
    assert!(fs::read_to_string(&path).unwrap().contains("&lt;b&gt;&amp;"));
    dlx("queens 4 --svg no/such/folder.svg").fails(2);
}

#[test]
fn kinds_that_only_their_rules_tell_apart_need_names() {
    let kinds = |first: &str, second: &str| {
        format!("version=1\nboard=3\n[[piece]]\n{first}per_row=1\n[[piece]]\n{second}per_row=1")
    };
    piped(kinds("", ""), "puzzle --count").fails(2).says("give them names");
    piped(kinds("name='a'\n", "name='b'\n"), "puzzle --count").prints("216");
}

#[test]
fn a_given_is_the_piece_of_that_name_and_not_of_that_initial() {
    let file = "version=1\nboard='2x4'\ngivens='''\nN...\n....'''\n\
                [[piece]]\nshape='N5'\n[[piece]]\nmoves='knight'\nmay_attack='all'";
    assert!(piped(file, "puzzle --json").success().contains(r#"{"name":"N","cells":[[1,1]]}"#));
}

#[test]
fn rules_that_rule_nothing_out_break_no_symmetry() {
    let dominoes = "version=1\nboard=3\n[[piece]]\nshape='domino'\ncount=2\nper_row='any'";
    piped(dominoes, "puzzle --count --up-to-symmetry").prints("7");
    dlx("tile 4x4 domino:any L4:0 --no-flips --count --up-to-symmetry").prints("9");
}

#[test]
fn a_picture_does_not_replace_other_files() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "precious").unwrap();
    dlx(&format!("queens 4 --svg {}", file.path().display())).fails(2).says("will not overwrite");
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
}

#[test]
fn listings_of_different_boards_do_not_merge() {
    let shard = |board: &str, shard: &str| {
        piped(board, &format!("tile - domino:any --all --json --shard {shard}"))
            .success()
            .to_owned()
    };
    let (upper, lower) = ("....\n....\nXXXX\n", "XXXX\n....\n....\n");
    piped(shard(upper, "1/2") + &shard(lower, "2/2"), "merge -").fails(2).says("foreign");
    let merged = piped(shard(upper, "1/2") + &shard(upper, "2/2"), "merge -");
    assert_eq!(merged.success().lines().count(), 5);
}

#[test]
fn a_plain_placement_gets_the_counters_of_the_chessboard() {
    let factorial = dlx("place rook 30 --count");
    for keys in
        ["moves = 'rook'\ncount = 30", "moves = 'rook'\nper_row = 1", "per_row = 1\nper_column = 1"]
    {
        let rooks = format!("version = 1\nboard = 30\n[[piece]]\n{keys}");
        piped(rooks, "puzzle --count --time-limit 1m").prints(factorial.success().trim());
    }
    let queens = "version = 1\nboard = 12\n[[piece]]\nmoves = 'queen'\nper_row = 1";
    let shard =
        |flags: &str| piped(queens, &format!("puzzle --count --json {flags}")).success().to_owned();
    let shards = shard("--shard 1/2") + &shard("--shard 2/2");
    assert_eq!(shard("--shard 2/2"), dlx("queens 12 --count --json --shard 2/2").success());
    piped(shards, "merge").prints("14200");
}
