//! The threads and the memory that a run takes from its surroundings.

use std::env;
use std::num::NonZeroUsize;

use dlx::Limits;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::console::Message;
use crate::control_group;

/// A thread's stack and glibc's arena for it take a quarter of this much address space.
const ADDRESSES_PER_THREAD: u64 = 256 << 20;

/// The values of `--threads` and `--memory`, or their defaults.
pub fn limits(threads: Option<NonZeroUsize>, memory: Option<u64>) -> Result<Limits, Message> {
    let threads = threads.map_or_else(threads_from_environment, |threads| Ok(threads.get()))?;
    let mut limits = Limits::default().threads(threads);
    if let Some(bytes) = mappable_memory() {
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

/// The least of the machine's memory and the limits on this process.
fn usable_memory() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    [machine, control_group::memory_limit(), mappable_memory()].into_iter().flatten().min()
}

/// The lower of `ulimit -v` and `ulimit -d`. Both count memory that is only reserved, such as the threads' stacks.
#[cfg(target_os = "linux")]
fn mappable_memory() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|of| getrlimit(of).current).min()
}

#[cfg(not(target_os = "linux"))]
fn mappable_memory() -> Option<u64> {
    None
}
