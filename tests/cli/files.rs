//! Files as people save them, and messages that point into them.

use std::fs;

use crate::harness::{command, dlx, piped, run};

#[test]
fn windows_encodings_are_read() {
    for (text, arguments, count) in [
        ("é 日\r\né\r\n日\r\né 日", "solve --count", "2"),
        ("1;0\r\n0;1\r\n", "solve --format matrix --count", "1"),
        (".,x\r\n.,.\r\n", "place rook - --count", "1"),
        ("2 1\r\n#.\r\n.#\r\n", "judge", "2"),
        ("1\t2\r\n3\t4\r\n", "poly rook 2 --weights -", "1 10 10"),
        ("数独\r\n1;;;\r\n;;2;\r\n;3;;\r\n;;;4\r\n", "sudoku", "1243342143122134"),
        ("VERSION = 1\rboard = '''\r..\r.x'''\r[[Piece]]\rname = '王'", "puzzle --count", "3"),
    ] {
        let marked = format!("\u{feff}{text}");
        piped(text, arguments).prints(count);
        piped(&marked, arguments).prints(count);
        piped(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), arguments)
            .prints(count);
        piped(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), arguments)
            .prints(count);
    }
}

#[test]
fn other_encodings_are_refused_where_they_differ() {
    piped(b"a | x\na x:\xe9\n", "solve").fails(2).says("not UTF-8").says("<stdin>:2:5");
    piped(b".\0.\0\n\0", "place rook -").fails(2).says("not UTF-8").says("<stdin>:1:2");
}

#[test]
fn broken_utf_16_is_refused_where_it_breaks() {
    let encoded = |units: &[u16]| Vec::from_iter(units.iter().flat_map(|unit| unit.to_le_bytes()));
    let start = encoded(&Vec::from_iter("\u{feff}a | x\na x:".encode_utf16()));
    // Each half of a surrogate pair alone, and half of a unit.
    for end in [encoded(&[0xd800, 10]), encoded(&[0xdc00, 10]), encoded(&[0xd800]), vec![b'r']] {
        piped([&start[..], &end].concat(), "solve").fails(2).says("not UTF-16").says("<stdin>:2:5");
    }
    // The replacement character itself is as good as any other.
    piped([start, encoded(&[0xfffd])].concat(), "solve --count").prints("1");
    piped("a | x\na x:\u{fffd}", "solve --count").prints("1");

    let shard = dlx("queens 6 --count --json --shard 1/1");
    let shard = encoded(&Vec::from_iter(format!("\u{feff}{}", shard.success()).encode_utf16()));
    piped(&shard, "merge").prints("4");
    piped([shard, encoded(&[0xd800, 10])].concat(), "merge").fails(2).says("damaged");
}

#[test]
fn an_error_shows_file_line_column_cause_and_the_way_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("typo.dlx"), "a b\r\n\r\na cow b\r\n").unwrap();
    let outcome = run(command("solve typo.dlx").current_dir(&folder), "").fails(2);
    outcome
        .says("unknown item `cow`")
        .says("typo.dlx:3:3")
        .says("3 | a cow b\n  |   ^^^\n")
        .says("help: line 1");
}

#[test]
fn an_error_in_a_long_line_shows_only_its_surroundings() {
    let items: String = (0..50_000).map(|item| format!("é{item} ")).collect();
    let outcome = piped(format!("{items}é7 {items}"), "solve").fails(2).says("é49999 é7 é0");
    assert!(outcome.stderr.len() < 1000, "{}", outcome.stderr);
}

#[test]
fn missing_and_empty_inputs_are_errors() {
    dlx("solve no-such-file").fails(2).says("cannot read no-such-file");
    dlx("solve --count").fails(2).says("no item line");
    dlx("judge").fails(2).says("no cases");
    dlx("place rook -").fails(2).says("no rows");
    dlx("place rook 8y8").fails(2).says("cannot read 8y8").says("6x10");
}

#[test]
fn spaces_that_may_be_cells_are_not_closed_up() {
    for board in [" ..\n. .\n.. \n", "  ....\n ....\n....\n", "  X\n X \nX  \n"] {
        piped(board, "poly rook -").fails(2).says("its spaces may be cells");
    }
    piped("  . .\n  . . \n", "poly rook -").prints("1 4 2");
    for board in ["1\n\"1\" \n", " 1\n \"1\"\n"] {
        piped(format!("2 1\n{board}"), "poly rook -").prints("1 2");
    }
    piped(".. \n\t..\n", "poly rook -").prints("1 4 2");
    piped(" .X\n..\n", "poly rook -").prints("1 3 1");
}

#[test]
fn a_sudoku_is_found_inside_a_spreadsheet_s_margins() {
    let solved = "1243342143122134";
    for grid in [
        ",,,,\n,1,,,\n,,,2,\n,,3,,\n,,,,4\n",
        ",,1,,,\n,,,,2,\n,,,3,,\n,,,,,4\n",
        "1,,,\n,,2,\n,3,,\n,,,4\n,,,\n,,,\n,,,\n,,,\n",
    ] {
        piped(grid, "sudoku").prints(solved);
    }
    // Ten rows of ten fields, of which the grid's own second row is empty too.
    let rows = ["", "1", "", "", "", "", "", "", "", ",,,,,,,,2"];
    let grid: String =
        rows.map(|row| format!(",{row}{}\n", ",".repeat(8 - row.matches(',').count()))).concat();
    let answer = piped(grid, "sudoku");
    let answer = answer.success().trim();
    assert!(answer.len() == 81 && answer.starts_with('1') && answer.ends_with('2'), "{answer}");
    piped("Easy 1-----2--3-----4\n1.....2..3.....4\n", "sudoku --count").prints("1\n1");
}

#[test]
fn separated_cells_are_never_split_or_dropped() {
    for regions in ["1,1,2\n10,2", "1 1 2\n10 2", "10,2\n11,2"] {
        let puzzle = format!(
            "version = 1\nboard = '2x3'\nregions = {regions:?}\n[[piece]]\nper_region = 1\n"
        );
        piped(puzzle, "puzzle").fails(2).says("this row has 2 cells");
    }
    dlx("tile 2x3 1.0,1.0:any --count").prints("3");
    dlx("tile 2x3 o,,o --allow-gaps --count").fails(2).says("clear picture");
    piped("1.23457E+10\n", "poly rook 1 --weights -").fails(2).says("digits alone");
    piped("1.2340E+03\n", "poly rook 1 --weights -").prints("1 1234");
}

#[test]
fn a_byte_order_mark_does_not_excuse_other_encodings() {
    piped(b"\xef\xbb\xbfcaf\xe9 b\ncaf\xe8\nb\n", "solve --count").fails(2).says("not UTF-8");
}

#[test]
fn holes_keep_a_model_within_the_limits() {
    // Only a 20×21 corner has room for the square.
    let mark = |row: usize, column: usize| {
        let is_in_corner = row < 20 && column < 21;
        if !is_in_corner && (row + column).is_multiple_of(10) { 'X' } else { '.' }
    };
    let line = |row| (0..600).map(|column| mark(row, column)).chain(['\n']).collect::<String>();
    piped((0..600).map(line).collect::<String>(), "tile - 20x20:1 --allow-gaps --count")
        .prints("2");
}
