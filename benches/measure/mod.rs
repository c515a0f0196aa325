//! Runs one solver as a child process, and reports its answer, time and peak memory.
#![allow(dead_code, reason = "each benchmark compiles this, and uses a part")]

pub mod textbook;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::NamedTempFile;
use wait4::Wait4;

/// The binary under test, which `cargo bench` builds with the release profile.
pub const DLX: &str = env!("CARGO_BIN_EXE_dlx");

pub struct Run {
    /// The number of solutions, if the solver gave one.
    pub count: Option<String>,
    /// Standard output, then standard error.
    pub output: String,
    pub seconds: f64,
    pub peak_bytes: u64,
}

#[derive(Clone, Copy)]
pub struct Stopwatch {
    pub threads: usize,
    pub timeout: Duration,
}

impl Stopwatch {
    /// CPU time is steadier on a busy machine, but only wall time shows what threads gain.
    fn uses_wall_time(self) -> bool {
        self.threads > 1
    }

    pub fn describe(self) -> String {
        if self.uses_wall_time() {
            format!("wall time on {} threads", self.threads)
        } else {
            "CPU time on one thread".into()
        }
    }

    /// Runs `words` with `input` as standard input. `None` if it ran past the timeout.
    pub fn run(self, words: &[impl AsRef<str>], input: &Path) -> Option<Run> {
        let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().expect("a temporary file"));
        let start = Instant::now();
        let mut child = Command::new(words[0])
            .args(&words[1..])
            .env("DLX_THREADS", self.threads.to_string())
            .stdin(File::open(input).unwrap_or_else(|error| panic!("{}: {error}", input.display())))
            .stdout(stdout.reopen().expect("the temporary file"))
            .stderr(stderr.reopen().expect("the temporary file"))
            .spawn()
            .unwrap_or_else(|error| panic!("{}: {error}", words[0]));
        let pid = Pid::from_raw(child.id() as i32);
        let (finished, finish) = mpsc::channel::<()>();
        let watchdog = thread::spawn(move || {
            finish.recv_timeout(self.timeout) == Err(RecvTimeoutError::Timeout)
                && kill(pid, Signal::SIGKILL).is_ok()
        });
        let usage = child.wait4().expect("the child's status").rusage;
        let time = if self.uses_wall_time() { start.elapsed() } else { usage.utime + usage.stime };
        drop(finished);
        let timed_out = watchdog.join().expect("the watchdog's verdict");
        let text = |file: NamedTempFile| {
            String::from_utf8_lossy(&fs::read(file).expect("the output")).into_owned()
        };
        let (stdout, stderr) = (text(stdout), text(stderr));
        (!timed_out).then(|| Run {
            count: reported_count(&stdout, &stderr),
            output: stdout + &stderr,
            seconds: time.as_secs_f64(),
            peak_bytes: usage.maxrss,
        })
    }
}

/// A number alone on standard output, or else the last number that stands before the word "solution".
fn reported_count(stdout: &str, stderr: &str) -> Option<String> {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if is_number(stdout.trim()) {
        return Some(stdout.trim().to_owned());
    }
    let words: Vec<_> = stdout.split_whitespace().chain(stderr.split_whitespace()).collect();
    words
        .windows(2)
        .rfind(|pair| is_number(pair[0]) && pair[1].starts_with("solution"))
        .map(|pair| pair[0].to_owned())
}

impl Run {
    pub fn time_and_memory(&self) -> String {
        format!("{:.3} s, {:.0} MB", self.seconds, self.peak_bytes as f64 / 1e6)
    }
}

/// Prints a row of a Markdown table.
pub fn print_row(cells: impl IntoIterator<Item = impl Into<String>>) {
    println!("| {} |", cells.into_iter().map(Into::into).collect::<Vec<_>>().join(" | "));
}

/// Starts a Markdown table whose columns after the first hold figures.
pub fn print_header(titles: &[impl AsRef<str>]) {
    print_row(titles.iter().map(AsRef::as_ref));
    println!("|---|{}", "--:|".repeat(titles.len() - 1));
}
