//! Local search, which finds solutions of loose or symmetric problems that take learning long.
//!
//! It holds options that never clash on an item that takes one option or one colour. Other bounds
//! may be broken either way. Each move helps a violated item, and ejects the options in its way.
//! Items that stay violated gain weight, which drives it out of local minima, as in Morris,
//! "The Breakout Method" (1993). It only suggests decisions, so no answer rests on it.

use std::cmp::Reverse;

use super::Literal;
use super::trail::Trail;
use crate::base::{Lists, Random};
use crate::instance::{Bounds, Entry, Matrix, Member, PLAIN};

/// A move is the best of those for this many violated items. With more, the search gets stuck more often.
const SAMPLED_ITEMS: usize = 3;
/// At most this many items gain weight at once, which bounds the cost of a move.
const WEIGHTED_ITEMS: usize = 64;
/// An option that has moved rests for some of these moves. A fixed number would allow cycles.
const TENURE: std::ops::Range<u64> = 3..8;

#[derive(Clone, Copy)]
struct Item {
    bounds: Bounds,
    /// How many of the options that the local search holds have the item.
    count: u32,
    /// The colour that those options give the item.
    colour: u32,
    weight: i64,
    /// The item's place among the violated items, while it is one.
    place: u32,
}

impl Item {
    /// 1 if to lose an option would harm the item, -1 if it would help, and otherwise 0.
    fn need(self) -> i64 {
        let is_over = self.count > self.bounds.most && self.colour == PLAIN;
        i64::from(self.count <= self.bounds.least) - i64::from(is_over)
    }

    fn is_violated(self) -> bool {
        self.count < self.bounds.least || self.need() < 0
    }
}

#[derive(Clone, Copy, Default)]
struct OptionState {
    is_held: bool,
    /// While the option is held, by how much the violated weight would rise without it.
    loss: i64,
    /// The move at which the option was last taken or ejected.
    moved_at: u64,
}

pub(super) struct LocalSearch {
    matrix: Matrix,
    columns: Lists,
    /// For each item, a list that begins with the `count` options that hold it.
    holders: Lists,
    items: Vec<Item>,
    options: Vec<OptionState>,
    /// The items whose count is out of bounds.
    violated: Vec<u32>,
    /// The options in the way of the one that was weighed last.
    ejected: Vec<u32>,
    moves: u64,
    random: Random,
    pub work: u64,
}

impl LocalSearch {
    pub fn new(matrix: &Matrix, members: &Lists<Member>) -> Self {
        let mut columns = Lists::new();
        members
            .iter()
            .for_each(|column| _ = columns.push(column.iter().map(|member| member.option)));
        let item = |item| Item {
            bounds: matrix.bounds(item),
            count: 0,
            colour: PLAIN,
            weight: 1,
            place: 0,
        };
        let mut items: Vec<_> = matrix.items().map(item).collect();
        let violated: Vec<_> =
            matrix.items().filter(|&item| matrix.bounds(item).least > 0).collect();
        violated.iter().zip(0..).for_each(|(&item, place)| items[item as usize].place = place);
        Self {
            matrix: matrix.clone(),
            holders: columns.clone(),
            columns,
            items,
            options: vec![OptionState::default(); matrix.option_count()],
            violated,
            ejected: Vec::new(),
            moves: TENURE.end,
            random: Random::new(0),
            work: 0,
        }
    }

    pub fn violations(&self) -> usize {
        self.violated.len()
    }

    pub fn held(&self) -> impl Iterator<Item = u32> {
        self.matrix.options().filter(|&option| self.options[option as usize].is_held)
    }

    /// Makes the held options agree with a fixpoint. The moves then change only options that are open.
    pub fn conform(&mut self, trail: &Trail) {
        self.work += 4 * self.options.len() as u64;
        for option in self.matrix.options() {
            if self.options[option as usize].is_held && trail.is_false(Literal::taken(option)) {
                self.eject(option);
            }
        }
        for option in self.matrix.options() {
            if !self.options[option as usize].is_held && trail.is_true(Literal::taken(option)) {
                self.force(option);
            }
        }
    }

    /// Makes the best move for a few of the violated items, of which there must be some.
    pub fn step(&mut self, trail: &Trail) {
        self.moves += 1;
        let (count, mut best) = (self.violated.len(), None);
        let start = self.random.below(count);
        let tenure = TENURE.start + self.random.word() % (TENURE.end - TENURE.start);
        for sample in 0..count.min(SAMPLED_ITEMS) {
            let item = self.violated[(start + sample) % count];
            let is_short = self.items[item as usize].need() > 0;
            self.work += 100 + 6 * self.columns.get(item).len() as u64;
            for position in 0..self.columns.get(item).len() {
                let option = self.columns.get(item)[position];
                let OptionState { is_held, moved_at, loss } = self.options[option as usize];
                if is_held != is_short
                    && self.moves - moved_at > tenure
                    && trail.is_open(Literal::taken(option))
                {
                    let gain = if is_held { -loss } else { self.weigh(option) };
                    best = best.max(Some((gain, Reverse(moved_at), option)));
                }
            }
        }
        if best.is_none_or(|(gain, ..)| gain <= 0) {
            for sample in 0..count.min(WEIGHTED_ITEMS) {
                let item = self.violated[(start + sample) % count];
                self.items[item as usize].weight += 1;
                self.add_loss(item, self.items[item as usize].need());
            }
        }
        match best {
            Some((.., option)) if self.options[option as usize].is_held => self.eject(option),
            Some((.., option)) => self.force(option),
            None => {}
        }
    }

    /// About how much the violated weight would fall if `option` were forced in. It leaves the
    /// options in the way in `ejected`.
    fn weigh(&mut self, option: u32) -> i64 {
        let entries = self.matrix.entries(option);
        let (mut gain, mut has_counter) = (0, false);
        self.ejected.clear();
        self.work += 12 * entries.len() as u64;
        for &Entry { item: id, colour } in entries {
            let item = &self.items[id as usize];
            gain += if item.bounds == Bounds::ONCE { item.weight } else { 0 };
            has_counter |= item.bounds.most > 1;
            if item.count > 0 && item.bounds.most == 1 && (colour == PLAIN || colour != item.colour)
            {
                self.work += 12 * u64::from(item.count);
                for holder in &self.holders.get(id)[..item.count as usize] {
                    if !self.ejected.contains(holder) {
                        self.ejected.push(*holder);
                    }
                }
            }
        }
        for entry in entries.iter().filter(|_| has_counter) {
            let item = self.items[entry.item as usize];
            if item.bounds.most > 1 {
                let holders = &self.holders.get(entry.item)[..item.count as usize];
                self.work += 5 * holders.len() as u64;
                let is_freed = self.ejected.iter().any(|ejected| holders.contains(ejected));
                gain +=
                    item.weight * Item { count: item.count + u32::from(!is_freed), ..item }.need();
            }
        }
        gain - self.ejected.iter().map(|&holder| self.options[holder as usize].loss).sum::<i64>()
    }

    /// Takes `option`, and ejects those in its way.
    fn force(&mut self, option: u32) {
        self.weigh(option);
        while let Some(holder) = self.ejected.pop() {
            self.eject(holder);
        }
        self.take(option);
    }

    fn take(&mut self, option: u32) {
        let mut loss = 0;
        for position in 0..self.matrix.entries(option).len() {
            let Entry { item: id, colour } = self.matrix.entries(option)[position];
            let old = self.items[id as usize];
            let new = Item { count: old.count + 1, colour, ..old };
            self.change(id, new);
            self.holders.get_mut(id)[old.count as usize] = option;
            loss += new.weight * new.need();
        }
        self.options[option as usize] = OptionState { is_held: true, loss, moved_at: self.moves };
    }

    fn eject(&mut self, option: u32) {
        for position in 0..self.matrix.entries(option).len() {
            let id = self.matrix.entries(option)[position].item;
            let old = self.items[id as usize];
            let holders = &mut self.holders.get_mut(id)[..old.count as usize];
            let place = holders.iter().position(|&holder| holder == option);
            holders.swap(place.expect("a held option holds its items"), old.count as usize - 1);
            self.change(id, Item { count: old.count - 1, ..old });
        }
        self.options[option as usize] =
            OptionState { is_held: false, loss: 0, moved_at: self.moves };
    }

    /// Gives an item a new count, and keeps the losses and the list of violated items right.
    fn change(&mut self, id: u32, mut new: Item) {
        let old = self.items[id as usize];
        self.work += 40;
        if new.need() != old.need() {
            self.add_loss(id, old.weight * (new.need() - old.need()));
        }
        if new.is_violated() && !old.is_violated() {
            new.place = self.violated.len() as u32;
            self.violated.push(id);
        } else if old.is_violated() && !new.is_violated() {
            self.items[self.violated[self.violated.len() - 1] as usize].place = old.place;
            self.violated.swap_remove(old.place as usize);
        }
        self.items[id as usize] = new;
    }

    /// Adds to the loss of each option that holds `item`.
    fn add_loss(&mut self, item: u32, weight: i64) {
        let count = self.items[item as usize].count;
        self.work += 4 * (2 + u64::from(count));
        for &holder in &self.holders.get(item)[..count as usize] {
            self.options[holder as usize].loss += weight;
        }
    }
}
