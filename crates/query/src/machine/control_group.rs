//! The memory limit that Linux's control groups put on this process, as containers, Slurm and systemd do.

use std::fs;
use std::path::{Path, PathBuf};

/// Version 1 has the first file, and version 2 the others. Above `memory.high` a process is slowed to a crawl.
const LIMIT_FILES: [&str; 3] = ["memory.limit_in_bytes", "memory.max", "memory.high"];

pub fn memory_limit() -> Option<u64> {
    let read = |path| fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    least_limit(&read("/proc/self/cgroup")?, &read("/proc/self/mountinfo")?)
}

/// A group is bound by the limits of its ancestors too. Where there is no limit, the file says `max`.
fn least_limit(groups: &str, mounts: &str) -> Option<u64> {
    let folders = mounts.lines().filter_map(|mount| group_and_ancestors(groups, mount)).flatten();
    let files = folders.flat_map(|folder| LIMIT_FILES.map(|name| folder.join(name)));
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

/// The folders of the process's group and of its ancestors, if the mounted hierarchy may limit memory.
fn group_and_ancestors(groups: &str, mount: &str) -> Option<Vec<PathBuf>> {
    let (place, system) = mount.split_once(" - ")?;
    let controller = match system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => "",
        ["cgroup", _, options] if options.split(',').any(|name| name == "memory") => "memory",
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        controllers.split(',').any(|name| name == controller).then_some(Path::new(group))
    })?;
    // A container's mount shows only the part of the hierarchy below `root`.
    let [_, _, _, root, top, ..] = place.split(' ').collect::<Vec<_>>()[..] else { return None };
    let below = group.strip_prefix(root).unwrap_or(Path::new(""));
    Some(below.ancestors().map(|ancestor| Path::new(top).join(ancestor)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = "cgroup cgroup rw,memory";
    const VERSION_2: &str = "cgroup2 cgroup2 rw,nsdelegate";

    fn limit(groups: &str, root: &str, system: &str, files: &[(&str, &str)]) -> Option<u64> {
        let top = tempfile::tempdir().unwrap();
        for (name, value) in files {
            let file = top.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, format!("{value}\n")).unwrap();
        }
        let mount = format!("40 36 0:36 {root} {} rw shared:9 - {system}", top.path().display());
        least_limit(groups, &format!("27 1 8:1 / / rw - ext4 /dev/sda1 rw\n{mount}\n"))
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
        assert_eq!(limit("0::/slurm/job/step\n", "/", VERSION_2, &files), Some(500));
        assert_eq!(limit("0::/slurm/other\n", "/", VERSION_2, &files), Some(100));
        assert_eq!(limit("0::/free\n", "/", VERSION_2, &files), None);
    }

    #[test]
    fn version_1_follows_the_memory_controller() {
        let files = [("a/memory.limit_in_bytes", "100"), ("b/memory.limit_in_bytes", "500")];
        let groups = "5:cpu,cpuacct:/a\n4:memory:/b/step\n0::/a\n";
        assert_eq!(limit(groups, "/", VERSION_1, &files), Some(500));
        assert_eq!(limit(groups, "/", "cgroup cgroup rw,cpu,cpuacct", &files), None);
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_top() {
        let files = [("memory.limit_in_bytes", "500"), ("job/memory.limit_in_bytes", "100")];
        assert_eq!(limit("4:memory:/docker/1\n", "/docker/1", VERSION_1, &files), Some(500));
        assert_eq!(limit("4:memory:/docker/1/job\n", "/docker/1", VERSION_1, &files), Some(100));
        assert_eq!(limit("0::/\n", "/", VERSION_2, &[("memory.max", "300")]), Some(300));
    }
}
