//! Puzzle files with rules, as their author meets them: mistakes, reasons and generated givens.

use crate::harness::{dlx, piped};

/// A 3×3 board of digits, whose `rule` starts on line 9.
fn digits(givens: &str, rule: &str) -> String {
    format!(
        "version = 1\nboard = '3x3'\nfill = true\ngivens = \"{givens}\"\n\
         [[piece]]\nname = '1..3'\ncount = 'any'\n[[rule]]\n{rule}\n"
    )
}

const NO_GIVENS: &str = r"...\n...\n...";
const LATIN: &str = "over = ['rows', 'columns']\ndistinct = true";

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    for (rule, line, message, help) in [
        (
            "over = 'rows'\nsum = [6, 6]",
            10,
            "a list of 2, but the rule has 3",
            "row 3 is the first",
        ),
        ("over = '''\nAAB\nAAB\nCCB'''\nsum = { a = 6 }", 13, "the label `a`", "did you mean `A`?"),
        ("over = 'colums'\nsum = 6", 9, "no groups `colums`", "did you mean `columns`?"),
        ("count = 1\nof = [1, 4]", 10, "no piece or mark `4`", "the choices are `1`, `2`, `3`"),
        ("sum = 6\n[[piece]]\nname = 'star'", 9, "`star` is not a number", "out with `of`"),
        ("over = 'rows'\ndifference = 1", 10, "needs 2 cells, but row 1 has 3", "name the pairs"),
        ("over = 'rows'", 8, "has no condition", "add `count`"),
    ] {
        let outcome = piped(digits(NO_GIVENS, rule), "puzzle").fails(2);
        outcome.says(&format!("<stdin>:{line}:")).says(message).says(help);
    }
}

#[test]
fn why_and_forced_speak_of_clues_and_cells() {
    let sums = digits(NO_GIVENS, "over = 'rows'\ndistinct = true\nsum = [6, 7, 6]");
    for (puzzle, reason) in [
        (sums, "row 2 has a sum of 7\nrow 2 has no name twice\n"),
        (digits(r"1.1\n...\n.2.", LATIN), "1 on 1,1\n1 on 1,3\nrow 1 has no name twice\n"),
    ] {
        let outcome = piped(puzzle, "puzzle --why");
        assert_eq!((outcome.status, &*outcome.stdout), (Some(1), reason));
    }
    piped(digits(r"12.\n...\n...", LATIN), "puzzle --forced").prints("1 2 3\n? ? ?\n? ? ?");
}

#[test]
fn generated_givens_leave_one_solution_and_repeat_by_their_seed() {
    for (command, input) in [("sudoku", ".".repeat(81)), ("puzzle", digits(NO_GIVENS, LATIN))] {
        let generate = |flags| piped(&input, &format!("{command} --generate --seed 1 {flags}"));
        let text = generate("").success().to_owned();
        piped(&text, &format!("{command} --unique")).prints("unique");
        assert_eq!(generate("").success(), text);
        let object = generate("--json").objects().remove(0);
        assert_eq!(object["puzzle"].as_str().unwrap().trim_end(), text.trim_end());
    }
    let page = dlx("puzzle examples/balanced-square.toml --generate");
    assert!(page.success().starts_with("# A Latin square"), "{page:#?}");
    piped(digits(r"11.\n...\n...", LATIN), "puzzle --generate").fails(1);
    let sudoku = piped(".".repeat(81), "sudoku --generate --symmetric-clues");
    let places = Vec::from_iter(sudoku.success().trim().chars().map(|mark| mark == '.'));
    assert!(places.len() == 81 && places.iter().eq(places.iter().rev()), "{sudoku:#?}");
    dlx("puzzle examples/balanced-square.toml --symmetric-clues").fails(2).says("--generate");
}

#[test]
fn what_cannot_check_connectivity_is_refused() {
    let pairs =
        "version = 1\nboard = '2x3'\n[[piece]]\nname = 'a'\ncount = 2\n[[rule]]\nconnected = true";
    piped(pairs, "puzzle --count").prints("7");
    piped(pairs, "puzzle --count --up-to-symmetry").prints("3");
    piped(pairs, "puzzle --count --engine sweep").prints("7");
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = folder.path().join("count.json");
    for flags in [
        "--export",
        "--trace",
        "--engine links",
        "--engine bitset",
        "--all --engine sweep",
        "--all --shard 1/2",
        "--count --enumerate --shard 1/2",
        &format!("--count --engine links --checkpoint {}", checkpoint.display()),
    ] {
        piped(pairs, &format!("puzzle {flags}")).fails(2).says("a solution is connected");
    }
    assert!(!checkpoint.exists());
}

#[test]
fn a_long_leap_on_a_torus_lets_sized_pieces_touch() {
    let puzzle = "version = 1\nboard = '1x7'\ntorus = true\n\
                  [[piece]]\nshape = 'rectangles'\nsizes = '11.....'\nmoves = 'leap:0,3'";
    piped(puzzle, "puzzle --count").prints("1");
}

#[test]
fn no_page_is_drawn_for_a_rule_that_no_longer_fits() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.svg");
    let puzzle = digits(NO_GIVENS, "over = 'row-segments'\nsum = [4, 5, 6]");
    let arguments = format!("puzzle --forbid 1,2 --unsolved --svg {}", page.display());
    piped(puzzle, &arguments).fails(2).says("the rule has 4 groups");
    assert!(!page.exists());
}

#[test]
fn a_chain_with_too_many_states_is_refused() {
    let puzzle = "version = 1\nboard = 9\n[[piece]]\nname = '1..81'\n\
                  [[rule]]\nproduct = '1000000000000000..'";
    piped(puzzle, "puzzle").fails(2).says("states at one link of a chain");
}

#[test]
fn an_island_with_too_many_shapes_to_list_is_one_piece() {
    let rows =
        ["20 . . . . . . . .", ". . . . . . . . .\n".repeat(7).trim_end(), ". . . . . . . . 3"]
            .join("\n");
    let text =
        format!("version = 1\nboard = 9\n[[piece]]\nshape = 'polyominoes'\nsizes = '''\n{rows}'''");
    let json: serde_json::Value =
        serde_json::from_str(piped(&text, "puzzle --json").success()).unwrap();
    let area = |piece: &serde_json::Value| piece["cells"].as_array().unwrap().len();
    assert_eq!(Vec::from_iter(json["pieces"].as_array().unwrap().iter().map(area)), [3, 20]);
    piped(&text, "puzzle --export").fails(2).says("connected");
}

#[track_caller]
fn counts(keys: &str, count: &str) {
    piped(format!("version = 1\n{keys}"), "puzzle --count").prints(count);
}

#[test]
fn rules_read_each_mark_of_a_piece_that_is_named_by_its_marks() {
    let dominoes =
        |marks| format!("board = '2x2'\nfill = true\n[[piece]]\nshape = 'oo'\nmarks = {marks}\n");
    let (apart, sharing) = (dominoes("['12', '34']"), dominoes("['12', '23']"));
    counts(&apart, "16");
    counts(&format!("{apart}[[rule]]\nover = 'rows'\nsum = 5"), "4");
    counts(&format!("{apart}name = ['12', '34']\n[[rule]]\nover = 'rows'\nsum = 5"), "4");
    counts(&format!("{apart}[[rule]]\nover = 'rows'\nsum = 5\ndistinct = true"), "4");
    counts(&format!("{apart}[[rule]]\nincreasing = true"), "1");
    counts(&format!("{apart}[[rule]]\nallow = [[1, 3, 2, 4], [1, 3, 4, 2]]"), "1");
    counts(&format!("{sharing}[[rule]]\nover = 'rows'\ndistinct = true"), "12");
    // A name of its own stays, and the marks give the values only if that is no number.
    counts(
        &format!("{apart}name = ['A', 'B']\n[[rule]]\nover = 'rows'\nsum = 5\ndistinct = true"),
        "4",
    );
    counts(&format!("{sharing}name = ['A', 'B']\n[[rule]]\nover = 'rows'\ndistinct = true"), "8");
    counts(&format!("{apart}name = ['5', '6']\n[[rule]]\nover = 'rows'\nsum = 11"), "8");
    let half_blank =
        "version = 1\nboard = '1x2'\n[[piece]]\nshape = 'oo'\nmarks = '1.'\n[[rule]]\nsum = 1\n";
    piped(half_blank, "puzzle --count").fails(2).says("has no mark");
    piped(format!("{half_blank}of = '1'"), "puzzle --count").prints("2");
}

#[test]
fn the_greatest_number_is_no_open_end() {
    let (most, least) = (i64::MAX, i64::MIN);
    let powers = |name| {
        format!(
            "board = '1x5'\nfill = true\n[[piece]]\nname = '{name}'\ncount = 'any'\n[[rule]]\nproduct = "
        )
    };
    for (name, product, count) in [
        (10000, format!("{most}"), "0"),
        (10000, format!("'5..{most}'"), "0"),
        (10000, format!("'{most}..'"), "1"),
        (-10000, format!("'{least}'"), "0"),
        (-10000, format!("'{least}..5'"), "0"),
        (-10000, format!("'..{least}'"), "1"),
    ] {
        counts(&(powers(name) + &product), count);
    }
}

#[test]
fn any_is_no_condition() {
    for key in ["count", "sum", "product", "difference", "quotient", "runs"] {
        counts(
            &format!(
                "board = '1x2'\n[[piece]]\nname = '1..2'\ncount = 'any'\n[[rule]]\n{key} = 'any'"
            ),
            "9",
        );
    }
}

#[test]
fn a_kind_without_copies_keeps_its_marks() {
    let kinds =
        "[[piece]]\ncount = 'any'\n[[piece]]\nshape = 'oo'\nmarks = ['ab', 'cd']\ncount = 0";
    let puzzle = format!(
        "version = 1\nboard = '1x3'\nmarks = 'd..'\n{kinds}\n[[rule]]\nof = ['a', 'c']\ncount = 0"
    );
    piped(puzzle, "puzzle --count").prints("4").says_nothing();
}
