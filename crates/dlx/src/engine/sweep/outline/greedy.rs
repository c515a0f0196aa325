//! Grows the swept region by whichever frontier item widens the frontier least.

use super::{PathSearch, SPECTRAL_GAIN};
use crate::engine::sweep::fields::{FieldKind, IndexedMatrix};

/// The second growth starts where the first ended, which mends a poor first start.
const STARTS: usize = 2;
/// A growth is given up once its frontier has this many items, not counting rivalries, which merge.
const HOPELESS_WIDTH: usize = 160;
/// Only the oldest items of a wider frontier compete, which bounds the work of one choice.
const MOST_CANDIDATES: usize = 200;

pub(super) fn propose(paths: &mut PathSearch) -> Option<()> {
    let indexed = paths.indexed;
    // Items with few options lie in corners.
    let mut starts: Vec<u32> = indexed.matrix.items().collect();
    starts.retain(|&item| indexed.kind(item) != FieldKind::None);
    starts.sort_by_key(|&item| indexed.columns.get(item).len());
    for _ in 0..STARTS {
        let order = Growth::new(indexed).grow(&starts, paths)?;
        // Where one growth ends is a far end of the matrix, and so a good start for the next.
        let far_end = order.iter().rev().find_map(|&option| indexed.items_of(option).next())?;
        starts.insert(0, far_end);
        paths.consider(|| order)?;
        paths.is_hopeless = paths.difficulty > SPECTRAL_GAIN * paths.effort.difficulty;
        (!paths.is_hopeless).then_some(())?;
    }
    Some(())
}

struct Growth<'a> {
    indexed: &'a IndexedMatrix<'a>,
    order: Vec<u32>,
    is_placed: Vec<bool>,
    /// For each item, its options that are not placed.
    remaining: Vec<u32>,
    /// Oldest first.
    frontier: Vec<u32>,
    /// Scratch for `widening`: zero between calls.
    touches: Vec<u32>,
    touched: Vec<u32>,
    work: u64,
}

impl<'a> Growth<'a> {
    fn new(indexed: &'a IndexedMatrix) -> Self {
        Self {
            indexed,
            order: Vec::new(),
            is_placed: vec![false; indexed.matrix.option_count()],
            remaining: indexed.columns.iter().map(|members| members.len() as u32).collect(),
            frontier: Vec::new(),
            touches: vec![0; indexed.matrix.item_count()],
            touched: Vec::new(),
            work: 0,
        }
    }

    fn grow(mut self, starts: &[u32], paths: &mut PathSearch) -> Option<Vec<u32>> {
        for &start in starts {
            self.finish_item(start);
            while let Some(best) = (0..self.frontier.len().min(MOST_CANDIDATES))
                .min_by_key(|&index| self.widening(self.frontier[index]))
            {
                self.finish_item(self.frontier[best]);
                let is_wide = |&&item: &&u32| self.indexed.kind(item) != FieldKind::Rivalry;
                if self.frontier.iter().filter(is_wide).nth(HOPELESS_WIDTH).is_some() {
                    paths.is_hopeless = true;
                    return None;
                }
                paths.effort.charge(std::mem::take(&mut self.work))?;
            }
        }
        let stateless = self.indexed.matrix.options().filter(|&o| !self.is_placed[o as usize]);
        self.order.extend(stateless);
        Some(self.order)
    }

    fn is_untouched(&self, item: u32) -> bool {
        self.remaining[item as usize] as usize == self.indexed.columns.get(item).len()
    }

    /// How many bits the frontier gains if all the options of `item` come next.
    fn widening(&mut self, item: u32) -> i64 {
        let members = self.indexed.columns.get(item);
        self.work += 10 + members.len() as u64;
        for member in members.iter().filter(|member| !self.is_placed[member.option as usize]) {
            for other in self.indexed.items_of(member.option) {
                if self.touches[other as usize] == 0 {
                    self.touched.push(other);
                }
                self.touches[other as usize] += 1;
                self.work += 3;
            }
        }
        let mut gain = 0;
        while let Some(other) = self.touched.pop() {
            let closes =
                std::mem::take(&mut self.touches[other as usize]) == self.remaining[other as usize];
            let bits = i64::from(self.indexed.kind(other).bits());
            gain += bits * (i64::from(self.is_untouched(other)) - i64::from(closes));
        }
        gain
    }

    fn finish_item(&mut self, item: u32) {
        for member in self.indexed.columns.get(item) {
            if !std::mem::replace(&mut self.is_placed[member.option as usize], true) {
                self.order.push(member.option);
                for other in self.indexed.items_of(member.option) {
                    if self.is_untouched(other) {
                        self.frontier.push(other);
                    }
                    self.remaining[other as usize] -= 1;
                }
            }
        }
        self.work += self.frontier.len() as u64;
        self.frontier.retain(|&item| self.remaining[item as usize] > 0);
    }
}
