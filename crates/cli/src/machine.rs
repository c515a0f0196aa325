//! The threads and the memory that a run takes from its surroundings.

use std::env;
use std::num::NonZeroUsize;

use dlx::Limits;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::console::Message;

/// A thread's stack and glibc's arena for it take a quarter of this much address space.
const ADDRESSES_PER_THREAD: u64 = 256 << 20;

/// The values of `--threads` and `--memory`, or their defaults.
pub fn limits(threads: Option<NonZeroUsize>, memory: Option<u64>) -> Result<Limits, Message> {
    let threads = threads.map_or_else(threads_from_environment, |threads| Ok(threads.get()))?;
    let mut limits = Limits::default().threads(threads);
    if let Some(bytes) = address_space() {
        let threads = (bytes / ADDRESSES_PER_THREAD).clamp(1, limits.thread_count() as u64);
        limits = limits.threads(threads as usize);
    }
    Ok(match memory.or_else(|| Some(usable_memory()? / 2)) {
        Some(bytes) => limits.memory_limit(bytes),
        None => limits,
    })
}

/// 0, for every core, if the variable is empty or not set.
fn threads_from_environment() -> Result<usize, Message> {
    let value = env::var_os("DLX_THREADS").unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(0),
        number => number.parse().map(NonZeroUsize::get).map_err(|_| {
            Message::new(format!("DLX_THREADS is `{number}`"))
                .help("set it to a whole number from 1, or unset it")
        }),
    }
}

/// The least of the machine's memory, its container's, and the address space.
fn usable_memory() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = machine.and_then(|_| system.cgroup_limits()).map(|group| group.total_memory);
    [machine, container, address_space()].into_iter().flatten().min()
}

/// The limit of `ulimit -v`.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
