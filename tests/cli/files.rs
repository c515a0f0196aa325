//! Files as people save them, and messages that point into them.

use std::fs::{self, File};

use crate::harness::{command, dlx, piped, run};

#[test]
fn windows_encodings_are_read() {
    for (text, arguments, count) in [
        ("é 日\r\né\r\n日\r\né 日", "solve --count", "2"),
        ("1;0\r\n0;1\r\n", "solve --format matrix --count", "1"),
        (".,x\r\n.,.\r\n", "place rook - --count", "1"),
        ("2 1\r\n#.\r\n.#\r\n", "judge", "2"),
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
    dlx("place rook -").fails(2).says("no rows");
    dlx("place rook 8y8").fails(2).says("cannot read 8y8").says("6x10");
}

#[test]
fn inputs_past_a_limit_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("sparse")).unwrap().set_len((1 << 30) + 1).unwrap();
    run(command("solve sparse").current_dir(&folder), "").fails(2).says("larger than the limit");
    dlx("queens 99999999999999999999").fails(2).says("larger than the limit");
}
