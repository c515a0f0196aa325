//! Sudokus as collections and spreadsheets store them: among other fields, and under headings.

use dlx_puzzles::{SudokuFile, SudokuFormat};

const PUZZLE: &str =
    "023406780456089100780123050204560890067801230891034500340678010608910340012305670";
const SOLUTION: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

fn read(text: &str) -> SudokuFile {
    SudokuFormat::new().read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The text gives the puzzles of the clean one, with one note.
#[track_caller]
fn assert_reads_as(text: &str, clean: &str) {
    let (file, clean) = (read(text), read(clean));
    assert_eq!(file.puzzles(), clean.puzzles(), "{text}");
    assert_eq!((file.warnings().len(), clean.warnings().len()), (1, 0), "{text}");
}

/// Nine rows, each after its label if there are any.
fn grid(puzzle: &str, labels: &str, separator: &str, empty: &str) -> String {
    let row = |row: usize| {
        let cells = puzzle[9 * row..][..9].chars().map(|cell| cell.to_string().replace('0', empty));
        let label = labels.get(row..=row).map(String::from);
        Vec::from_iter(label.into_iter().chain(cells)).join(separator) + "\n"
    };
    (0..9).map(row).collect()
}

#[test]
fn a_puzzle_is_found_among_the_fields_of_its_line() {
    let (sha256, sha512) = ("90ab12c0".repeat(8), "90ab12cd34ef5678".repeat(8));
    for (heading, fields) in [
        ("quizzes solutions", vec!["P", "S"]),
        ("quizzes answers", vec!["P", "S"]),
        ("id puzzle solution clues difficulty", vec!["1", "P", "S", "27", "2.2"]),
        ("", vec!["S", "P"]),
        ("", vec!["00015097c6c3", "P", " 7.2"]),
        ("Puzzle Solution Givens Difficulty ", vec!["P", "S", "26", "Easy", ""]),
        ("", vec!["P", "ED=1.2/1.2/1.2"]),
        ("", vec!["The puzzle of the day", "P"]),
        ("", vec!["Puzzle #12", "P"]),
        ("", vec![&sha256, "P", &sha512]),
        // Together, these have the hundred cells of a 10×10 sudoku.
        ("", vec!["1234567890123456789", "P"]),
        ("2", vec!["P"]),
    ] {
        for separator in [",", ";", "\t", " ", " | ", ":", "\",\""] {
            for empty in ["0", ".", "-", "X"] {
                let puzzle = PUZZLE.replace('0', empty);
                let fill = |&field: &_| match field {
                    "P" => &*puzzle,
                    "S" => SOLUTION,
                    other => other,
                };
                let line = Vec::from_iter(fields.iter().map(fill)).join(separator);
                let text = format!("{}\n{line}\r\n{line}", heading.replace(' ', separator));
                assert_reads_as(&text, &format!("{PUZZLE}\n{PUZZLE}"));
            }
        }
    }
    assert_reads_as("1243342143122134,1.....2..3.....4,easy", "1.....2..3.....4");
    let large = format!("0123456789ABCDEF{}", ".".repeat(240));
    assert_reads_as(&format!("Hard one,{},{large}", "0123456789ABCDEF".repeat(16)), &large);
}

#[test]
fn only_the_puzzle_section_is_read() {
    let (rows, state) = (grid(PUZZLE, "", "", "."), grid(SOLUTION, "", "", "."));
    assert_eq!(read(&format!("[Puzzle]\n{rows}")).warnings(), []);
    for text in [
        format!("[Properties]\nDate=2020/02/01\n[Puzzle]\n{rows}[State]\n{state}"),
        format!("[State]\r\n{state}[PUZZLE] \r\n{rows}[Pencil Marks]\r\n1,23,,4\r\n"),
        format!("[Easy]\n{rows}[State]\n{state}"),
    ] {
        assert_reads_as(&text, PUZZLE);
    }
}

#[test]
fn a_puzzle_is_found_in_an_address() {
    let page = read(&format!("https://example.org/daily-{PUZZLE}.html"));
    assert_eq!(page.puzzles(), read(PUZZLE).puzzles());
    for address in [
        "https://example.org/sudoku.htm?bd=P",
        "example.org/play/P/",
        "play?P",
        "Try <http://example.org/?id=1234567890123456&p=P&s=S#top> today",
        "https://example.org/#P",
    ] {
        for puzzle in [PUZZLE.into(), PUZZLE.replace('0', ".")] {
            let file = read(&address.replace('P', &puzzle).replace('S', SOLUTION));
            assert_eq!(file.puzzles(), read(PUZZLE).puzzles(), "{address}");
        }
    }
    assert_reads_as(&format!("https://example.org/2024/0102030420240101\n{PUZZLE}"), PUZZLE);
    assert_reads_as(
        &format!("https://example.org/12\n# https://example.org/{PUZZLE}\n{PUZZLE}"),
        PUZZLE,
    );
}

#[test]
fn a_line_whose_puzzle_is_unclear_is_refused() {
    let (short, spread) = (&PUZZLE[1..], grid(PUZZLE, "", "", "0").replace('\n', " "));
    for (line, cause) in [
        (format!("{PUZZLE},{}", PUZZLE.replace('1', "0")), "exactly one field"),
        (format!("{SOLUTION},{SOLUTION}"), "exactly one field"),
        (format!("{spread},{SOLUTION}"), "exactly one field"),
        (format!("{short},{SOLUTION}"), "80 cells"),
        (format!("7,{short}"), "80 cells"),
        (format!("{},{SOLUTION}", PUZZLE.replace('0', "?")), "`?` is not a cell"),
        (format!("{spread} The puzzle of the day"), "cells"),
    ] {
        let error = SudokuFormat::new().read(&format!("{PUZZLE},easy\n{line}")).unwrap_err();
        assert!(error.line() == 2 && error.message().contains(cause), "{error}\n{line}");
    }
}

#[test]
fn headings_and_row_labels_are_no_cells() {
    for (heading, labels) in [
        ("A,B,C,D,E,F,G,H,I", ""),
        ("1,2,3,4,5,6,7,8,9", ""),
        ("c1,c2,c3,c4,c5,c6,c7,c8,c9", ""),
        (",a,b,c,d,e,f,g,h,i", "123456789"),
        ("A,B,C,D,E,F,G,H,I", "123456789"),
        ("Row,A,B,C,D,E,F,G,H,I", "123456789"),
        (",1,2,3,4,5,6,7,8,9", "ABCDEFGHI"),
        (",0,1,2,3,4,5,6,7,8", "012345678"),
    ] {
        for (separator, empty) in [(",", "0"), (";", ""), ("\t", ""), (" ", "."), (",", "x")] {
            // The puzzle's last column is empty, and so could be taken for a margin.
            let rows = grid(PUZZLE, labels, separator, empty);
            let headed = format!("{}\n{rows}", heading.replace(',', separator));
            assert_reads_as(&headed, PUZZLE);
            assert_reads_as(&headed.repeat(9), &format!("{PUZZLE}\n").repeat(9));
            assert_reads_as(&(headed + &rows), &format!("{PUZZLE}\n").repeat(2));
        }
    }
}

#[test]
fn givens_that_count_up_are_no_labels() {
    let first_row = |row: &str| format!("{row}{}", &PUZZLE[9..]);
    let first_column = (1..=9).map(|value| format!("{value}00000000")).collect();
    for puzzle in
        [first_row("123456789"), first_row("123456780"), first_row("123400000"), first_column]
    {
        for (separator, empty) in [("", "."), (" ", "0"), (",", "")] {
            for copies in [1, 2, 10] {
                let file = read(&grid(&puzzle, "", separator, empty).repeat(copies));
                assert_eq!(file.puzzles(), read(&format!("{puzzle}\n").repeat(copies)).puzzles());
                assert_eq!(file.warnings(), []);
            }
        }
    }
}

#[test]
fn a_lone_zero_is_no_row_number() {
    let file = read("1,2,4,3\n3,4,2,1\n,,,,,\n0,3,1,2\n2,1,3,4\n");
    assert_eq!(file.puzzles(), read("1243342103122134").puzzles());
}

#[test]
fn a_wrong_count_is_noted_and_every_puzzle_is_read() {
    let file = read(&format!("49151\n{PUZZLE}\n{PUZZLE}\n"));
    assert_eq!(file.lines, [2, 3]);
    assert_eq!(file.warnings()[0].message(), "the puzzles number 2, not 49151");
    assert_reads_as(&format!("1\n{}", grid(PUZZLE, "", " ", "0")), PUZZLE);
    assert_eq!(read(&format!("{}\n1.....2..3.....4", "0".repeat(81))).puzzles().len(), 2);
}

#[test]
fn a_cross_is_an_empty_cell() {
    let sparse = format!("{}5{}", "0".repeat(40), "0".repeat(40));
    for puzzle in [PUZZLE, &sparse] {
        assert_reads_as(&puzzle.replace('0', "X"), puzzle);
        for separator in ["", " ", ","] {
            assert_reads_as(&grid(puzzle, "", separator, "x"), puzzle);
        }
    }
}

#[test]
fn a_first_row_that_counts_up_is_no_heading_unless_the_grid_has_a_margin() {
    let text = format!(
        "1,2,3,4,5,6,7,8,9,\n,,,,,,,,,1\n2,,,,,,,,,\n{}",
        ",,,,,,,,,\n".repeat(6) + "3,,,,,,,,,"
    );
    let file = SudokuFormat::new().boxes(2, 5).read(&text).unwrap();
    assert_eq!(file.puzzles()[0].size(), 10);
}
