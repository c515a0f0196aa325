//! Time limits, signals, closed pipes and full disks. None of these searches could ever finish.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::{BINARY, Outcome, command, dlx};
use crate::optima::{ENDLESS, once_it_has_a_best};

fn spawn(arguments: &str) -> Child {
    command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn send(signal: Signal, child: &Child) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

fn await_output(child: &mut Child) {
    assert_ne!(
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap(),
        0
    );
}

fn finish(child: Child) -> Outcome {
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_stopped_count_names_its_method() {
    dlx("queens 30 --count --time-limit 0.5s --stats").fails(3).says("method: halves");
    dlx("place queen 40 --count --time-limit 0.5s --stats").fails(3).says("method: ");
}

#[test]
fn a_stopped_count_prints_no_total() {
    dlx("queens 30 --count --time-limit 50ms").fails(3).says("time limit");
    dlx("place rook 20 --count --enumerate --time-limit 0.5s").fails(3).says("at least ");
    dlx("poly queen 30 --time-limit 50ms").fails(3);
}

#[test]
fn a_stopped_listing_reports_what_it_listed() {
    let outcome = dlx("queens 22 --all --json --time-limit 0.5s");
    let listed = outcome.stdout.lines().filter(|line| line.ends_with("]]}")).count();
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (Some(3), listed));
    outcome.says(&format!("at least {listed} solutions"));
}

#[test]
fn signals_stop_a_search() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let mut child = spawn("queens 22 --all --threads 2");
        await_output(&mut child);
        send(signal, &child);
        let outcome = finish(child).says("stopped");
        assert_eq!(outcome.status, Some(3));
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let script = r#"trap '' INT; exec "$0" queens 22 --all --time-limit 1s"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, BINARY]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = shell.spawn().unwrap();
    await_output(&mut child);
    send(Signal::SIGINT, &child);
    assert_eq!(finish(child).says("time limit").status, Some(3));
}

#[test]
fn a_stop_does_not_wait_for_an_unsolved_page() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.svg");
    let arguments =
        format!("tile 4096 domino:any --unsolved --time-limit 50ms --svg {}", page.display());
    dlx(&arguments).fails(3).says("time limit");
    assert!(!page.exists());
}

#[test]
fn signals_leave_the_best_solution() {
    for (signal, (input, problem, _)) in
        [Signal::SIGINT, Signal::SIGTERM].into_iter().cycle().zip(ENDLESS)
    {
        let outcome = once_it_has_a_best(|time| {
            let mut child = spawn(&format!("{problem} --json --progress {time}"));
            child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
            BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
            send(signal, &child);
            finish(child)
        });
        assert_eq!(outcome.says("cancelled").objects()[0]["optimal"], false);
    }
}

#[test]
fn a_slow_sample_names_the_fast_way() {
    dlx("queens 30 --sample 1 --engine links --time-limit 0.3s").fails(3).says("`--random`");
    assert!(!dlx("queens 30 --count --time-limit 50ms").fails(3).stderr.contains("--random"));
}

#[test]
fn a_stopped_explanation_prints_nothing() {
    for flags in ["--forced", "--why", "--random"] {
        dlx(&format!("queens 16 -k 8 --dominate --allow-attacks {flags} --time-limit 0.2s"))
            .fails(3);
    }
}

#[test]
fn a_run_stops_while_it_waits_for_input() {
    for arguments in ["solve", "solve --time-limit 50ms"] {
        let mut child = spawn(arguments);
        let mut still_open = child.stdin.take().unwrap();
        if arguments == "solve" {
            // More than a pipe holds, so the child is reading when this returns.
            still_open.write_all(&vec![b'\n'; 1 << 21]).unwrap();
            send(Signal::SIGINT, &child);
        }
        finish(child).fails(3).says("stopped");
    }
}

#[test]
fn a_run_stops_while_nobody_reads_its_output() {
    let mut child = spawn("place rook 20 --all");
    await_output(&mut child);
    send(Signal::SIGTERM, &child);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in ["queens 22 --all", "queens 200 --export"] {
        let mut child = spawn(arguments);
        await_output(&mut child);
        drop(child.stdout.take());
        let outcome = finish(child);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [
        "queens 4",
        "--help",
        "-h",
        "--version",
        "help tile",
        "tile --help",
        "completions zsh",
        "man",
    ] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Outcome::from(command(arguments).stdout(full).output().unwrap())
            .fails(2)
            .says("cannot write the output");
    }
}
