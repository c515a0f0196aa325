//! Bad input gets an error at its place, and nothing is misread.

use dlx_puzzles::{Puzzle, Shape, SudokuFormat};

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
        ("board = 2\nregions = 'AB'", (3, 12), "has 1 rows"),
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
fn rules_that_do_less_than_they_seem_to_get_a_warning() {
    let regions = "regions = '''\nAAB\nCCB\nDE.'''";
    for (keys, piece, expected) in [
        (regions, "", Some(((4, 1), "region `A`, or 4 more"))),
        (regions, "per_region = 1", None),
        (
            &format!("{regions}\nper_region = {{ A = 1, B = 1, C = 0 }}"),
            "per_region = { E = 1 }",
            Some(((6, 1), "region `D`")),
        ),
        (
            &format!("{regions}\nblock = ['A']\nfill = true\noptional = 'B'"),
            "",
            Some(((5, 1), "region `C`")),
        ),
        (&format!("{regions}\nblock = ['A', 'B', 'C']"), "", None),
    ] {
        let text = format!("version = 1\nboard = 3\n{keys}\n[[piece]]\n{piece}");
        match (Puzzle::read(&text).unwrap().warnings(), expected) {
            ([], None) => {}
            ([warning], Some((place, cause))) => {
                assert_eq!((warning.line(), warning.column()), place, "{warning}");
                assert!(warning.message().contains(cause), "{warning}");
            }
            (warnings, _) => panic!("{warnings:?}\n{text}"),
        }
    }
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
        ("1,0,0,0\n0,NaN,2,0\n0,3,0,0\n0,0,0,4", (2, 7), "has 6 cells"),
        ("1.....2..3.....4\n1... ..2. .3.. ...4 easy", (2, 1), "20 columns"),
        ("|1    2| 3|\n| 2| 1|\n|    4|  |", (1, 1), "columns are unclear"),
        ("https://example.org/?id=1234567890123456", (1, 1), "address has no sudoku"),
        ("1234567", (1, 1), "has 7 cells"),
        (&".".repeat(9999), (1, 1), "size 4 to 25"),
        ("\n\n", (1, 1), "no sudoku"),
    ] {
        let error = SudokuFormat::new().read(text).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_picture_in_a_puzzle_file_is_not_misread() {
    let read = |lines: &str| Puzzle::read(&format!("version = 1\n{lines}\n[[piece]]"));
    assert_eq!(read("board = '''\n111\n'''").unwrap().board().free_count(), 3);
    for (regions, cause) in [("a1 a1 b1 b1\na1 b1", "has 2 cells"), ("A,A,B,B\nA,,A,B,B", "empty")]
    {
        let error = read(&format!("board = '2x4'\nregions = '''{regions}'''")).unwrap_err();
        assert!(error.line() == 4 && error.message().contains(cause), "{error}");
    }
}

#[test]
fn the_limits_of_a_puzzle_file_count_all_its_tables() {
    for (board, table, times, cause) in [
        ("3", "", 1001, "1000 kinds"),
        ("3", "shape = 'I400'", 251, "100000 cells"),
        ("'2000x1'", "name = '1..501'\nper_row = 1", 1, "1000000 quotas"),
    ] {
        let tables = format!("[[piece]]\n{table}\n").repeat(times);
        let error = Puzzle::read(&format!("version = 1\nboard = {board}\n{tables}")).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_shape_is_read_unless_a_blank_may_be_a_gap() {
    let skew: Shape = "S4".parse().unwrap();
    for text in
        [".oo / oo.", "  .OO\r\n\r\n\too. ", ". # #\r# # .", "0,1,1\n,,\n1,1,0", "0;1;1;\n1;1;0;"]
    {
        assert_eq!(text.parse(), Ok(skew.clone()), "{text:?}");
    }
    assert_eq!("  o o\n  o o".parse::<Shape>(), "O4".parse());
    for text in [" oo/oo ", " oo\noo", "o o/ooo", ",1,1\n1,1,", "0,1,\n,1,1"] {
        assert!(text.parse::<Shape>().unwrap_err().to_string().contains("each gap"), "{text:?}");
    }
}

#[test]
fn the_mistakes_of_independent_tables_are_found_together() {
    let lines = |tables: &str| {
        let text = format!("version = 1\nboard = '2x2'\n{tables}");
        let first = dlx_puzzles::Puzzle::read(&text).unwrap_err();
        Vec::from_iter([&first].into_iter().chain(first.others()).map(|mistake| mistake.line()))
    };
    assert_eq!(lines("[[piece]]\nshap = 'o'\n[[rule]]\nsun = 1"), [4, 6]);
    assert_eq!(lines("[[piece]]\ncount = 'x'\n[[piece]]\nmoves = 'x'"), [4, 6]);
    assert_eq!(lines("[[piece]]\n[[rule]]\ncount = 'x'\n[[rule]]\ncount = 'y'"), [5, 7]);
    assert_eq!(lines("fill = yes\nwalls = no"), [3, 4]);
}
