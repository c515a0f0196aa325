//! Measures for which sizes of subproblem repacking saves more work than it takes.

/// Four classes for each doubling cover every 32-bit number of options.
const SIZE_CLASSES: usize = 128;
/// A size that has lost work is tried again once in this many chances, as the tree changes.
const RETRY_INTERVAL: u8 = 32;

#[derive(Clone, Copy, Default)]
struct Record {
    /// A running mean of work saved less work spent.
    gain: i32,
    refusals: u8,
}

#[derive(Clone)]
pub(super) struct RepackGain {
    records: [Record; SIZE_CLASSES],
    /// Set while subtrees are only probed, which says nothing of their size.
    pub is_frozen: bool,
}

impl RepackGain {
    pub fn new() -> Self {
        Self { records: [Record::default(); SIZE_CLASSES], is_frozen: false }
    }

    #[inline]
    fn class(&mut self, options: usize) -> &mut Record {
        let size = options + 4;
        let octave = size.ilog2() as usize - 2;
        &mut self.records[(4 * octave + (size >> octave & 3)) % SIZE_CLASSES]
    }

    #[inline]
    pub fn is_worth_trying(&mut self, options: usize) -> bool {
        let record = self.class(options);
        record.gain >= 0 || {
            record.refusals = (record.refusals + 1) % RETRY_INTERVAL;
            record.refusals == 0
        }
    }

    pub fn record(&mut self, options: usize, saved: u64, spent: u64) {
        if self.is_frozen {
            return;
        }
        let gain = (saved as i64 - spent as i64).clamp(-1 << 28, 1 << 28) as i32;
        let record = self.class(options);
        record.gain += (gain - record.gain) / 16;
    }
}
