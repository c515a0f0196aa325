//! The memory limit that Linux's control groups put on this process, as containers, Slurm and systemd do.

use std::fs;
use std::path::Path;

/// Version 1 has the first file, and version 2 the others. Above `memory.high` a process is slowed to a crawl.
const LIMIT_FILES: [&str; 3] = ["memory.limit_in_bytes", "memory.max", "memory.high"];

pub fn memory_limit() -> Option<u64> {
    let groups = fs::read("/proc/self/cgroup").ok()?;
    least_limit(&String::from_utf8_lossy(&groups), Path::new("/sys/fs/cgroup"))
}

/// A group is bound by the limits of its ancestors too, and a container sees its own group as the root.
/// Where there is no limit, the file says `max`.
fn least_limit(groups: &str, mount: &Path) -> Option<u64> {
    // Version 2 names no controller, and version 1 has a folder for each.
    let groups = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"));
    let of_memory = groups.filter(|(controller, _)| matches!(*controller, "" | "memory"));
    let folders = of_memory.flat_map(|(controller, group)| {
        Path::new(group).ancestors().map(move |ancestor| mount.join(controller).join(ancestor))
    });
    let files = folders.flat_map(|folder| LIMIT_FILES.map(|name| folder.join(name)));
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests;
