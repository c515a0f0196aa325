//! The memory of a run, as one pool for all the methods that are alive at once.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The bytes that paused methods hold. Its clones share one total.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryPool(Arc<AtomicU64>);

/// One method's part of the pool, which is given back when the method is dropped.
#[derive(Default)]
pub(crate) struct Lease {
    pool: MemoryPool,
    bytes: u64,
}

impl MemoryPool {
    pub fn held(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn lease(&self, bytes: u64) -> Lease {
        self.0.fetch_add(bytes, Relaxed);
        Lease { pool: self.clone(), bytes }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.0.fetch_sub(self.bytes, Relaxed);
    }
}
