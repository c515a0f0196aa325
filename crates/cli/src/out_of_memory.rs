//! Makes a failed allocation, as under `ulimit -v`, a stop with a message and not an abort.
//! On stable Rust, only the allocator can step in.
#![allow(unsafe_code, reason = "an allocator is an unsafe trait; this one only forwards")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Write};

use crate::failure::STOPPED;

const MESSAGE: &[u8] =
    b"stopped: out of memory; give the process more, lower `--memory`, or use a smaller problem\n";

thread_local! {
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// Lets the allocations in `work` fail, for code such as `try_reserve` that reports that itself.
pub fn fallibly<T>(work: impl FnOnce() -> T) -> T {
    MAY_FAIL.set(true);
    let result = work();
    MAY_FAIL.set(false);
    result
}

struct StopOnFailure;

#[global_allocator]
static ALLOCATOR: StopOnFailure = StopOnFailure;

/// Ends the process if an allocation has failed. It neither allocates nor unwinds, as an allocator must not.
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && !MAY_FAIL.get() {
        // The lock is held until the process ends, so that only one thread reports.
        let mut stderr = io::stderr().lock();
        let _ = stderr.write_all(MESSAGE);
        signal_hook::low_level::exit(STOPPED);
    }
    memory
}

// SAFETY: each method returns what `System` returns for the same arguments, or ends the process.
unsafe impl GlobalAlloc for StopOnFailure {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and `memory` came from `System`.
        checked(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
