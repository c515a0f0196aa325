//! The settings and the running totals of one run.

use crate::engine::{Meter, Tuning};
use crate::{Engine, Limits, Stats, StopReason};

#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub limits: Limits,
    pub engine: Engine,
    pub tuning: Tuning,
    pub stats: Stats,
    /// Whether the run was stopped during a sweep.
    pub is_sweeping: bool,
}

impl Run {
    pub fn note(&mut self, method: &'static str) {
        self.stats.note(method);
    }

    pub fn add_nodes(&mut self, nodes: u64) {
        self.stats.add_nodes(nodes);
    }

    pub fn absorb(&mut self, meter: &Meter) {
        self.add_nodes(meter.nodes);
        for (used, method) in [(meter.used_links, "links"), (meter.used_bitset, "bitset")] {
            if used {
                self.note(method);
            }
        }
    }

    pub fn nodes_left(&self) -> u64 {
        self.limits.nodes.saturating_sub(self.stats.nodes())
    }

    /// Fails if there is more to do and a limit forbids it.
    pub fn check(&self) -> Result<(), StopReason> {
        self.limits.check()?;
        if self.nodes_left() == 0 { Err(StopReason::NodeLimit) } else { Ok(()) }
    }
}
