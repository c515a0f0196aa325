//! The limits that the files of control groups state.

use super::*;

fn limit(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
    let top = tempfile::tempdir().unwrap();
    for (name, value) in files {
        let file = top.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, format!("{value}\n")).unwrap();
    }
    least_limit(groups, top.path())
}

#[test]
fn the_least_limit_on_the_way_to_the_root_applies() {
    let files = [
        ("slurm/memory.max", "9000"),
        ("slurm/job/memory.max", "500"),
        ("slurm/job/step/memory.max", "max"),
        ("slurm/other/memory.max", "700"),
        ("slurm/other/memory.high", "100"),
        ("free/memory.max", "max"),
    ];
    assert_eq!(limit("0::/slurm/job/step\n", &files), Some(500));
    assert_eq!(limit("0::/slurm/other\n", &files), Some(100));
    assert_eq!(limit("0::/free\n", &files), None);
}

#[test]
fn version_1_follows_the_memory_controller() {
    let files =
        [("memory/a/memory.limit_in_bytes", "100"), ("memory/b/memory.limit_in_bytes", "500")];
    assert_eq!(limit("5:cpu,cpuacct:/a\n4:memory:/b/step\n0::/a\n", &files), Some(500));
    assert_eq!(limit("5:cpu,cpuacct:/a\n", &files), None);
}

#[test]
fn a_container_sees_its_own_group_at_the_top() {
    assert_eq!(
        limit("4:memory:/docker/1\n", &[("memory/memory.limit_in_bytes", "500")]),
        Some(500)
    );
    assert_eq!(limit("0::/\n", &[("memory.max", "300")]), Some(300));
}
