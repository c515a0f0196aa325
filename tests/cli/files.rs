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
