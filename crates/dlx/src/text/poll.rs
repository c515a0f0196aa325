//! Lets the limits stop a reader.

use super::{Diagnostic, Document};
use crate::{Limits, StopReason};

/// The limits are checked after this many bytes, which is enough to hide the cost of reading the clock
/// and few enough for a prompt stop.
const BYTES_BETWEEN_POLLS: usize = 1 << 14;

/// Checks the limits at intervals of the text.
pub(super) struct Poll {
    limits: Limits,
    bytes_left: usize,
}

/// Why a reader gave no document.
pub(super) enum Halt {
    Fault(Diagnostic),
    Stop(StopReason),
}

impl From<Diagnostic> for Halt {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl Poll {
    /// Runs a reader, and tells a stop from a fault in the text.
    pub fn run(
        limits: &Limits,
        read: impl FnOnce(&mut Self) -> Result<Document, Halt>,
    ) -> Result<Result<Document, Diagnostic>, StopReason> {
        limits.check()?;
        match read(&mut Self { limits: limits.started(), bytes_left: BYTES_BETWEEN_POLLS }) {
            Ok(document) => Ok(Ok(document)),
            Err(Halt::Fault(fault)) => Ok(Err(fault)),
            Err(Halt::Stop(reason)) => Err(reason),
        }
    }

    /// Stops unless the process has room for a problem of this size.
    pub fn check_model(&self, items: usize, options: usize, entries: usize) -> Result<(), Halt> {
        self.limits.check_model(items, options, entries).map_err(Halt::Stop)
    }

    /// Counts `part` as read, and checks the limits if that is due.
    pub fn pass(&mut self, part: &str) -> Result<(), Halt> {
        self.bytes_left = self.bytes_left.saturating_sub(part.len());
        if self.bytes_left > 0 {
            return Ok(());
        }
        self.bytes_left = BYTES_BETWEEN_POLLS;
        self.limits.check().map_err(Halt::Stop)
    }
}
