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
    let parse_threads =
        |text: &str| text.parse().or(Err("set it to a whole number from 1, or unset it"));
    // The limits take 0 threads to mean one for each core.
    let threads = or_variable(threads, "DLX_THREADS", parse_threads)?.map_or(0, NonZeroUsize::get);
    let mut limits = Limits::default().threads(threads).memory_gauge(memory::spare);
    if let Some(bytes) = memory::mappable() {
        // A host such as Python may have taken most of the addresses already.
        let bytes = bytes.min(memory::spare().saturating_mul(2));
        let threads = (bytes / ADDRESSES_PER_THREAD).clamp(1, limits.thread_count() as u64);
        limits = limits.threads(threads as usize);
    }
    let half = || memory::usable().map(|bytes| bytes / 2);
    let tables = or_variable(tables, "DLX_MEMORY", parse_memory)?.or_else(half);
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

/// The value that was given, or else that of an environment variable, unless that is empty or not set.
fn or_variable<T>(
    given: Option<T>,
    name: &str,
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<Option<T>, Error> {
    match (given, env::var_os(name).unwrap_or_default().to_string_lossy().trim()) {
        (given @ Some(_), _) | (given, "") => Ok(given),
        (_, text) => parse(text)
            .map(Some)
            .map_err(|help| Error::with_help(format!("{name} is `{text}`"), help)),
    }
}
