//! The linked matrix of Dancing Links (Knuth, TAOCP 7.2.2.1), whose changes are undone in reverse order.
//!
//! Nodes `0..items` head the items' circular lists; each option's nodes follow side by side, so
//! there are no left and right links. One extra item, `loose`, lists the options that no item
//! forces a decision on.
//!
//! Invariants: a live option is in the list of each of its items, and a dead one in none, except
//! that a covered item keeps the list it had. `len` is the length of a list. An item is among the
//! first `open_count` of `open` exactly when `need > 0`.

use std::ops::Range;

use crate::instance::{Bounds, Entry, Matrix, PLAIN};

/// Work units for unlinking one node and linking it again.
const UPDATE_WORK: u64 = 4;

#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    option: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub len: i32,
    /// The item's lower bound less its uses so far, which is negative once the bound is passed.
    pub need: i32,
    /// The item's upper bound less its uses so far. The item is covered once this is 0.
    pub room: i32,
    /// The item's index in `open`.
    position: u32,
}

#[derive(Clone, Copy)]
enum Change {
    Removed { option: u32 },
    Used { item: u32 },
    Purified { item: u32 },
}

pub(crate) struct Arena {
    nodes: Vec<Node>,
    colours: Vec<u32>,
    starts: Vec<u32>,
    items: Vec<Item>,
    purified: Vec<bool>,
    open: Vec<u32>,
    open_count: usize,
    trail: Vec<Change>,
    /// The items whose `len` has fallen to their `need` or below. Unless such an item has been
    /// satisfied since, its options are forced or too few.
    pub tight_items: Vec<u32>,
    pub live_options: usize,
    pub mean_option_size: usize,
    pub highest_colour: u32,
    /// The work units spent since the engine last moved them to its meter.
    pub work: u64,
}

impl Arena {
    pub fn new(matrix: &Matrix) -> Self {
        let loose = matrix.item_count() as u32;
        let bounds = matrix.items().map(|item| matrix.bounds(item));
        let bounds = bounds.chain([Bounds { least: 0, most: i32::MAX as u32 }]);
        let unlisted = |Bounds { least, most }| Item {
            len: 0,
            need: least.min(i32::MAX as u32) as i32,
            room: most.min(i32::MAX as u32) as i32,
            position: 0,
        };
        let mut arena = Self {
            nodes: (0..=loose).map(|item| Node { up: item, down: item, item, option: 0 }).collect(),
            colours: vec![PLAIN; loose as usize + 1],
            starts: vec![loose + 1],
            items: bounds.map(unlisted).collect(),
            purified: vec![false; loose as usize],
            open: matrix.items().filter(|&item| matrix.bounds(item).least > 0).collect(),
            open_count: 0,
            trail: Vec::new(),
            tight_items: Vec::new(),
            live_options: matrix.option_count(),
            mean_option_size: matrix.mean_option_size(),
            highest_colour: PLAIN,
            work: 0,
        };
        arena.nodes.reserve(matrix.entry_count());
        for option in matrix.options() {
            let entries = matrix.entries(option);
            entries.iter().for_each(|&entry| arena.append(option, entry));
            if entries.iter().all(|entry| matrix.bounds(entry.item) != Bounds::ONCE) {
                arena.append(option, Entry::plain(loose));
            }
            arena.starts.push(arena.nodes.len() as u32);
        }
        for (position, &item) in arena.open.iter().enumerate() {
            arena.items[item as usize].position = position as u32;
        }
        arena.open_count = arena.open.len();
        arena
    }

    fn append(&mut self, option: u32, Entry { item, colour }: Entry) {
        let node = self.nodes.len() as u32;
        let up = std::mem::replace(&mut self.nodes[item as usize].up, node);
        self.nodes[up as usize].down = node;
        self.nodes.push(Node { up, down: item, item, option });
        self.colours.push(colour);
        self.highest_colour = self.highest_colour.max(colour);
        self.items[item as usize].len += 1;
    }

    pub fn loose(&self) -> u32 {
        self.items.len() as u32 - 1
    }

    pub fn item(&self, item: u32) -> Item {
        self.items[item as usize]
    }

    /// The items that still need options.
    pub fn open(&self) -> &[u32] {
        &self.open[..self.open_count]
    }

    /// The next node of a list. The head of an item's list is the node with the item's number.
    pub fn below(&self, node: u32) -> u32 {
        self.nodes[node as usize].down
    }

    pub fn last_option(&self, item: u32) -> Option<u32> {
        let node = self.nodes[item as usize].up;
        (node != item).then(|| self.option_at(node))
    }

    pub fn option_at(&self, node: u32) -> u32 {
        self.nodes[node as usize].option
    }

    fn nodes_of(&self, item: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.below(item)), |&node| Some(self.below(node)))
            .take_while(move |&node| node != item)
    }

    pub fn options_of(&self, item: u32) -> impl Iterator<Item = u32> {
        self.nodes_of(item).map(|node| self.option_at(node))
    }

    pub fn colours_of(&self, item: u32) -> impl Iterator<Item = u32> {
        self.nodes_of(item).map(|node| self.colours[node as usize])
    }

    /// The option's node for `item`, if it has one and that node is in the item's list.
    pub fn linked_node(&self, option: u32, item: u32) -> Option<u32> {
        let at = self.span(option).find(|&at| self.nodes[at].item == item)?;
        self.is_linked(at).then_some(at as u32)
    }

    /// Whether an option is in the lists of all its items, and none of those is covered.
    pub fn is_live(&self, option: u32) -> bool {
        self.span(option).all(|at| self.is_linked(at) && self.item(self.nodes[at].item).room > 0)
    }

    /// An unlinked node keeps its own links, but no node above it points back to it.
    fn is_linked(&self, at: usize) -> bool {
        self.below(self.nodes[at].up) as usize == at
    }

    /// The colour that an option gives an item, if it gives it one.
    pub fn colour_in(&self, option: u32, item: u32) -> Option<u32> {
        let entry = self.entries(option).find(|entry| entry.item == item)?;
        (entry.colour != PLAIN).then_some(entry.colour)
    }

    /// The items that an option would be the first to colour.
    pub fn to_purify(&self, option: u32) -> impl Iterator<Item = u32> {
        let coloured = self.entries(option).filter(|entry| entry.colour != PLAIN);
        coloured.map(|entry| entry.item).filter(|&item| !self.purified[item as usize])
    }

    pub fn entries(&self, option: u32) -> impl Iterator<Item = Entry> {
        self.span(option).map(|at| Entry { item: self.nodes[at].item, colour: self.colours[at] })
    }

    fn span(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    /// Unlinks an option from the lists of all its items but `spared`.
    fn hide(&mut self, option: u32, spared: u32) {
        let span = self.span(option);
        self.work += UPDATE_WORK * span.len() as u64;
        self.live_options -= 1;
        let (nodes, items) = (&mut self.nodes[..], &mut self.items[..]);
        for at in span {
            let Node { up, down, item, .. } = nodes[at];
            if item != spared {
                nodes[up as usize].down = down;
                nodes[down as usize].up = up;
                let state = &mut items[item as usize];
                state.len -= 1;
                if state.len == state.need || state.len + 1 == state.need {
                    self.tight_items.push(item);
                }
            }
        }
    }

    fn unhide(&mut self, option: u32, spared: u32) {
        let span = self.span(option);
        self.live_options += 1;
        let (nodes, items) = (&mut self.nodes[..], &mut self.items[..]);
        for at in span {
            let Node { up, down, item, .. } = nodes[at];
            if item != spared {
                nodes[up as usize].down = at as u32;
                nodes[down as usize].up = at as u32;
                items[item as usize].len += 1;
            }
        }
    }

    fn cover(&mut self, item: u32) {
        let mut node = self.below(item);
        while node != item {
            self.hide(self.option_at(node), item);
            node = self.below(node);
        }
    }

    fn uncover(&mut self, item: u32) {
        let mut node = self.nodes[item as usize].up;
        while node != item {
            self.unhide(self.option_at(node), item);
            node = self.nodes[node as usize].up;
        }
    }

    /// Counts one use of an item, and covers it if that was its last.
    pub fn use_item(&mut self, item: u32) {
        self.trail.push(Change::Used { item });
        let state = &mut self.items[item as usize];
        state.need -= 1;
        state.room -= 1;
        let Item { need, room, position, .. } = *state;
        if need == 0 {
            self.open_count -= 1;
            self.items[self.open[self.open_count] as usize].position = position;
            self.items[item as usize].position = self.open_count as u32;
            self.open.swap(position as usize, self.open_count);
        }
        if room == 0 {
            self.cover(item);
        }
    }

    fn unuse_item(&mut self, item: u32) {
        let Item { need, room, .. } = self.item(item);
        if room == 0 {
            self.uncover(item);
        }
        self.open_count += usize::from(need == 0);
        self.items[item as usize].need += 1;
        self.items[item as usize].room += 1;
    }

    /// Unlinks a live option from all its lists.
    pub fn remove(&mut self, option: u32) {
        self.trail.push(Change::Removed { option });
        self.hide(option, u32::MAX);
    }

    /// Removes the options that give `item` any other colour.
    fn purify(&mut self, item: u32, colour: u32) {
        if std::mem::replace(&mut self.purified[item as usize], true) {
            return;
        }
        self.trail.push(Change::Purified { item });
        self.keep_colours(item, |other| other == colour);
    }

    /// Removes the options of `item` whose colour is not kept.
    pub fn keep_colours(&mut self, item: u32, is_kept: impl Fn(u32) -> bool) {
        let mut node = self.below(item);
        while node != item {
            if !is_kept(self.colours[node as usize]) {
                self.remove(self.option_at(node));
            }
            node = self.below(node);
        }
    }

    /// Puts an option into the solution. It must have been removed, or be in the list of
    /// `covered`, an item that has been used for it already.
    pub fn commit(&mut self, option: u32, covered: Option<u32>) {
        for at in self.span(option) {
            let item = self.nodes[at].item;
            match self.colours[at] {
                _ if Some(item) == covered => {}
                PLAIN => self.use_item(item),
                colour => self.purify(item, colour),
            }
        }
    }

    /// The present state, for `rewind` to return to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The items that have lost options since `mark`, with repeats.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = u32> {
        let killed = self.trail[mark..].iter().flat_map(|&change| {
            let (removed, covered) = match change {
                Change::Removed { option } => (Some(option), None),
                Change::Used { item } if self.item(item).room == 0 => (None, Some(item)),
                _ => (None, None),
            };
            covered.into_iter().flat_map(|item| self.options_of(item)).chain(removed)
        });
        killed.flat_map(|option| self.entries(option)).map(|entry| entry.item)
    }

    /// Whether an item can still rule out any set of its live options.
    pub fn binds(&self, item: u32) -> bool {
        let Item { len, need, room, .. } = self.item(item);
        item != self.loose() && !self.purified[item as usize] && (need > 0 || len > room)
    }

    /// Undoes every change since `mark`.
    pub fn rewind(&mut self, mark: usize) {
        for at in (mark..self.trail.len()).rev() {
            match self.trail[at] {
                Change::Removed { option } => self.unhide(option, u32::MAX),
                Change::Used { item } => self.unuse_item(item),
                Change::Purified { item } => self.purified[item as usize] = false,
            }
        }
        self.trail.truncate(mark);
    }
}
