//! Ranks the variables by how often they took part in recent conflicts.

use std::collections::BinaryHeap;

/// Activities are scaled down when the increment passes this, well before they could overflow.
const RESCALE_AT: f32 = 1e30;

/// A heap with the most active variable on top. A variable that gains activity enters it again, and its
/// earlier entry is dropped when that comes to the top, or when the heap is rebuilt.
pub(super) struct Activities {
    activities: Vec<f32>,
    /// What a conflict adds. It grows, which is cheaper than to let all activities decay.
    increment: f32,
    /// Each variable under its activity, so that comparisons read nothing else.
    heap: BinaryHeap<u64>,
    /// Whether the heap has each variable under its present activity.
    is_queued: Vec<bool>,
    pub work: u64,
}

impl Activities {
    /// Until there are conflicts, the variables come in the given order.
    pub fn new(order: &[u32]) -> Self {
        let (mut activities, is_queued) = (vec![0.0; order.len()], vec![false; order.len()]);
        for (rank, &variable) in order.iter().enumerate() {
            activities[variable as usize] = 1e-3 / (rank + 1) as f32;
        }
        let mut this =
            Self { activities, increment: 1.0, heap: BinaryHeap::new(), is_queued, work: 0 };
        order.iter().for_each(|&variable| this.insert(variable as usize));
        this
    }

    /// Orders like the activity, as the bits of a positive float do.
    pub fn key(&self, variable: usize) -> u64 {
        u64::from(self.activities[variable].to_bits()) << 32 | variable as u64
    }

    #[inline(always)]
    pub fn insert(&mut self, variable: usize) {
        if !std::mem::replace(&mut self.is_queued[variable], true) {
            self.heap.push(self.key(variable));
            self.work += 30;
        }
    }

    /// The most active variable that `is_open`. There must be one. Those before it leave the heap.
    pub fn most_active(&mut self, is_open: impl Fn(usize) -> bool) -> usize {
        loop {
            let variable =
                *self.heap.peek().expect("every open variable is queued") as u32 as usize;
            if is_open(variable) {
                return variable;
            }
            self.is_queued[variable] = false;
            self.work += 30 + 8 * u64::from(self.heap.len().ilog2());
            self.heap.pop();
        }
    }

    /// Raises the variables of a conflict, which all have values, and lets the others fade by `decay`.
    pub fn bump(&mut self, variables: &[u32], decay: f32) {
        for &variable in variables {
            self.activities[variable as usize] += self.increment;
            self.is_queued[variable as usize] = false;
        }
        self.increment /= decay;
        if self.increment > RESCALE_AT || self.heap.len() > 2 * self.activities.len() {
            let divisor = if self.increment > RESCALE_AT { RESCALE_AT } else { 1.0 };
            self.activities.iter_mut().for_each(|activity| *activity /= divisor);
            self.increment /= divisor;
            let queued = (0..self.activities.len()).filter(|&variable| self.is_queued[variable]);
            self.heap = queued.map(|variable| self.key(variable)).collect();
        }
    }
}
