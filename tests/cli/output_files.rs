//! Pictures, checkpoints and man pages are replaced whole or not at all.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::tempdir;

use crate::harness::{Outcome, command, dlx, run, under_ulimit};

/// Each command with the file that it writes first.
const WRITERS: [(&str, &str); 3] = [
    ("queens 4 --svg out.svg", "out.svg"),
    ("queens 13 --count --enumerate --checkpoint out.json", "out.json"),
    ("man --into .", "dlx-solve.1"),
];
/// An unfinished checkpoint, which will do as the earlier text of any file.
const EARLIER: &str = include_str!("stored/search.json");

#[test]
fn a_failed_write_keeps_the_earlier_file_and_leaves_no_other() {
    for (arguments, name) in WRITERS {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), EARLIER).unwrap();
        let outcome = run(under_ulimit("-f 0", arguments).current_dir(&folder), "");
        assert_eq!(outcome.says("cannot write").status, Some(2));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), EARLIER);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_file_keeps_its_mode() {
    for ((arguments, name), mode) in WRITERS.into_iter().zip([0o666, 0o600, 0o640]) {
        let folder = tempdir().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, EARLIER).unwrap();
        fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
        run(command(arguments).current_dir(&folder), "").success();
        assert_ne!(fs::read_to_string(&file).unwrap(), EARLIER);
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode, "{name}");
    }
}

#[test]
fn links_lead_to_a_file_that_is_not_there_yet() {
    for (arguments, name) in WRITERS {
        let folder = tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("store")).unwrap();
        symlink("store/link", path(name)).unwrap();
        symlink("file", path("store/link")).unwrap();
        run(command(&arguments.replace("13", "6")).current_dir(&folder), "").success();
        assert!(path(name).is_symlink() && path("store/link").is_symlink(), "{name}");
        fs::write(path("store/new"), "").unwrap();
        let [written, new] = ["store/file", "store/new"].map(|name| path(name).metadata().unwrap());
        assert!(written.len() > 0 && written.permissions() == new.permissions(), "{name}");
    }
}

#[test]
fn a_loop_of_links_is_an_error() {
    let folder = tempdir().unwrap();
    symlink("out.svg", folder.path().join("out.svg")).unwrap();
    let outcome = run(command("queens 4 --svg out.svg").current_dir(&folder), "");
    assert_eq!(outcome.says("too many levels").status, Some(2));
}

fn make_pipe(path: &Path) {
    run(Command::new("mkfifo").arg(path), "").success();
}

#[test]
fn pipes_and_devices_are_written_in_place() {
    assert!(dlx("queens 4 --svg /dev/stdout").success().contains("</svg>"));
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    make_pipe(&pipe);
    let reader = thread::spawn({
        let pipe = pipe.clone();
        || fs::read_to_string(pipe).unwrap()
    });
    run(command("queens 4 --svg").arg(&pipe), "").success();
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().contains("</svg>"));
}

/// An endless listing that has begun to print.
fn listing(picture: &Path) -> Child {
    let mut command = command("place rook 20 --all --quiet --svg");
    command.arg(picture).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn close_output(mut child: Child) -> Outcome {
    drop(child.stdout.take());
    child.wait_with_output().unwrap().into()
}

/// Nobody reads the output, so the run cannot end in the usual way.
fn terminate(mut child: Child) -> Option<i32> {
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    child.wait().unwrap().code()
}

#[test]
fn a_picture_is_saved_when_the_output_is_closed_or_stuck() {
    let folder = tempdir().unwrap();
    let [closed, stuck] = ["closed.svg", "stuck.svg"].map(|name| folder.path().join(name));
    close_output(listing(&closed)).fails(0).says_nothing();
    assert_eq!(terminate(listing(&stuck)), Some(3));
    for picture in [closed, stuck] {
        assert!(fs::read_to_string(picture).unwrap().ends_with("</svg>\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_does_not_hide_a_lost_picture() {
    close_output(listing(Path::new("/dev/full"))).fails(2).says("cannot write /dev/full");
}

#[test]
fn a_stop_does_not_wait_for_a_picture_that_nobody_reads() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    make_pipe(&pipe);
    assert_eq!(terminate(listing(&pipe)), Some(3));
}
