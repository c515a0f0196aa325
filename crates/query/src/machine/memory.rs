//! How much memory this process may have, and how much of that it has not taken yet.

use std::sync::LazyLock;
use std::{fs, thread};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::control_group;

/// The lower of the machine's memory and the control groups' limit. It is read once, since that
/// takes longer than a small question.
static RESIDENT_LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    machine.into_iter().chain(control_group::memory_limit()).min()
});

/// The least of the machine's memory and the limits on this process.
pub fn usable() -> Option<u64> {
    RESIDENT_LIMIT.iter().copied().chain(mappable()).min()
}

/// The lower of `ulimit -v` and `ulimit -d`. Both count memory that is only reserved, such as the threads' stacks.
pub fn mappable() -> Option<u64> {
    address_and_data_limits().into_iter().flatten().min()
}

/// The bytes that the process may still take. Only Linux says how much it has taken.
pub fn spare() -> u64 {
    let status = fs::read("/proc/self/status").unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let taken_kib = |field| -> Option<u64> {
        let value = status.lines().find_map(|line| line.strip_prefix(field))?;
        value.split_whitespace().next()?.parse().ok()
    };
    let spare = |limit: Option<u64>, field| {
        Some(limit?.saturating_sub(taken_kib(field).unwrap_or(0) << 10))
    };
    let [addresses, data] = address_and_data_limits();
    let addresses = spare(addresses, "VmSize:").map(usable_addresses);
    let spares = [spare(*RESIDENT_LIMIT, "RssAnon:"), addresses, spare(data, "VmData:")];
    spares.into_iter().flatten().min().unwrap_or(u64::MAX)
}

/// Off the main thread, glibc needs 128 MiB of free addresses to extend its heap. With fewer it maps
/// a page for each small allocation, so the last addresses hold very little.
fn usable_addresses(free: u64) -> u64 {
    let is_main = thread::current().name() == Some("main");
    if is_main { free } else { free.saturating_sub(128 << 20).max(free / 32) }
}

#[cfg(target_os = "linux")]
fn address_and_data_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
}

#[cfg(not(target_os = "linux"))]
fn address_and_data_limits() -> [Option<u64>; 2] {
    [None; 2]
}
