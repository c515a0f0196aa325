//! What a sweep has spent, and whether it must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::{Limits, StopReason};
use crate::engine::Run;

/// All the threads of a sweep share one gauge.
#[derive(Default)]
pub(super) struct Gauge {
    pub limits: Limits,
    /// The states that have been swept since the last pause, and how many may be.
    nodes: AtomicU64,
    most_nodes: u64,
    work: AtomicU64,
    pub has_replayed: AtomicBool,
}

impl Gauge {
    pub fn resume(&mut self, run: &Run) {
        (self.limits, self.most_nodes) = (run.limits.clone(), run.nodes_left());
    }

    pub fn pause(&mut self, run: &mut Run) {
        run.add_nodes(std::mem::take(self.nodes.get_mut()));
    }

    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub fn charge(&self, nodes: usize, work: u64) {
        self.nodes.fetch_add(nodes as u64, Relaxed);
        self.work.fetch_add(work, Relaxed);
    }

    pub fn check(&self) -> Result<(), StopReason> {
        self.limits.check()?;
        if self.nodes.load(Relaxed) < self.most_nodes { Ok(()) } else { Err(StopReason::NodeLimit) }
    }
}
