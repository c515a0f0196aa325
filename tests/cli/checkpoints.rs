//! `--checkpoint`: stops, kills, failed writes, and files that must be refused.

use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::tempdir;

use crate::harness::{Outcome, command, run, under_ulimit};

fn with_checkpoint(arguments: &str, file: &Path) -> Outcome {
    run(command(arguments).arg("--checkpoint").arg(file), "")
}

fn spawn(arguments: &str, file: &Path) -> Child {
    let mut command = command(arguments);
    command.arg("--checkpoint").arg(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Waits until the file is no longer `before`, or the child has ended.
fn await_save(child: &mut Child, file: &Path, before: Option<Vec<u8>>) {
    while fs::read(file).ok() == before && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_count_killed_twenty_times_ends_right() {
    let mut random = fastrand::Rng::with_seed(9);
    for (count, expected) in [
        ("queens 14 --count --enumerate", "365596"),
        ("queens 15 --count", "2279184"),
        // OEIS A004003.
        ("tile 14 domino:any --count --engine sweep", "112202208776036178000000"),
    ] {
        let folder = tempdir().unwrap();
        let (file, mut kills) = (folder.path().join("run.json"), 0);
        while kills < 20 {
            let before = fs::read(&file).ok();
            let threads = random.u8(1..=3);
            let mut child =
                spawn(&format!("{count} --checkpoint-every 1ms --threads {threads}"), &file);
            if random.bool() {
                await_save(&mut child, &file, before);
            }
            thread::sleep(Duration::from_micros(random.u64(..30_000)));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            if output.status.signal().is_some() {
                kills += 1;
            } else {
                Outcome::from(output).prints(expected);
                fs::remove_file(&file).unwrap();
            }
        }
        with_checkpoint(count, &file).prints(expected);
    }
}

#[test]
fn a_signal_saves_the_work() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = tempdir().unwrap();
        let file = folder.path().join("run.json");
        let mut child = spawn("queens 22 --count --enumerate", &file);
        await_save(&mut child, &file, None);
        let planned = fs::read(&file).unwrap();
        thread::sleep(Duration::from_millis(500));
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        Outcome::from(child.wait_with_output().unwrap()).fails(3).says("saved to");
        assert_ne!(fs::read(&file).unwrap(), planned);
    }
}

#[test]
fn a_second_run_is_refused_by_any_name_until_the_first_is_killed() {
    let folder = tempdir().unwrap();
    let [file, link, folder_link] =
        ["run.json", "link.json", "here"].map(|name| folder.path().join(name));
    symlink("run.json", &link).unwrap();
    symlink(".", &folder_link).unwrap();
    let count = "queens 22 --count --enumerate";
    let mut first = spawn(&format!("{count} --checkpoint-every 10ms --time-limit 1m"), &link);
    await_save(&mut first, &file, None);
    // The lock must outlast a replacement of the file.
    await_save(&mut first, &file, fs::read(&file).ok());
    let briefly = format!("{count} --time-limit 0.3s");
    let others =
        [&file, &link, &folder_link.join("run.json")].map(|name| with_checkpoint(&briefly, name));
    first.kill().unwrap();
    assert_eq!(first.wait().unwrap().signal(), Some(9));
    for other in others {
        assert!(!other.fails(2).says("another run is using").stderr.contains("resuming"));
    }
    with_checkpoint(&briefly, &file).fails(3).says("resuming");
}

#[test]
fn without_a_lock_a_run_still_keeps_off_another_s_work() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("run.json");
    // A folder in the lock file's place stands for a disk without locks.
    fs::create_dir(folder.path().join(".dlx-run.json.lock")).unwrap();
    with_checkpoint("queens 8 --count", &file).prints("92").says("cannot lock");
    let finished = fs::read(&file).unwrap();
    fs::remove_file(&file).unwrap();

    let mut slower = spawn("queens 22 --count --enumerate", &file);
    await_save(&mut slower, &file, None);
    fs::write(&file, &finished).unwrap();
    kill(Pid::from_raw(slower.id() as i32), Signal::SIGTERM).unwrap();
    Outcome::from(slower.wait_with_output().unwrap()).fails(2).says("another run is using");
    assert_eq!(fs::read(&file).unwrap(), finished);
}

#[test]
fn a_failed_write_is_reported_and_keeps_the_previous_file() {
    let folder = tempdir().unwrap();
    let (file, stored) = (folder.path().join("run.json"), include_bytes!("stored/search.json"));
    fs::write(&file, stored).unwrap();
    let outcome =
        run(under_ulimit("-f 0", "queens 13 --count --enumerate --checkpoint").arg(&file), "");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(2), "73712\n"));
    outcome.says("cannot write the checkpoint").says("previous checkpoint is kept");
    assert_eq!(fs::read(&file).unwrap(), stored);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let nowhere = folder.path().join("absent/run.json");
    with_checkpoint("queens 22 --count", &nowhere).fails(2).says("cannot write the checkpoint");
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let (file, good) = (folder.path().join("run.json"), include_str!("stored/search.json"));
    let same = "queens 13 --count --enumerate";
    for (text, arguments, reason) in [
        (good, "queens 12 --count --enumerate", "another problem"),
        (good, &format!("{same} -k 12"), "another problem"),
        (good, &format!("{same} --distinct"), "another question"),
        (good, "poly queen 13", "another question"),
        (good, &format!("{same} --shard 1/2"), "shard 1/1, not 1/2"),
        (&good[..good.len() / 2], same, "damaged"),
        (&good.replace(r#""counted":[""#, r#""counted":["1"#), same, "damaged"),
        (&good.replace(r#""question":{"#, r#""question":{"labelled":2"#), same, "damaged"),
        (&good.replace(r#""dlx_run":1"#, r#""dlx_run":2"#), same, "version 2"),
        (&good.replace(r#""dlx_run":1"#, r#""dlx_run":1,"model":99"#), same, "version 99"),
        ("", same, "damaged"),
        ("{}", same, "not a checkpoint"),
    ] {
        fs::write(&file, text).unwrap();
        with_checkpoint(arguments, &file).fails(2).says(reason);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn checkpoints_of_format_1_resume() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("run.json");
    fs::write(&file, include_str!("stored/search.json")).unwrap();
    with_checkpoint("queens 13 --count --enumerate --threads 2", &file)
        .prints("73712")
        .says("resuming");
    with_checkpoint("queens 13 --count --enumerate", &file).prints("73712").says_nothing();

    let resume = |arguments| {
        fs::write(&file, include_str!("stored/queens.json")).unwrap();
        with_checkpoint(arguments, &file).says("resuming")
    };
    let by_search = resume("queens 13 --count --shard 2/3 --engine links");
    assert_eq!(resume("queens 13 --count --shard 2/3").success(), by_search.success());
}

#[test]
fn a_method_that_cannot_pause_says_so() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("run.json");
    with_checkpoint("poly rook 3", &file).prints("1 9 18 6").says("cannot be paused");
    with_checkpoint("poly rook 3", &file).prints("1 9 18 6").says_nothing();
}

#[test]
fn a_plan_that_cannot_be_divided_gives_way_to_another_engine() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("run.json");
    let share = |engine, shard| format!("place rook 6 --count --engine {engine} --shard {shard}/2");
    with_checkpoint(&share("auto", 2), &file).says("cannot be split").prints("0");
    let second: u64 = with_checkpoint(&share("links", 2), &file).success().trim().parse().unwrap();
    let first: u64 = run(&mut command(&share("links", 1)), "").success().trim().parse().unwrap();
    assert_eq!((first + second, second > 0), (720, true));
}
