//! A flag that makes no sense is refused, never ignored.

use crate::harness::{command, dlx, piped, run};
use crate::solve::THREE;

#[test]
fn a_command_does_one_thing() {
    let tasks =
        ["--all", "--count", "--unique", "--export", "--sample 2", "--random", "--forced", "--why"];
    for (index, first) in tasks.iter().enumerate() {
        for second in &tasks[..index] {
            dlx(&format!("queens 4 {first} {second}")).fails(2).says("cannot be used with");
        }
        dlx(&format!("poly rook 4 {first}")).fails(2).says("makes no sense for `poly`");
        dlx(&format!("judge {first}")).fails(2).says("makes no sense for `judge`");
    }
}

#[test]
fn senseless_flags_are_refused_with_a_reason() {
    for (arguments, reason) in [
        ("queens 4 --count --limit 2", "cannot be used with `--count`"),
        ("queens 4 --enumerate", "needs `--count`"),
        ("queens 4 --count --enumerate --engine SWEEP", "`--engine sweep`"),
        ("queens 4 --count --enumerate --up-to-symmetry", "`--up-to-symmetry`"),
        ("queens 4 --all --distinct", "needs `--count`"),
        ("queens 4 --count --distinct --up-to-symmetry", "`--distinct`"),
        ("queens 4 --up-to-symmetry", "needs `--count`"),
        ("queens 4 --seed 1", "needs `--sample`"),
        ("queens 4 --forced --seed 1", "needs `--sample`, `--random` or `--generate`"),
        ("queens 4 --random --limit 2 --up-to-symmetry", "`--up-to-symmetry`"),
        ("queens 4 --random --engine dfs", "`--engine dfs`"),
        ("queens 4 --random --engine sweep", "sweep"),
        ("queens 4 --random --trace", "`--random`"),
        ("queens 4 --random --estimate", "`--random`"),
        ("queens 4 --forced --limit 2", "`--limit`"),
        ("queens 4 --forced --engine dfs", "`--engine dfs`"),
        ("queens 4 --forced --engine sweep", "sweep"),
        ("queens 4 --forced --shard 1/2", "needs `--count`"),
        ("queens 4 --why --svg why.svg", "`--why`"),
        ("queens 4 --why --engine sweep", "`--engine sweep`"),
        ("queens 4 --why --trace", "`--why`"),
        ("queens 4 --engine learn --trace", "`--engine learn`"),
        ("queens 4 --cheapest", "makes no sense for `queens`"),
        ("sudoku --why --grid", "`--why`"),
        ("solve --cheapest --unique", "`--unique`"),
        ("solve --cheapest --random", "`--cheapest`"),
        ("solve --cheapest --count --shard 1/2", "`--shard`"),
        ("solve --cheapest --count --checkpoint saved.json", "`--checkpoint`"),
        ("solve --cheapest --count --estimate", "`--cheapest`"),
        ("puzzle --cheapest --all --up-to-symmetry", "`--up-to-symmetry`"),
        ("queens 4 --all --engine sweep", "does not visit solutions"),
        ("queens 4 --export --json", "`--json`"),
        ("queens 4 --export --engine links", "`--engine`"),
        ("queens 4 --stats --quiet", "`--stats`"),
        ("queens 4 --weights -", "goes with `poly`"),
        ("queens 4 --free #", "board file"),
        ("poly rook 4 -k 2", "makes no sense for `poly`"),
        ("poly rook - --weights -", "standard input"),
        ("queens 4 --engine dfs --threads 2", "cannot be used with `--threads`"),
        ("solve --engine dfs", "makes no sense for `solve`"),
        ("solve --count --up-to-symmetry", "makes no sense for `solve`"),
        ("solve --secondary 1", "needs `--format matrix`"),
        ("solve --walls", "--walls"),
        ("queens 4 --limit 0", "--limit"),
        ("queens 4 --threads 0", "--threads"),
        ("queens 4 --time-limit 5", "unit"),
        ("queens 4 --memory 2", "unit"),
        ("queens 4 -k -1", "a number of pieces"),
        ("queens 4 --require 0,1", "counted from 1"),
        ("queens 0", "at least 1"),
        ("place pawn 4", "pawn"),
    ] {
        dlx(arguments).fails(2).says(reason);
    }
}

#[test]
fn the_flag_overrides_the_environment() {
    let threads = |flags| run(command(flags).env("DLX_THREADS", "3"), THREE);
    threads("solve --count --stats").says("threads: 3\n");
    threads("solve --count --stats --threads 2").says("threads: 2\n");
    threads("solve --export").prints(THREE.trim_end());
    run(command("queens 4 --count").env("DLX_THREADS", ""), "").prints("2");
    run(command("queens 4 --count").env("DLX_THREADS", "all"), "").fails(2).says("DLX_THREADS");
    let memory = |size, flags| run(command(flags).env("DLX_MEMORY", size), "");
    memory("3MiB", "queens 4 --count --stats").says("memory limit: 3.0 MiB");
    memory("3MiB", "queens 4 --count --stats --memory 2MiB").says("memory limit: 2.0 MiB");
    memory("101%", "queens 4 --count").fails(2).says("DLX_MEMORY");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_may_be_a_share_of_what_the_process_may_have() {
    let arguments = "queens 4 --count --stats --memory 12.5%";
    run(&mut crate::harness::under_ulimit("-v 524288", arguments), "")
        .says("memory limit: 64.0 MiB");
}

#[test]
fn help_shows_only_the_flags_of_its_command() {
    let (place, poly) = (dlx("place --help"), dlx("poly --help"));
    assert!(place.success().contains("--sample") && !place.success().contains("--weights"));
    assert!(poly.success().contains("--weights") && !poly.success().contains("--sample"));
}

#[test]
fn colour_needs_a_terminal() {
    assert!(!piped("a a", "solve").fails(2).stderr.contains('\x1b'));
}

#[cfg(target_os = "linux")]
fn within(limit: &str, mebibytes: u32, arguments: &str) -> crate::harness::Outcome {
    run(&mut crate::harness::under_ulimit(&format!("{limit} {}", mebibytes * 1024), arguments), "")
}

#[test]
#[cfg(target_os = "linux")]
fn a_model_that_is_too_large_is_refused_before_its_tables_are_made() {
    for problem in
        ["place king 3500", "queens 4096 --dominate", "place bishop 3000 --dominate --walls"]
    {
        within("-v", 64, &format!("{problem} --export")).fails(2).says("larger than the limits");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_and_tables_keep_within_the_shell_s_limits() {
    for limit in ["-v", "-d"] {
        within(limit, 512, "queens 10 --count --threads 1000 --stats")
            .prints("724")
            .says("threads: 2\nmemory limit: 256.0 MiB");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_run_goes_on_when_no_thread_can_start() {
    // No machine has room for a stack of this size.
    let starved = |flags| run(command(flags).env("RUST_MIN_STACK", (1u64 << 60).to_string()), "");
    starved("place knight 40 -k 3 --count --threads 4")
        .prints(dlx("place knight 40 -k 3 --count").success().trim_end());
    starved("queens 12 --count --threads 4 --progress 1s").prints("14200");
    assert_eq!(starved("queens 6 --all --threads 4").solutions().len(), 4);
    starved("queens 30 --count --time-limit 50ms").fails(3).says("time limit");
}
