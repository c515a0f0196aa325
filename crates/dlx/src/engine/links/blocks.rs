//! Shares among the branches of a level the work of removing other colours.
//!
//! If each of n branches gives an item a colour of its own, each would remove nearly all the item's
//! options and put them back, in quadratic time. So the branches are taken in *blocks*, each a half
//! of the one around it, and a block first removes the colours that none of its branches gives.
//! Every branch would have removed those too, so the tree stays the same.

use foldhash::HashSet;

use super::Level;
use crate::instance::{Matrix, PLAIN};
use crate::links::Arena;

/// With fewer colours or branches, blocks save too little to repay their scans.
const LEAST_COLOURS: usize = 256;
const LEAST_BRANCHES: u32 = 32;
/// A block of this many branches is not halved.
const SMALLEST_BLOCK: u32 = 4;
/// This many of a level's first branches are examined for an item of many colours.
const SAMPLED_BRANCHES: usize = 8;
/// Work units for looking up one colour.
const COLOUR_WORK: u64 = 2;

/// Whether an item has a colour for every few options, and enough colours that blocks beat the bit sets,
/// which take time in proportion to all the options for each colour.
pub(in crate::engine) fn beat_bit_sets(matrix: &Matrix) -> bool {
    let enough = (matrix.option_count() / 8).max(8 * LEAST_COLOURS);
    let entries = || matrix.options().flat_map(|option| matrix.entries(option));
    if entries().all(|entry| (entry.colour as usize) < enough) {
        return false;
    }
    let (mut seen, mut colours) = (HashSet::default(), vec![0; matrix.item_count()]);
    entries().filter(|&entry| entry.colour != PLAIN && seen.insert(entry)).any(|entry| {
        colours[entry.item as usize] += 1;
        colours[entry.item as usize] == enough
    })
}

/// Consecutive branches of a level, and the state that they all start from.
struct Block {
    size: u32,
    untried: u32,
    /// The level's `mark`, and the end of its tight items, before the block removed anything.
    mark: usize,
    tight_end: usize,
}

/// The blocks around a level's current branch, from the one of all its options inwards.
pub(super) struct Blocks {
    stack: Vec<Block>,
    smallest: u32,
}

impl Blocks {
    /// The blocks of a level that has just been opened, if they are likely to pay.
    pub fn of(level: &Level, arena: &mut Arena, eager: bool) -> Option<Box<Self>> {
        let (colours, branches, smallest) =
            if eager { (2, 2, 1) } else { (LEAST_COLOURS, LEAST_BRANCHES, SMALLEST_BLOCK) };
        if (arena.highest_colour as usize) < colours || level.branches.count < branches {
            return None;
        }
        let has_many_colours = |&item: &u32| {
            let mut seen = HashSet::default();
            arena.colours_of(item).any(|colour| seen.insert(colour) && seen.len() == colours)
        };
        let sample = arena.options_of(level.item).take(SAMPLED_BRANCHES);
        let item = sample.flat_map(|option| arena.to_purify(option)).find(has_many_colours)?;
        arena.work += COLOUR_WORK * arena.item(item).len as u64;
        // The branch that takes none of the loose options is in no block.
        let size = level.branches.count.min(arena.item(level.item).len as u32);
        Some(Box::new(Self { stack: vec![Block::new(size, level)], smallest }))
    }

    /// Leaves the blocks that are finished, and enters those of the level's next branch.
    pub fn advance(&mut self, level: &mut Level, arena: &mut Arena) {
        while let Some(block) = self.stack.pop_if(|block| block.untried == 0) {
            block.leave(level, arena);
        }
        while let Some(outer) = self.stack.last_mut() {
            if outer.size <= self.smallest {
                outer.untried -= 1;
                break;
            }
            let size = outer.size.div_ceil(2).min(outer.untried);
            outer.untried -= size;
            self.stack.push(Block::new(size, level));
            remove_other_colours(size, level, arena);
        }
    }
}

impl Block {
    fn new(size: u32, level: &Level) -> Self {
        Self { size, untried: size, mark: level.mark, tight_end: level.tight_items.end }
    }

    fn leave(self, level: &mut Level, arena: &mut Arena) {
        arena.rewind(self.mark);
        arena.tight_items.truncate(self.tight_end);
        if !level.covered {
            // The block's own options are back at the top of the list, but later branches exclude them.
            (0..self.size).for_each(|_| arena.remove(arena.option_at(arena.below(level.item))));
            level.cursor = level.item;
        }
        level.keep_changes(arena);
    }
}

/// For each item that all the level's next `branches` colour, removes the options of other colours.
pub(super) fn remove_other_colours(branches: u32, level: &mut Level, arena: &mut Arena) {
    if !level.covered {
        // An excluded option's link may lead to one that is removed here.
        level.cursor = level.item;
    }
    let first = arena.below(level.cursor);
    if first == level.item {
        return;
    }
    let first_tight = arena.tight_items.len();
    for item in arena.to_purify(arena.option_at(first)).collect::<Vec<_>>() {
        let nodes = std::iter::successors(Some(first), |&node| Some(arena.below(node)));
        let colour = |node| arena.colour_in(arena.option_at(node), item);
        let colours: Option<HashSet<u32>> = nodes.take(branches as usize).map(colour).collect();
        if let Some(colours) = colours {
            arena.work += COLOUR_WORK * (u64::from(branches) + arena.item(item).len as u64);
            arena.keep_colours(item, |colour| colours.contains(&colour));
        }
    }
    // Every branch goes through the queue, so it must not keep items that need nothing.
    let mut tight = arena.tight_items.split_off(first_tight);
    tight.retain(|&item| arena.item(item).need > 0);
    arena.tight_items.append(&mut tight);
    level.keep_changes(arena);
}
