//! Input past a limit, and too little memory.

use crate::harness::{command, dlx, piped, run};

/// Runs with 200 MB of address space.
#[cfg(target_os = "linux")]
fn confined(input: &str, arguments: &str) -> crate::harness::Outcome {
    run(&mut crate::harness::under_ulimit("-v 200000", arguments), input)
}

#[test]
fn a_file_past_its_limit_is_not_read() {
    for (arguments, mebibytes) in [("solve", 512), ("place rook", 128), ("sudoku", 128)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len((mebibytes << 20) + 1).unwrap();
        let limit = format!("larger than the limit of {mebibytes}");
        run(command(arguments).arg(file.path()), "").fails(2).says(&limit);
    }
}

#[test]
fn merge_says_why_it_does_not_read_a_long_line() {
    for (start, fault) in [("{", "limit of 512 MiB"), (r#"{"finished":false"#, "it is unfinished")]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, start).unwrap();
        file.as_file().set_len(513 << 20).unwrap();
        run(command("merge").arg(file.path()), "").fails(2).says(fault);
    }
}

#[test]
fn sizes_past_the_limit_are_refused() {
    dlx("queens 99999999999999999999").fails(2).says("larger than the limit");
    piped("5000 5000\n..\n", "place rook -").fails(2).says("limit of 16777216 cells");
    piped(".,".repeat(4096 * 4096 + 1), "place rook -").fails(2).says("limit of 16777216 cells");
}

#[cfg(target_os = "linux")]
#[test]
fn models_past_a_limit_are_refused_before_they_are_allocated() {
    confined("", "tile 2000 pentominoes:any --export").fails(2).says("20000000 options");
    // Kinds that may attack nothing would share the items of their attacks.
    let file = |board, names, moves| {
        format!(
            "version = 1\nboard = {board}\n[[piece]]\nname = '{names}'\nmoves = '{moves}'\nmay_attack = ['1']"
        )
    };
    let (queens, knights) = (file(300, "1..200", "queen"), file(1500, "1..3", "knight"));
    confined(&knights, "puzzle").fails(2).says("10000000 items");
    confined(&queens, "puzzle").fails(2).says("100000000 entries");
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_and_no_abort() {
    confined("", "tile 3000 domino:any --export").fails(3).says("stopped: out of memory");
    confined("", "solve /dev/zero").fails(2).says("cannot read /dev/zero: out of memory");
}

/// Held together, the samples would take several times the limit.
#[test]
fn samples_keep_to_the_memory_limit() {
    for subject in ["queens 6", "place king 6 -k 2", "tile 4 domino:any"] {
        let flags = "--sample 30000 --seed 1 --json";
        let confined = dlx(&format!("{subject} {flags} --memory 256KiB"));
        assert_eq!(confined.success().lines().count(), 30_000, "{subject}");
    }
}
