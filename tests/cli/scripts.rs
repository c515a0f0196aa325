//! The scripts and the manual's loops, with stand-ins for Slurm and GNU parallel.

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{BINARY, Outcome, run};
use crate::pages::{ROOT, pages};

/// Runs the tasks of an array one after another, on a node of three CPUs. As in Slurm, the last
/// `--array` counts, and a task's number must be below `MaxArraySize`.
const SBATCH: &str = r#"
range=1
while [[ $1 == -* ]]; do
  case $1 in
    --array=*) range=${1#*=} ;;
    -a) range=$2; shift ;;
    --cpus-per-task=*) export SLURM_CPUS_PER_TASK=${1#*=} ;;
  esac
  shift
done
range=${range%\%*}
((${range#*-} < 5)) || { echo 'Invalid job array specification' >&2; exit 1; }
for task in $(seq "${range%-*}" "${range#*-}"); do
  echo "$2 $task" >>tasks
  SLURM_CPUS_ON_NODE=3 SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$task "$@" >&2 || exit
done
echo 7"#;
const SCONTROL: &str = r#"
if [[ $1 == show ]]; then echo 'MaxArraySize            = 5'; else echo "$@" >>requests; fi"#;

/// A working folder whose programs come first on the path.
struct Cluster(TempDir);

impl Cluster {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("sbatch", SBATCH).with("scontrol", SCONTROL)
    }

    /// A child writes the file. Linux would refuse to run it if another test's child had inherited it open.
    fn with(self, program: &str, script: &str) -> Self {
        let path = self.0.path().join(program);
        run(Command::new("tee").arg(&path), format!("#!/usr/bin/env bash\n{script}\n")).success();
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
        self
    }

    fn run(&self, script: &str) -> Outcome {
        let path =
            format!("{}:{ROOT}/scripts:{}", self.0.path().display(), env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(&self.0).env_clear();
        run(shell.env("PATH", path).env("DLX", BINARY), "")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_merge_runs_once_whatever_array_the_user_asks_for() {
    for option in ["", "--array=1-2%1", "-a 1-2%1"] {
        let cluster = Cluster::new();
        cluster.run(&format!("slurm-count.sh 'my run' 2 {option} -- queens 8 --count")).success();
        assert_eq!(cluster.read("tasks"), "--run-task 1\n--run-task 2\n--run-merge 1\n");
        assert_eq!(cluster.read("my run/result.txt"), "92\n");
    }
}

#[test]
fn a_shard_uses_the_cpus_of_its_task() {
    for (option, threads) in [("--exclusive", 3), ("--exclusive --cpus-per-task=2", 2)] {
        let script = format!("slurm-count.sh run 1 {option} -- queens 8 --count --stats");
        Cluster::new().run(&script).says(&format!("threads: {threads}\n")).success();
    }
}

#[test]
fn more_shards_than_an_array_holds_share_its_tasks() {
    let cluster = Cluster::new();
    cluster.run("slurm-count.sh run 9 -- queens 8 --count").says("allows 4 tasks").success();
    assert_eq!(cluster.read("run/result.txt"), "92\n");
}

#[test]
fn a_stopped_task_starts_no_further_shard_and_is_requeued_only_after_a_warning() {
    let signalled = |signal| {
        format!(
            "trap 'exit 3' TERM; kill -{signal} $PPID; for _ in {{1..600}}; do sleep 0.05; done"
        )
    };
    for (stop, requests) in [
        ("exit 3".into(), ""),
        (signalled("TERM"), ""),
        (signalled("USR1"), "requeue 7_1\n"),
        // The shard finishes in spite of the warning.
        ("trap '' TERM; kill -USR1 $PPID".into(), "requeue 7_1\n"),
    ] {
        let cluster =
            Cluster::new().with("dlx", &format!("echo $3 >>shards; echo saved >$5; {stop}"));
        cluster.run("touch requests; DLX=dlx slurm-count.sh run 9 -- queens").fails(3);
        assert_eq!(
            [cluster.read("shards"), cluster.read("requests")],
            ["1/9\n", requests],
            "{stop}"
        );
    }
}

#[test]
fn a_task_that_made_no_progress_is_not_requeued() {
    let record = |units, checksum| format!(r#"{{"pending":[{units}],"checksum":"{checksum}"}}"#);
    let cluster = Cluster::new().with("dlx", "trap '' TERM; cp next $5; kill -USR1 $PPID");
    for (next, is_requeued) in [
        (record("[[1],[],1],[[2],[],1],[[3],[],1]", "a"), true),
        (record("[[1],[],1],[[3],[],1],[[2],[],1]", "b"), false),
        (record("[[1],[],1],[[3],[],1]", "c"), true),
    ] {
        let script =
            format!("echo '{next}' >next; >requests; DLX=dlx slurm-count.sh run 1 -- queens");
        let outcome = cluster.run(&script).fails(3);
        assert_eq!(cluster.read("requests") == "requeue 7_1\n", is_requeued, "{next}");
        assert_eq!(outcome.stderr.contains("no progress"), !is_requeued, "{next}");
    }
}

#[test]
fn a_failed_run_leaves_no_earlier_result() {
    let cluster = Cluster::new();
    cluster.run("slurm-count.sh run 2 -- queens 8 --count").success();
    cluster.run("slurm-count.sh run 2 -- queens 9 --count").fails(2).says("another problem");
    cluster.run("cat run/result.txt").fails(1);
}

#[test]
fn a_task_takes_half_of_the_memory_that_it_asked_for() {
    for (variable, memory) in
        [("SLURM_MEM_PER_NODE=600", "300.0 MiB"), ("SLURM_MEM_PER_CPU=100", "150.0 MiB")]
    {
        let script = format!("{variable} slurm-count.sh run 1 -- queens 8 --count --stats");
        Cluster::new().run(&script).says(&format!("memory limit: {memory}")).success();
    }
}

#[test]
fn the_names_of_the_shards_may_outgrow_a_command_line() {
    let cluster = Cluster::new().with("parallel", "cat >/dev/null").with("dlx", "wc -l");
    // A small stack lowers the limit on arguments to 128 KiB, and a long name reaches that sooner.
    let setup = format!("ulimit -s 512; export DLX=dlx; run={}", "x".repeat(200));
    let fill = "mkdir $run; for i in {1..1000}; do echo >$run/shard-$i.json; done";
    cluster.run(&format!("{setup}; {fill}; cat $run/*")).says("too long");
    cluster.run(&format!("{setup}; parallel-count.sh $run 1000 queens")).prints("1000");
    cluster
        .run(&format!("{setup}; slurm-count.sh --run-merge $run; cat $run/result.txt"))
        .prints("1000");
}

#[test]
fn the_manual_s_loops_end_with_a_stopped_run() {
    let mut checked = 0;
    for (_, text) in pages() {
        for (end, last) in text.match_indices("; done") {
            let script = &text[text[..end].rfind("for ").unwrap()..end + last.len()];
            Cluster::new().with("dlx", "echo stopped; exit 3").run(script).prints("stopped");
            checked += 1;
        }
    }
    assert!(checked >= 2);
}
