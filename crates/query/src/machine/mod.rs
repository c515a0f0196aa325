//! The threads and the memory that a run takes from its surroundings.

mod control_group;
mod memory;

use std::env;
use std::num::NonZeroUsize;

use bytesize::ByteSize;
use dlx::Limits;

use crate::error::Error;

/// A thread's stack and glibc's arena for it take a quarter of this much address space.
const ADDRESSES_PER_THREAD: u64 = 256 << 20;

/// The limits of a run in this process, with the threads and the memory for tables that the user
/// gave, or their defaults.
pub fn machine_limits(threads: Option<NonZeroUsize>, tables: Option<u64>) -> Result<Limits, Error> {
    let threads = threads.map_or_else(threads_from_environment, |threads| Ok(threads.get()))?;
    let mut limits = Limits::default().threads(threads).memory_gauge(memory::spare);
    if let Some(bytes) = memory::mappable() {
        // A host such as Python may have taken most of the addresses already.
        let bytes = bytes.min(memory::spare().saturating_mul(2));
        let threads = (bytes / ADDRESSES_PER_THREAD).clamp(1, limits.thread_count() as u64);
        limits = limits.threads(threads as usize);
    }
    let tables = tables.map_or_else(memory_from_environment, |bytes| Ok(Some(bytes)))?;
    Ok(tables.into_iter().fold(limits, Limits::memory_limit))
}

/// The bytes that a size such as `2GiB` stands for, or a share such as `25%` of what the process may have.
pub fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = match text.trim().strip_suffix('%') {
        Some(percent) => (percent.trim().parse::<f64>().ok())
            .filter(|percent| *percent <= 100.0)
            .and_then(|percent| Some((memory::usable()? as f64 * percent / 100.0) as u64)),
        None => text.parse::<ByteSize>().ok().map(|size| size.as_u64()),
    };
    bytes.filter(|&bytes| bytes >= ByteSize::kb(1).as_u64()).ok_or(
        "write a size of at least 1kB with its unit, such as 500MB or 2GiB, or a share such as 25%",
    )
}

/// Half of what the process may have, if the variable is empty or not set.
fn memory_from_environment() -> Result<Option<u64>, Error> {
    let value = env::var_os("DLX_MEMORY").unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(memory::usable().map(|bytes| bytes / 2)),
        size => parse_memory(size)
            .map(Some)
            .map_err(|help| Error::with_help(format!("DLX_MEMORY is `{size}`"), help)),
    }
}

/// 0, for every core, if the variable is empty or not set.
fn threads_from_environment() -> Result<usize, Error> {
    let value = env::var_os("DLX_THREADS").unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(0),
        number => number.parse().map(NonZeroUsize::get).map_err(|_| {
            let help = "set it to a whole number from 1, or unset it";
            Error::with_help(format!("DLX_THREADS is `{number}`"), help)
        }),
    }
}
