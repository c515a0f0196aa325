//! Bad input gets an error at its place, and never a panic.

use dlx_puzzles::{Kind, Puzzle, SudokuFormat};
use proptest::prelude::*;

use crate::seeded;

#[test]
fn faults_in_a_puzzle_file_are_pointed_at() {
    for (lines, place, cause) in [
        ("board = 3\ncolour = 1\n[[piece]]", (3, 1), "unknown key `colour`"),
        ("board = 3\n[[piece]]\n  fill = true", (4, 3), "unknown key `fill`"),
        ("board = 3\nBoard = 3", (3, 1), "given twice"),
        ("board = 3", (1, 1), "no `[[piece]]`"),
        ("board = 3x3", (2, 9), "quoted"),
        ("board = '99999x99999'", (2, 10), "limit"),
        ("board = '''\n...\n.?.\n'''", (4, 2), "not a board mark"),
        ("board = 2\nregions = '''\nA B\nA B C\n'''", (5, 5), "has 3 cells"),
        ("board = 2\nregions = 'AB'", (3, 11), "has 1 rows"),
        ("board = '1x2'\ngivens = '. Z'\n[[piece]]", (3, 13), "no piece `Z`"),
        ("board = 2\nblock = ['3,3']", (3, 10), "outside"),
        ("board = 2\nwalls = true\n[[piece]]", (3, 9), "no piece has `moves`"),
        ("board = 2\n[[piece]]\ncount = '3..1'", (4, 9), "not a count"),
        ("board = 2\n[[piece]]\ncount = -1", (4, 9), "not a count"),
        ("board = 2\n[[piece]]\nper_row = [1]", (4, 11), "list of 2"),
        ("board = 2\n[[piece]]\nper_region = 1", (4, 14), "no `regions`"),
        ("board = 2\n[[piece]]\nname = ['A', 'A']", (4, 14), "two kinds"),
        ("board = 2\n[[piece]]\nname = 'A'\nshape = 'soma'", (4, 8), "7 shapes"),
        ("board = 2\n[[piece]]\nshape = 'I999999999'", (4, 9), "limit"),
        ("board = 2\n[[piece]]\nmoves = 'king'\nmay_attack = ['Q']", (5, 15), "no piece `Q`"),
        ("board = 2\n[[piece]]\ncost = '''\n1 2\n3 x\n'''", (6, 3), "not a plain whole number"),
    ] {
        let error = Puzzle::read(&format!("version = 1\n{lines}")).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{error}\n{lines}");
        assert!(error.message().contains(cause), "{error}\n{lines}");
    }
    assert!(Puzzle::read("version = 2\nnovelty = 1").unwrap_err().message().contains("version"));
}

#[test]
fn labels_may_be_packed_grouped_or_separated() {
    for rows in [["AABB", "CCDD"], ["AA BB", "CC|DD"], ["A,A,B,B", "n1\tn1\tn2\tn2"]] {
        let regions = [rows[0], rows[0], rows[1], rows[1]].join("\r\n");
        let piece = "name = '1..4'\nper_row = 1\nper_column = 1\nper_region = 1";
        let text = format!("version = 1\nboard = 4\nregions = '''{regions}'''\n[[piece]]\n{piece}");
        assert_eq!(Puzzle::read(&text).unwrap().problem().unwrap().count(), 288);
    }
}

#[test]
fn faults_in_a_sudoku_are_pointed_at() {
    for (text, place, cause) in [
        ("1...\n..2.\n.3.\n...4", (3, 4), "has 3 cells"),
        ("1...\n..2.\n.3..", (1, 1), "only 3 of its 4 rows"),
        ("1...\n..5.\n.3..\n...4", (2, 3), "not a value"),
        ("1...\n. ? . .\n.3..\n...4", (2, 3), "not a cell"),
        ("1234567", (1, 1), "has 7 cells"),
        (&".".repeat(9999), (1, 626), "limit"),
        ("\n\n", (1, 1), "no sudoku"),
    ] {
        let error = SudokuFormat::new().read(text).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

/// A valid text with a few characters replaced by nothing or by ones that mean something.
fn damaged(text: &'static str) -> impl Strategy<Value = String> {
    let patch = prop::sample::select(vec![
        "", "", "0", "9", "x", ".", "-", ",", "|", "\"", "\n", "\r", "\t", " ", "é", "[", "/", ":",
    ]);
    prop::collection::vec((any::<prop::sample::Index>(), patch), 1..4).prop_map(move |patches| {
        let mut characters: Vec<_> = text.chars().map(String::from).collect();
        patches.into_iter().for_each(|(at, patch)| *at.get_mut(&mut characters) = patch.into());
        characters.concat()
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn damaged_puzzle_files_are_read_or_refused(text in prop_oneof![
        damaged(include_str!("../../examples/assignment.toml")),
        damaged(include_str!("../../examples/latin-square.toml")),
        damaged(include_str!("../../examples/calendar.toml")),
    ]) {
        match Puzzle::read(&text) {
            Ok(puzzle) => prop_assert!(puzzle.board().free_count() > 100 || puzzle.problem().is_ok()),
            Err(error) => prop_assert!(error.line() <= text.split(['\n', '\r']).count()),
        }
    }

    #[test]
    fn damaged_sudokus_are_read_or_refused(text in damaged("1.|..\n..|2.\n--+--\n.3|..\n..|.4\n1,,,\n")) {
        match SudokuFormat::new().read(&text) {
            Ok(file) => prop_assert!(file.puzzles().iter().all(|puzzle| puzzle.values().len() == puzzle.size().pow(2))),
            Err(error) => prop_assert!(error.line() <= text.split(['\n', '\r']).count()),
        }
    }

    #[test]
    fn damaged_shapes_are_read_or_refused(text in damaged("oo/o.//o.:1..2")) {
        prop_assert!(Kind::parse_set(&text).map_or(true, |kinds| kinds.len() == 1));
    }
}
