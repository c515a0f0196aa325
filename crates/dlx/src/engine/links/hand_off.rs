//! Copies a small subtree out of the links, for the bitset engine to walk.

use foldhash::HashMap;

use super::LinksWalk;
use crate::engine::bitset::{self, Bitset};
use crate::engine::{Event, Meter, Walk};
use crate::instance::{Bounds, Entry, Matrix};
use crate::links::{Arena, Item};

/// Work units for each entry copied, and for the allocations of a copy.
const ENTRY_WORK: u64 = 25;
const SET_UP_WORK: u64 = 3000;

pub(super) struct HandOff {
    pub bitset: Bitset,
    /// For each of the bitset engine's options, its number in the links.
    pub origin: Vec<u32>,
    /// The numbers in the links of the open items, which are the bitset engine's first items.
    pub open: Vec<u32>,
    pub path_len: usize,
}

impl HandOff {
    pub fn suits(arena: &Arena, bytes: u64) -> bool {
        bitset::least_bytes(arena.live_options) <= bytes
            && bitset::suits_size(arena.open().len(), arena.live_options, arena.mean_option_size)
    }

    /// Copies the walk's live options, unless the copy turns out too large for the bitset engine.
    pub fn new(links: &mut LinksWalk) -> Option<Self> {
        let (arena, impacts, path_len) = (&mut links.arena, &links.impacts, links.path.len());
        let lists = arena.open().iter().copied().chain([arena.loose()]);
        let mut origin: Vec<u32> = lists.flat_map(|item| arena.options_of(item)).collect();
        origin.sort_unstable();
        origin.dedup();

        let mut matrix = Matrix::new();
        let mut renumbered = HashMap::default();
        let mut open = arena.open().to_vec();
        open.sort_unstable();
        let mut number = |matrix: &mut Matrix, item: u32| {
            *renumbered.entry(item).or_insert_with(|| {
                let Item { need, room, .. } = arena.item(item);
                matrix.push_item(Bounds { least: need.max(0) as u32, most: room as u32 })
            })
        };
        // The open items come first and in order, so that ties fall as they do in the links.
        for &item in &open {
            number(&mut matrix, item);
        }
        let mut entries = Vec::new();
        for &option in &origin {
            for entry in arena.entries(option).filter(|entry| arena.binds(entry.item)) {
                entries.push(Entry { item: number(&mut matrix, entry.item), ..entry });
            }
            matrix.push_option(entries.drain(..));
        }
        let work = SET_UP_WORK + ENTRY_WORK * matrix.entry_count() as u64;
        arena.work += work;
        links.copying_debt += 2 * work as i64;
        if !bitset::fits(&matrix, links.tuning.bitset_bytes) {
            return None;
        }
        let cost_bound =
            links.cost_bound.as_ref().map(|cost_bound| cost_bound.below(path_len, &origin));
        let mut bitset = Bitset::new(matrix, cost_bound, links.tuning);
        bitset.set_impacts(&mut open.iter().map(|&item| impacts[item as usize]));
        Some(Self { bitset, origin, open, path_len })
    }

    /// At a solution, completes `path` with the options chosen in the subtree.
    pub fn advance(&mut self, meter: &mut Meter, path: &mut Vec<u32>) -> Event {
        let event = self.bitset.advance(meter);
        if event == Event::Solution {
            path.truncate(self.path_len);
            path.extend(self.bitset.path().iter().map(|&option| self.origin[option as usize]));
        }
        event
    }
}
