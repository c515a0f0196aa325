//! The nodes that wait for a free lane.
//!
//! Moving single bits would cost more than searching them. So the nodes stay in the layers in which
//! they arose, and move to free lanes by a few rotations of whole words.

use super::plane::{LANES, Plane, WORDS};
use crate::engine::bitset::kernel::keep_vectors_whole;

/// This many rotations share one pass over the options.
const ROTATIONS: usize = 4;
/// The most passes in one refill, and the fewest free lanes that repay one.
const MOST_PASSES: u64 = 3;
const LEAST_FREE: u32 = LANES / 4;

pub(super) struct Layer {
    /// The lanes that hold a node.
    lanes: Plane,
    pub live: Vec<Plane>,
}

#[derive(Default)]
pub(super) struct Waiting {
    /// The newest layer is last. It has the deepest nodes, so taking it first keeps the layers few.
    layers: Vec<Layer>,
    spare: Vec<Vec<Plane>>,
}

impl Waiting {
    pub fn clear(&mut self) {
        self.spare.extend(self.layers.drain(..).map(|layer| layer.live));
    }

    pub fn len(&self) -> usize {
        self.layers.len()
    }

    /// Adds copies of some nodes, each [passed on](Plane::passed_on) so that all words get work.
    #[inline(always)]
    pub fn push(&mut self, lanes: Plane, live: &[Plane]) -> &mut [Plane] {
        let mut copy = self.spare.pop().unwrap_or_default();
        copy.resize(live.len(), Plane::NONE);
        for (copy, live) in copy.iter_mut().zip(live) {
            *copy = live.passed_on();
            keep_vectors_whole();
        }
        let newest = self.layers.len();
        self.layers.push(Layer { lanes: lanes.passed_on(), live: copy });
        &mut self.layers[newest].live
    }

    /// Moves nodes into lanes that are not `active`, and returns how many passes that took.
    #[inline(always)]
    pub fn refill(&mut self, active: &mut Plane, live: &mut [Plane]) -> u64 {
        let (mut passes, mut end) = (0, self.layers.len());
        while end > 0 && passes < MOST_PASSES && (!*active).len() >= LEAST_FREE {
            let layer = &mut self.layers[end - 1];
            let (before, moves) = (*active, layer.plan_moves(active));
            let moved = (*active & !before).len();
            if moved > 0 {
                for (live, source) in live.iter_mut().zip(&layer.live) {
                    let mut merged = *live & before;
                    for (by, targets) in moves {
                        merged |= source.rotated(by) & targets;
                    }
                    *live = merged;
                    keep_vectors_whole();
                }
                passes += 1;
            }
            if layer.lanes.is_empty() {
                self.spare.push(self.layers.remove(end - 1).live);
                end -= 1;
            } else if moved < LANES / 16 {
                end -= 1;
            }
        }
        passes
    }
}

impl Layer {
    /// Each move is a rotation of each word, and the free lanes that it fills.
    #[inline(always)]
    fn plan_moves(&mut self, active: &mut Plane) -> [(Plane, Plane); ROTATIONS] {
        let mut moves = [(Plane::NONE, Plane::NONE); ROTATIONS];
        for (by, targets) in &mut moves {
            for word in 0..WORDS {
                let (nodes, free) = (self.lanes.0[word], !active.0[word]);
                // At least the first node meets a free lane.
                let turn = free.trailing_zeros().wrapping_sub(nodes.trailing_zeros()) % 64;
                let filled = nodes.rotate_left(turn) & free;
                (by.0[word], targets.0[word]) = (turn.into(), filled);
                self.lanes.0[word] ^= filled.rotate_right(turn);
                active.0[word] |= filled;
            }
        }
        moves
    }
}
