//! Sweeps one group of states, and replays its additions for every group that is like it.
//!
//! A *group* is the states that agree in the *quiet* bits, which a block of steps leaves alone. Where the
//! other bits of two groups make the same set of keys, the block does the same to both. A regular board has
//! only a few such sets.

use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::block::Block;
use super::layer::Layer;
use super::recording::Recording;
use crate::base::{Lists, StopReason, scramble};
use crate::engine::sweep::batch::{Batch, Index};

/// The work of finding a state's group.
const GROUPING_WORK: u64 = 6;
/// A smaller group is swept sooner than its recording is found.
const LEAST_GROUP: usize = 16;
/// The recordings of all the threads may take this share of the room for a table.
const ROOM_DIVISOR: u64 = 4;

/// The recordings that one thread has made of one block.
#[derive(Default)]
pub(super) struct Replayer {
    /// For the digest of a set of keys, how often it has come, and its recording from the second time on.
    recordings: HashMap<u64, (u32, Option<Recording>)>,
    bytes: u64,
    batch: Batch,
    slots: Vec<u64>,
}

impl Replayer {
    /// Takes the groups that it can replay out of `layer`, and returns what the block makes of them.
    /// The values must be plain numbers, and no step of the block may multiply them.
    pub fn replay(
        &mut self,
        layer: &mut Layer,
        quiet: &[u64],
        block: &Block,
    ) -> Result<Layer, StopReason> {
        let (words, batch, mut group_keys) = (layer.key_words, &mut self.batch, Vec::new());
        let empty = |states| Layer::with_capacity(words, layer.values.shape.clone(), states);
        batch.load(&layer.keys, 0..layer.len() as u32, quiet);
        batch.number_targets(&mut Index::default(), &mut group_keys);
        block.gauge.charge(0, GROUPING_WORK * layer.len() as u64);
        let members = batch.transitions.iter().map(|member| (member.target, member.source));
        let groups = Lists::grouped(group_keys.len() / words, members);
        let (least_group, room) = (
            block.run.budget(LEAST_GROUP, 1),
            block.room / ROOM_DIVISOR / block.run.limits.thread_count() as u64,
        );
        let other_bits = Vec::from_iter(quiet.iter().map(|bits| !bits));
        let (mut swept, mut is_left) = (empty(2 * layer.len()), vec![true; layer.len()]);
        for (group, group_key) in groups.iter().zip(group_keys.chunks_exact(words)) {
            if group.len() < least_group || self.bytes + swept.bytes() >= room {
                continue;
            }
            block.gauge.check()?;
            batch.load(&layer.keys, group.iter().copied(), &other_bits);
            let digest = batch.keys.iter().fold(0, |sum, &word| scramble(word).wrapping_add(sum));
            let (sightings, recording) = self.recordings.entry(digest).or_default();
            *sightings += 1;
            if *sightings == 2 {
                *recording = Recording::new(&batch.keys, block, room)?;
                self.bytes += recording.as_ref().map_or(room, Recording::bytes);
            }
            if let Some(recording) = recording
                && recording.matches(batch)
            {
                let group_in_layer = (&mut *layer, &batch.transitions[..], group_key);
                recording.replay(group_in_layer, (&mut self.slots, &mut swept), block);
                block.gauge.has_replayed.store(true, Relaxed);
                group.iter().for_each(|&state| is_left[state as usize] = false);
            }
        }
        layer.retain(|state, _| is_left[state]);
        Ok(swept)
    }
}
